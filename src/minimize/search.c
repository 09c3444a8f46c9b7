#include "minimize/search.h"

#include "base/memory.h"

#include <string.h>

static const double WORTH_A_THREAD = 5e-4; /* seconds */

bool lo_search_start(lo_search *search, const lo_space *space, uint64_t weight, lo_job *job) {
    *search = (lo_search){.job = job, .space = space, .ceiling = INT64_MAX};
    search->weight = (int64_t)weight;
    if (!(search->best = lo_space_rows(space, 1, job->error)))
        return false;
    memcpy(search->best, space->base, space->words * sizeof(uint64_t));
    return true;
}

void lo_search_free(lo_search *search) {
    free(search->best);
    search->best = NULL;
}

void lo_search_offer(lo_search *search, const uint64_t *row, int64_t weight) {
    if (weight > search->weight)
        return;
    lo_lock_acquire(&search->lock);
    if (weight < search->weight ||
        (weight == search->weight && lo_space_precedes(search->space, row, search->best))) {
        memcpy(search->best, row, search->space->words * sizeof *row);
        search->weight = weight;
    }
    lo_lock_release(&search->lock);
}

void lo_search_raise(lo_search *search, int64_t bound) {
    lo_lock_acquire(&search->lock);
    int64_t aim = lo_search_aim(search);
    if (bound > aim)
        bound = aim + 1;
    if (bound > search->unseen)
        search->unseen = bound;
    lo_lock_release(&search->lock);
}

static bool report(lo_search *search) {
    const lo_stage *stage = search->stage;
    lo_progress progress = {stage ? stage->name : "searching",
                            .lower_bound = search->lower_outside + lo_search_lower_bound(search),
                            .upper_bound = search->upper_outside + (uint64_t)search->weight};
    if (stage && stage->finished_count) {
        progress.done = (double)stage->finished_count / (double)stage->tasks;
        progress.seconds_left = (lo_now() - stage->started) * (1 / progress.done - 1);
    }
    return lo_job_report(search->job, &progress);
}

bool lo_search_continues(lo_search *search) {
    if (lo_job_seconds_left(search->job) < search->reserve)
        search->out_of_time = true;
    return report(search) && !search->out_of_time && !lo_search_settled(search);
}

unsigned lo_search_threads(const lo_search *search, double seconds, uint64_t bytes_each) {
    if (seconds < WORTH_A_THREAD)
        return 1;
    uint64_t room = search->job->options.memory_limit / 4 / lo_max(bytes_each, 1);
    return (unsigned)lo_min(lo_job_threads(search->job), lo_max(room, 1));
}

typedef struct running {
    lo_search *search;
    lo_stage *stage;
    lo_lock lock;
} running;

static bool run_task(void *context, uint64_t task, unsigned worker) {
    running *run = context;
    lo_stage *stage = run->stage;
    if ((task && !lo_search_continues(run->search)) || !stage->run(stage->context, task, worker))
        return false;
    lo_lock_acquire(&run->lock);
    lo_bit_flip(stage->finished, task);
    stage->finished_count++;
    while (stage->leading < stage->tasks && lo_bit(stage->finished, stage->leading))
        stage->leading++;
    if (stage->bound)
        lo_search_raise(run->search, stage->bound(stage->context, stage->leading));
    else if (stage->leading == stage->tasks)
        lo_search_raise(run->search, INT64_MAX);
    lo_lock_release(&run->lock);
    return true;
}

bool lo_search_run(lo_search *search, lo_stage *stage) {
    stage->finished = lo_alloc(lo_words(stage->tasks), sizeof(uint64_t), search->job->error);
    if (!stage->finished)
        return false;
    stage->started = lo_now();
    search->stage = stage;
    lo_parallel_for(stage->threads, stage->tasks, run_task, &(running){search, stage});
    search->stage = NULL;
    free(stage->finished);
    return lo_job_alive(search->job);
}
