#include "levels/checker.h"

#include "base/memory.h"

enum { AHEAD = 32 };

void lo_checker_drop_tables(lo_checker *checker) {
    lo_batch_free(checker->batch);
    lo_solver_free(checker->solver);
    lo_classifier_clear(&checker->classifier);
    checker->batch = NULL;
    checker->solver = NULL;
}

void lo_checker_clear(lo_checker *checker) {
    lo_checker_drop_tables(checker);
    lo_puzzle_free(checker->puzzle);
    lo_catalog_clear(&checker->classes);
    free(checker->earliest.items);
    free(checker->later.items);
    *checker = (lo_checker){0};
}

static bool make_tables(lo_checker *checker, const lo_goal *goal, lo_job *job) {
    checker->solver = lo_solver_new(checker->puzzle, &job->options, job->error);
    if (checker->solver)
        checker->batch = lo_batch_new(checker->solver, goal, &job->options, job->error);
    return checker->batch &&
           lo_classifier_init(&checker->classifier, checker->puzzle, goal, true, job);
}

static bool make_room(lo_sightings *list, size_t more, lo_error *error) {
    return lo_reserve(&list->items, &list->capacity, list->count + more, sizeof *list->items,
                      error);
}

static lo_check remember(lo_checker *checker, uint32_t class, lo_sighting sighting) {
    if (class == checker->earliest.count) {
        checker->earliest.items[checker->earliest.count++] = sighting;
        return (lo_check){LO_NO_LEVEL};
    }
    lo_sighting *earliest = &checker->earliest.items[class];
    for (const lo_sighting *seen = earliest; earliest->poses & sighting.poses;
         seen = &checker->later.items[seen->next]) {
        if (seen->pose == sighting.pose)
            return (lo_check){seen->level};
        if (seen->next == LO_NO_LEVEL)
            break;
    }
    earliest->poses |= sighting.poses;
    sighting.next = earliest->next;
    earliest->next = (uint32_t)checker->later.count;
    checker->later.items[checker->later.count++] = sighting;
    return (lo_check){earliest->level, .mirrored = true};
}

bool lo_checker_run(lo_checker *checker, const lo_goal *goal, uint64_t *boards, size_t count,
                    uint32_t first, lo_result *results, lo_check *checks, lo_job *job) {
    uint16_t poses[LO_CHECKER_RUN];
    uint32_t classes[LO_CHECKER_RUN];
    if ((!checker->batch && !make_tables(checker, goal, job)) ||
        !lo_batch_solve(checker->batch, boards, count, results, NULL, job->error) ||
        !lo_classify(&checker->classifier, boards, count, boards, poses, job->error) ||
        !lo_catalog_add(&checker->classes, boards, count, classes, job->error) ||
        !make_room(&checker->earliest, count, job->error) ||
        !make_room(&checker->later, count, job->error))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        __builtin_prefetch(&checker->earliest.items[classes[lo_min(i + AHEAD, count - 1)]]);
        checks[i] = remember(
            checker, classes[i],
            (lo_sighting){first + i, LO_NO_LEVEL, poses[i], (uint16_t)(1U << poses[i] % 16)});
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
