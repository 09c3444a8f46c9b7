/* ---- Checkpoints ---------------------------------------------------------------------------- */

/* The bytes of a checkpoint. They are versioned and checksummed, are tied to one puzzle, board and
 * goal, and may move between machines. */
typedef struct lo_checkpoint {
    const void *bytes; /* aligned, as by malloc */
    size_t size;
} lo_checkpoint;

/* Lets one call of lo_solve be saved and resumed, or be split into shards and merged. */
struct lo_checkpointing {
    lo_checkpoint resume; /* what this call last saved; no bytes for a fresh start */

    /* Called at the start, from time to time, and at the end, cancelled or not,
     * from any thread of the search but never from two at once. Returning false, with errno set,
     * fails the call. May be NULL. */
    bool (*save)(void *context, const lo_checkpoint *checkpoint);
    void *context;
    double interval; /* in seconds; 0 for one that grows from a second to a minute */

    /* Does only part `shard`, from 1, of `shards`, so that the answer is seldom proved. Both are 0
     * for the whole search. */
    unsigned shard, shards;

    /* The last checkpoint of every shard. The search goes on from their sum. If one is missing or
     * unfinished, its work is left undone and the answer is not proved. */
    const lo_checkpoint *parts;
    size_t part_count;
};

typedef struct lo_checkpoint_info {
    uint64_t problem;       /* a hash of the puzzle, board, goal and max_presses */
    unsigned shard, shards; /* 1 of 1 for a whole search */
    bool finished;          /* the call ran to its end */
} lo_checkpoint_info;

/* Whether the bytes, which may be only the first few, start as a checkpoint does. */
LO_API bool lo_checkpoint_recognise(const lo_checkpoint *checkpoint);

/* Fails on a checkpoint that is damaged, or of another version. */
LO_API bool lo_checkpoint_inspect(const lo_checkpoint *checkpoint, lo_checkpoint_info *info,
                                  lo_error *error);

/* Sets `missing` to the first shard that has no finished part, or to 0. Fails unless there are
 * parts, all from one split of one search. */
LO_API bool lo_checkpoint_find_missing(const lo_checkpoint *parts, size_t count, unsigned *missing,
                                       lo_error *error);
