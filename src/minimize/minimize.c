#include "minimize/minimize.h"

#include "base/memory.h"
#include "minimize/searches.h"

static bool load(lo_space *space, const lo_route *route, const lo_board *solution, lo_job *job) {
    uint8_t *coefficients = lo_alloc(route->generators, 1, job->error);
    bool ok = coefficients &&
              lo_space_new(space, solution->states, (size_t)route->puzzle->buttons,
                           route->generators, job->error) &&
              lo_board_pack(solution, space->base, job->error);
    for (size_t i = 0; ok && i < route->generators; i++) {
        coefficients[i] = 1;
        lo_board *quiet = route->methods->quiet(route, coefficients, job->error);
        coefficients[i] = 0;
        ok = quiet && lo_board_pack(quiet, lo_generator(space, i), job->error);
        space->radices[i] = route->radices[i];
        lo_board_free(quiet);
    }
    free(coefficients);
    return ok;
}

bool lo_minimize(const lo_route *route, const lo_board *need, const lo_board *solution,
                 uint64_t ceiling, lo_job *job, lo_minimum *minimum) {
    (void)need;
    *minimum = (lo_minimum){0};
    if (lo_space_bytes(solution->states, route->puzzle->buttons, route->generators) >
        job->options.memory_limit / 2)
        return lo_board_sum(solution, &minimum->count, job->error) &&
               (minimum->presses = lo_board_share(solution));
    lo_space space = {0};
    lo_search search = {0};
    bool ok = load(&space, route, solution, job) &&
              lo_search_start(&search, &space, lo_space_weigh(&space, space.base), job);
    search.ceiling = (int64_t)lo_min(ceiling, INT64_MAX);
    if (ok && lo_gray_search(&search))
        *minimum = (lo_minimum){
            lo_board_unpack(&solution->shape, solution->states, search.best, job->error),
            (uint64_t)search.weight, lo_search_lower_bound(&search), lo_search_proved(&search)};
    lo_search_free(&search);
    lo_space_free(&space);
    return minimum->presses != NULL;
}
