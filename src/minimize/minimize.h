/* From one solution and the quiet patterns to the fewest presses. */
#pragma once

#include "minimize/journal.h"
#include "solve/route.h"

typedef struct lo_minimum {
    lo_board *presses; /* the best found, which may be streamed and may be above the ceiling */
    uint64_t count;
    uint64_t lower_bound; /* no solution is shorter */
    bool proved;          /* `presses` is the answer, tie-break included unless options.any_tie */
} lo_minimum;

typedef struct lo_problem {
    const lo_route *route; /* with at least one generator */
    const lo_board *need;
    const lo_board *solution; /* adds `need` to the lights */
    uint64_t ceiling;
    lo_job *job;
    lo_journal *journal; /* may be NULL */
} lo_problem;

/* Searches until the answer is proved, the lower bound passes the ceiling, or the job's time is up.
 */
bool lo_minimize(const lo_problem *problem, lo_minimum *minimum);
