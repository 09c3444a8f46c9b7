/* Runs the tasks of a stage, and keeps the journal up with them. */
#include "minimize/search.h"

#include "base/memory.h"

#include <string.h>

/* A record starts with these. Then come the best row, the finished tasks and what they gathered. */
enum { AIM, WEIGHT, FIELDS };

static size_t fixed_length(const lo_search *search) {
    return FIELDS + search->space->words + lo_words(search->stage->tasks);
}

/* The stage's lock is held, or no task is running. */
uint64_t *lo_stage_record(lo_search *search, uint64_t extra) {
    const lo_stage *stage = search->stage;
    size_t words = search->space->words;
    uint64_t *record =
        lo_journal_replace(search->journal, stage->key, fixed_length(search) + extra);
    if (!record)
        return NULL;
    lo_lock_acquire(&search->lock);
    record[AIM] = (uint64_t)lo_search_aim(search);
    record[WEIGHT] = (uint64_t)search->weight;
    memcpy(record + FIELDS, search->best, words * sizeof *record);
    lo_lock_release(&search->lock);
    memcpy(record + FIELDS + words, stage->finished, lo_words(stage->tasks) * sizeof *record);
    return record + fixed_length(search);
}

static void record_stage(lo_search *search) {
    if (search->stage->save)
        search->stage->save(search->stage->context, search);
    else
        lo_stage_record(search, 0);
}

static const lo_record *next_record(const lo_search *search, lo_record_cursor *cursor) {
    const lo_record *record;
    do
        record = lo_journal_find(search->journal, search->stage->key, cursor);
    while (record && (record->length < fixed_length(search) || record->words[WEIGHT] > INT64_MAX));
    return record;
}

/* A task passed over whatever was above the aim of its day, so it counts only if today's aim is no
 * higher. `wanted` is scratch, with a bit for each task. */
static void resume_stage(lo_search *search, uint64_t *wanted) {
    lo_stage *stage = search->stage;
    const lo_space *space = search->space;
    uint64_t key =
        lo_hash_bytes(lo_hash_step(stage->key, stage->tasks), stage->name, strlen(stage->name));
    key = lo_hash_step(key, search->origins ? search->origins[0] : 0);
    stage->key = lo_hash_bytes(key, space->base, (space->count + 1) * space->words * 8);
    const lo_record *record;
    for (lo_record_cursor cursor = {0}; (record = next_record(search, &cursor));)
        lo_search_offer(search, record->words + FIELDS, (int64_t)record->words[WEIGHT]);
    for (lo_record_cursor cursor = {0}; (record = next_record(search, &cursor));) {
        if ((int64_t)record->words[AIM] < lo_search_aim(search))
            continue;
        for (size_t i = 0; i < lo_words(stage->tasks); i++) {
            wanted[i] = record->words[FIELDS + space->words + i] & ~stage->finished[i];
            stage->finished[i] |= wanted[i];
        }
        if (stage->load)
            stage->load(stage->context, record->words + fixed_length(search),
                        (size_t)record->length - fixed_length(search), wanted);
    }
}

static bool report(lo_search *search) {
    const lo_stage *stage = search->stage;
    const lo_search *outermost = search;
    while (outermost->outer)
        outermost = outermost->outer;
    lo_progress progress = {stage ? stage->name : "searching",
                            .lower_bound =
                                outermost->lower_outside + lo_search_lower_bound(outermost),
                            .upper_bound = search->upper_outside + (uint64_t)search->weight};
    uint64_t completed = stage ? stage->completed : 0;
    if (completed) {
        uint64_t left = stage->assigned - stage->resumed - completed;
        progress.done = 1 - (double)left / (double)stage->assigned;
        progress.seconds_left = (lo_now() - stage->started) * (double)left / (double)completed;
    }
    return lo_job_report(search->job, &progress);
}

static bool keep_journal(lo_search *search) {
    if (search->stage && lo_try_lock(&search->stage->lock)) {
        if (lo_journal_due(search->journal)) {
            record_stage(search);
            lo_journal_save(search->journal);
        }
        lo_lock_release(&search->stage->lock);
    }
    return !search->journal->failed;
}

bool lo_search_continues(lo_search *search) {
    return (search->job->options.progress ? report(search) : true) &&
           (!search->journal || keep_journal(search)) && !search->waiting &&
           !lo_search_settled(search) && lo_job_seconds_left(search->job) >= search->reserve;
}

static bool is_assigned(const lo_search *search, uint64_t task) {
    return !search->journal || !search->stage->shared || lo_journal_assigns(search->journal, task);
}

static void advance(lo_search *search) {
    lo_stage *stage = search->stage;
    while (stage->leading < stage->tasks && lo_bit(stage->finished, stage->leading))
        stage->leading++;
    if (stage->bound)
        lo_search_raise(search, stage->bound(stage->context, stage->leading));
    else if (lo_stage_finished(stage))
        lo_search_raise(search, INT64_MAX);
}

typedef struct running {
    lo_search *search;
    const uint64_t *skipped; /* a bit for each task */
} running;

/* A stage of one task is so small that it runs even when time is up. */
static bool run_task(void *context, uint64_t task, unsigned worker) {
    const running *run = context;
    lo_stage *stage = run->search->stage;
    if (lo_bit(run->skipped, task))
        return true;
    if ((stage->tasks > 1 && !lo_search_continues(run->search)) ||
        !stage->run(stage->context, task, worker))
        return false;
    lo_lock_acquire(&stage->lock);
    lo_bit_flip(stage->finished, task);
    stage->completed++;
    advance(run->search);
    lo_lock_release(&stage->lock);
    return true;
}

bool lo_search_run(lo_search *search, lo_stage *stage) {
    lo_error *error = search->job->error;
    size_t words = lo_words(stage->tasks);
    if (!(stage->finished = lo_alloc(2 * words, sizeof(uint64_t), error)))
        return false;
    uint64_t *skipped = stage->finished + words;
    search->stage = stage;
    if (search->journal)
        resume_stage(search, skipped);
    for (uint64_t task = 0; task < stage->tasks; task++) {
        bool assigned = is_assigned(search, task), finished = lo_bit(stage->finished, task);
        stage->assigned += assigned;
        stage->resumed += assigned && finished;
        lo_bit_put(skipped, task, !assigned || finished);
    }
    advance(search);
    stage->started = search->job->options.progress ? lo_now() : 0;
    lo_parallel_for(stage->threads, stage->tasks, run_task, &(running){search, skipped});
    search->waiting |= stage->assigned < stage->tasks && !lo_stage_finished(stage);
    if (search->journal)
        record_stage(search);
    search->stage = NULL;
    free(stage->finished);
    return (!search->journal || lo_journal_sound(search->journal, error)) &&
           lo_job_alive(search->job);
}

int64_t lo_no_bound(void *context, uint64_t done) {
    (void)context, (void)done;
    return 0;
}
