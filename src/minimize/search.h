/* What all searches share: the best solution so far, the bound on those not yet seen, the clock,
 * and the running of tasks on threads. */
#pragma once

#include "base/power.h"
#include "minimize/journal.h"
#include "minimize/space.h"

typedef struct lo_stage lo_stage;

typedef struct lo_search {
    lo_job *job;
    lo_journal *journal; /* may be NULL */
    const lo_space *space;
    const lo_shape *shape;   /* of the board, */
    const uint32_t *origins; /* and the cell on it for each cell of the space; may be NULL */
    int64_t ceiling;         /* heavier solutions are of no interest */
    double reserve;          /* seconds of the time limit that are kept for later work */
    /* What the cells outside the space add to the bounds that are reported. */
    uint64_t lower_outside, upper_outside;
    /* A search of more solutions than these, whose lower bound is the one to report; or NULL. */
    const struct lo_search *outer;
    /* Each shard repeats a stage that only prepares for another, if it takes no more seconds. */
    double repeatable;

    lo_lock lock;
    uint64_t *best;
    _Atomic int64_t weight; /* of `best` */
    _Atomic int64_t unseen; /* no solution that could replace `best` is lighter */
    bool waiting;           /* for other shards, without which the search can go no further */
    lo_stage *stage;
} lo_search;

/* For a search whose settings are filled in and whose other fields are zero. It starts from the
 * base of the space, which has that weight. Always free it. */
bool lo_search_start(lo_search *search, uint64_t weight);
void lo_search_free(lo_search *search);

/* The heaviest that a solution can be and still matter. It only falls. */
static inline int64_t lo_search_aim(const lo_search *search) {
    int64_t aim = search->weight - search->job->options.any_tie;
    return aim < search->ceiling ? aim : search->ceiling;
}

/* Nothing that matters is left to find. */
static inline bool lo_search_settled(const lo_search *search) {
    return search->unseen > lo_search_aim(search);
}

static inline bool lo_search_proved(const lo_search *search) {
    return search->unseen > search->weight - search->job->options.any_tie;
}

static inline uint64_t lo_search_lower_bound(const lo_search *search) {
    return lo_min((uint64_t)search->unseen, (uint64_t)search->weight);
}

/* Keeps the solution if it is the best so far. Any thread may call these three. */
void lo_search_offer(lo_search *search, const uint64_t *row, int64_t weight);

/* Notes that every solution lighter than `bound` has been offered, or was above the aim. */
void lo_search_raise(lo_search *search, int64_t bound);

/* Reports progress, and saves if that is due. False once the search should stop. */
bool lo_search_continues(lo_search *search);

/* The same for an inner loop, which counts in `spent` the cache lines that it has worked through.
 */
static inline bool lo_search_spends(lo_search *search, size_t *spent, size_t lines) {
    enum { LINES_BETWEEN_CHECKS = 1 << 16 };
    if ((*spent += lines) < LINES_BETWEEN_CHECKS)
        return true;
    *spent = 0;
    return lo_search_continues(search);
}

/* The time to plan for. A search that is being saved can always go on later, so it has no end. */
double lo_search_seconds(const lo_search *search);

/* The memory limit goes in quarters: to the whole space, to the part of it being searched, to the
 * tables of a search, and to the scratch of its threads. */
static inline uint64_t lo_memory_share(const lo_job *job) {
    return job->options.memory_limit / 4;
}

static inline bool lo_search_has_room(const lo_search *search, uint64_t bytes) {
    return bytes <= lo_memory_share(search->job);
}

/* The threads that are worth starting for so many seconds of work, and that have room for
 * `bytes_each`. */
unsigned lo_search_threads(const lo_search *search, double seconds, uint64_t bytes_each);

enum { LO_MAX_TASKS = 1 << 18 };

/* A piece of a search, as tasks that can run in any order. */
struct lo_stage {
    const char *name;
    uint64_t key; /* with the name, the tasks and the space, it tells this stage from any other */
    uint64_t tasks;
    bool shared; /* between shards */
    unsigned threads;
    /* Returns false if it gave up part way, which it does when the search does not continue. */
    lo_task_fn *run;
    /* What lo_search_raise may be told once the tasks before `done` are finished. If this is NULL,
     * the tasks together try every solution. */
    int64_t (*bound)(void *context, uint64_t done);
    /* For tasks that gather more than a best solution. `save` asks lo_stage_record for room, while
     * other tasks run. `load` takes back what the tasks in `wanted` gathered. */
    void (*save)(void *context, lo_search *search);
    void (*load)(void *context, const uint64_t *words, size_t length, const uint64_t *wanted);
    void *context;

    /* The rest belongs to lo_search_run. */
    lo_lock lock;
    uint64_t *finished; /* a bit for each task */
    uint64_t leading;   /* the tasks before this one are finished */
    uint64_t assigned, resumed;
    _Atomic uint64_t completed;
    double started;
};

/* Runs tasks while the search continues. False on an error, as cancelling is. */
bool lo_search_run(lo_search *search, lo_stage *stage);

static inline bool lo_stage_finished(const lo_stage *stage) {
    return stage->leading == stage->tasks;
}

/* A `bound` for tasks that prove nothing. */
int64_t lo_no_bound(void *context, uint64_t done);

/* Writes the running stage in the journal. Returns room for `extra` words, or NULL. */
uint64_t *lo_stage_record(lo_search *search, uint64_t extra);
