/* From one solution and the quiet patterns to the fewest presses. */
#pragma once

#include "solve/route.h"

typedef struct lo_minimum {
    lo_board *presses; /* the best found, which may be streamed and may be above the ceiling */
    uint64_t count;
    uint64_t lower_bound; /* no solution is shorter */
    bool proved;          /* `presses` is the answer, tie-break included unless options.any_tie */
} lo_minimum;

/* Searches until the answer is proved, the lower bound passes `ceiling`, or the job's time is up.
 * `solution` adds `need` to the lights. The route has at least one generator. */
bool lo_minimize(const lo_route *route, const lo_board *need, const lo_board *solution,
                 uint64_t ceiling, lo_job *job, lo_minimum *minimum);
