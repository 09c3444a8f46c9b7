#include "minimize/sparse.h"

#include "base/memory.h"

lo_sparse *lo_sparse_team_new(lo_search *search, unsigned level, double seconds,
                              unsigned *threads) {
    const lo_space *space = search->space;
    lo_error *error = search->job->error;
    *threads = lo_search_threads(
        search, seconds,
        lo_space_bytes(space->states, space->cells, (uint64_t)space->count + level));
    lo_sparse *team = lo_alloc(*threads, sizeof *team, error);
    for (unsigned i = 0; team && i < *threads; i++) {
        team[i].search = search;
        if (!lo_space_copy(&team[i].space, space, error) ||
            !(team[i].rows = lo_space_rows(space, (uint64_t)level + 1, error))) {
            lo_sparse_team_free(team, *threads);
            return NULL;
        }
    }
    return team;
}

void lo_sparse_team_free(lo_sparse *team, unsigned threads) {
    for (unsigned i = 0; team && i < threads; i++) {
        lo_space_free(&team[i].space);
        free(team[i].rows);
    }
    free(team);
}

double lo_pivoting_cost(const lo_space *space) {
    double share = 1 - 1.0 / space->states, steps = lo_highest_bit(space->states - 1) + 1;
    return (double)space->count * (double)(space->count + 4) *
           (2e-9 + share * steps * lo_space_add_cost(space));
}

double lo_sparse_cost(const lo_space *space, unsigned level) {
    double tries = 1, exactly = 1, count = (double)space->count;
    for (unsigned presses = 1; presses <= level && exactly > 0; presses++) {
        exactly *= (space->states == 2 ? count - presses + 1 : count + presses - 1) / presses;
        tries += exactly;
    }
    return tries * lo_space_add_cost(space);
}

bool lo_sparse_pivot(lo_sparse *sparse, const uint64_t *mask, lo_random *random) {
    lo_space *space = &sparse->space;
    while (lo_space_pivot_among(space, mask, (size_t)lo_random_below(random, space->cells)))
        if (space->rank % 16 == 0 && !lo_search_continues(sparse->search))
            return false;
    return true;
}

typedef struct descent {
    lo_search *search;
    const lo_space *space;
    size_t plain; /* from this generator on, each pivot holds 1, and 0 in every other row */
    size_t lines;
} descent;

/* The pivots before `first` are settled in `row`, and the others may take `budget` presses. Where a
 * generator moves its pivot in steps of more than 1, the remainder has to be paid for. */
static bool descend(descent *walk, uint64_t *row, uint64_t weight, size_t first, unsigned budget,
                    size_t slice, size_t slices) {
    const lo_space *space = walk->space;
    if (!lo_search_spends(walk->search, &walk->lines, space->words / LO_LINE_WORDS))
        return false;
    for (size_t i = first; i < space->count && (budget || i < walk->plain); i++) {
        const uint64_t *generator = lo_generator(space, i), *from = row;
        unsigned step = 1;
        if (i < walk->plain) {
            unsigned value = lo_cell(space, row, space->pivots[i]);
            step = space->states / space->radices[i];
            if (value % step > budget)
                return true;
            budget -= value % step;
            if (value >= step)
                weight = lo_space_add(space, row, row, generator, space->states - value / step);
        }
        if (slices > 1 && i % slices != slice)
            continue;
        uint64_t *next = row + space->words;
        for (unsigned spent = step; spent <= budget && spent < space->states;
             spent += step, from = next)
            if (!descend(walk, next, lo_space_add(space, next, from, generator, 1), i + 1,
                         budget - spent, 0, 1))
                return false;
    }
    if ((int64_t)weight <= walk->search->weight)
        lo_search_offer(walk->search, row, (int64_t)weight);
    return true;
}

bool lo_sparse_try(lo_sparse *sparse, unsigned level, size_t slice, size_t slices) {
    const lo_space *space = &sparse->space;
    descent walk = {sparse->search, space, space->count};
    while (walk.plain && space->radices[walk.plain - 1] == space->states)
        walk.plain--;
    uint64_t weight = lo_space_add(space, sparse->rows, space->base, space->base, 0);
    return descend(&walk, sparse->rows, weight, 0, level, slice, slices);
}
