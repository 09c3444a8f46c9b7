/* What all searches share: the best solution so far, the bound on those not yet seen, the clock,
 * and the running of tasks on threads. */
#pragma once

#include "minimize/space.h"

typedef struct lo_search {
    lo_job *job;
    const lo_space *space;
    int64_t ceiling; /* heavier solutions are of no interest */
    double reserve;  /* seconds of the time limit that are kept for later work */

    lo_lock lock;
    uint64_t *best;
    _Atomic int64_t weight; /* of `best` */
    _Atomic int64_t unseen; /* no solution that could replace `best` is lighter */
    _Atomic bool out_of_time;

    /* What the cells outside the space add to the bounds that are reported. */
    uint64_t lower_outside, upper_outside;
    const struct lo_stage *stage;
} lo_search;

/* Starts from the base of the space, which has that weight. Always free the search. */
bool lo_search_start(lo_search *search, const lo_space *space, uint64_t weight, lo_job *job);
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

/* Reports progress. False once the search is settled, out of time or cancelled. */
bool lo_search_continues(lo_search *search);

enum { LO_MAX_TASKS = 1 << 18 };

/* A piece of a search, as tasks that can run in any order. */
typedef struct lo_stage {
    const char *name;
    uint64_t tasks;
    unsigned threads;
    /* Returns false if it gave up part way, which it does when the search does not continue. */
    lo_task_fn *run;
    /* What lo_search_raise may be told once the tasks before `done` are finished. If this is NULL,
     * the tasks together try every solution. */
    int64_t (*bound)(void *context, uint64_t done);
    void *context;

    uint64_t *finished; /* a bit for each task; this and the rest belong to lo_search_run */
    uint64_t leading;   /* the tasks before this one are finished */
    _Atomic uint64_t finished_count;
    double started;
} lo_stage;

/* The threads that are worth starting for so many seconds of work, and that have room for
 * `bytes_each`. */
unsigned lo_search_threads(const lo_search *search, double seconds, uint64_t bytes_each);

/* Runs tasks while the search continues. False on an error, as cancelling is. */
bool lo_search_run(lo_search *search, lo_stage *stage);
