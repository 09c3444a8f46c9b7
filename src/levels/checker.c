#include "levels/checker.h"

#include "base/memory.h"

enum { AHEAD = 32 }; /* how early a sighting is fetched from memory */

lo_checker *lo_checker_new(const lo_puzzle *puzzle, lo_error *error) {
    lo_checker *checker = lo_alloc(1, sizeof *checker, error);
    if (checker)
        *checker = (lo_checker){lo_puzzle_share(puzzle), .classes = lo_catalog_for(puzzle)};
    return checker;
}

void lo_checker_drop_tables(lo_checker *checker) {
    lo_batch_free(checker->batch);
    lo_solver_free(checker->solver);
    lo_classifier_clear(&checker->classifier);
    checker->batch = NULL;
    checker->solver = NULL;
}

void lo_checker_free(lo_checker *checker) {
    lo_checker_drop_tables(checker);
    lo_puzzle_free(checker->puzzle);
    lo_catalog_clear(&checker->classes);
    free(checker->earliest.items);
    free(checker->later.items);
    free(checker);
}

static bool make_tables(lo_checker *checker, const lo_goal *goal, lo_job *job) {
    checker->solver = lo_solver_new(checker->puzzle, &job->options, job->error);
    if (checker->solver)
        checker->batch = lo_batch_new(checker->solver, goal, &job->options, job->error);
    return checker->batch &&
           lo_classifier_init(&checker->classifier, checker->puzzle, goal, true, job);
}

bool lo_solve_level_run(lo_level_run *run, const lo_goal *goal, lo_job *job) {
    lo_checker *checker = run->checker;
    return (checker->batch || make_tables(checker, goal, job)) &&
           lo_batch_solve(checker->batch, run->boards, run->count, run->results, NULL,
                          job->error) &&
           lo_classify(&checker->classifier, run->boards, run->count, run->boards, run->poses,
                       job->error);
}

static bool make_room(lo_sightings *list, size_t more, lo_error *error) {
    return lo_reserve(&list->items, &list->capacity, list->count + more, sizeof *list->items,
                      error);
}

/* Gives the level that this one copies. */
static uint32_t remember(lo_checker *checker, uint32_t class, lo_sighting sighting,
                         bool *mirrored) {
    *mirrored = false;
    if (class == checker->earliest.count) {
        checker->earliest.items[checker->earliest.count++] = sighting;
        return LO_NO_LEVEL;
    }
    lo_sighting *earliest = &checker->earliest.items[class];
    for (const lo_sighting *seen = earliest; earliest->poses & sighting.poses;
         seen = &checker->later.items[seen->next]) {
        if (seen->pose == sighting.pose)
            return seen->level;
        if (seen->next == LO_NO_LEVEL)
            break;
    }
    earliest->poses |= sighting.poses;
    sighting.next = earliest->next;
    earliest->next = (uint32_t)checker->later.count;
    checker->later.items[checker->later.count++] = sighting;
    *mirrored = true;
    return earliest->level;
}

bool lo_find_repeats(lo_level_run *run, lo_error *error) {
    lo_checker *checker = run->checker;
    uint32_t *classes = run->originals;
    size_t count = run->count;
    if (!lo_catalog_add(&checker->classes, run->boards, count, classes, error) ||
        !make_room(&checker->earliest, count, error) || !make_room(&checker->later, count, error))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        __builtin_prefetch(&checker->earliest.items[classes[lo_min(i + AHEAD, count - 1)]]);
        uint16_t pose = run->poses[i];
        lo_sighting sighting = {run->first + i, LO_NO_LEVEL, pose, (uint16_t)(1U << pose % 16)};
        run->originals[i] = remember(checker, classes[i], sighting, &run->mirrored[i]);
    }
    return true;
}

static void absorb(uint64_t *print, uint64_t value) {
    print[0] = lo_mix(print[0] + value + 1);
    print[1] = lo_mix(print[1] ^ print[0]) + value;
}

bool lo_puzzle_fingerprint(const lo_puzzle *puzzle, uint64_t *print, lo_error *error) {
    lo_effect *effects = lo_alloc(puzzle->reach, sizeof *effects, error);
    if (!effects)
        return false;
    print[0] = print[1] = puzzle->states;
    for (unsigned axis = 0; axis < puzzle->light_shape.dimensions; axis++)
        absorb(print, puzzle->light_shape.side[axis]);
    for (uint64_t light = 0; puzzle->missing && light < puzzle->lights; light++)
        absorb(print, lo_puzzle_has_light(puzzle, light));
    for (uint64_t button = 0; button < puzzle->buttons; button++) {
        uint64_t sum = 0;
        for (size_t i = lo_puzzle_effects(puzzle, button, effects); i--;)
            sum += lo_mix((uint64_t)effects[i].light << 8 | effects[i].step);
        absorb(print, sum);
    }
    free(effects);
    return true;
}
