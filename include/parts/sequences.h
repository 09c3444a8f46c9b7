/* ---- Sequences ------------------------------------------------------------------------------ */

/* The sides of square boards under the classic rules, from `first` to `last`. Both are from 1 to
 * LO_MAX_SIDE, and the range is empty where `last` is less than `first`. */
typedef struct lo_sides {
    size_t first, last;
} lo_sides;

/* Receives the nullities of `count` consecutive sides. Returning false cancels the work. */
typedef bool lo_nullities_fn(void *context, size_t first, const uint32_t *nullities, size_t count);

/* Passes on the nullity of each board, in order and as soon as it is known, from any of its threads
 * but never from two at once. Uses the threads and progress options. */
LO_API bool lo_nullity_sequence(lo_sides sides, lo_wrap wrap, const lo_options *options,
                                lo_nullities_fn *receive, void *context, lo_error *error);

typedef enum lo_sequence {
    LO_SEQUENCE_NULLITY,
    LO_SEQUENCE_FEWEST /* presses for the all-lit board */
} lo_sequence;

/* Narrows `sides` to part `index`, from 1, of `count` consecutive parts that take about equally
 * long. A part may be empty. The parts are the same on every machine. */
LO_API bool lo_sequence_shard(lo_sequence sequence, lo_wrap wrap, unsigned index, unsigned count,
                              lo_sides *sides, lo_error *error);
