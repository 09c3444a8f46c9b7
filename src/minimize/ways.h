/* The two ways to search: with the quiet patterns in memory, or with them walked row by row. Where
 * time or memory runs out before a search can start, each leaves minimum->presses NULL. */
#pragma once

#include "minimize/minimize.h"
#include "minimize/search.h"

uint64_t lo_held_bytes(const lo_route *route);
bool lo_minimize_held(const lo_problem *problem, lo_minimum *minimum);

/* For two states and up to 64 generators. */
bool lo_minimize_streamed(const lo_problem *problem, lo_minimum *minimum);

/* The settings for a search of the whole problem. */
static inline lo_search lo_search_of(const lo_problem *problem, const lo_space *space) {
    return (lo_search){problem->job,
                       problem->journal,
                       space,
                       &problem->solution->shape,
                       .ceiling = (int64_t)lo_min(problem->ceiling, INT64_MAX),
                       .repeatable = 2};
}

static inline lo_minimum lo_minimum_of(const lo_search *search, lo_board *presses) {
    return (lo_minimum){presses, (uint64_t)search->weight, lo_search_lower_bound(search),
                        lo_search_proved(search)};
}
