/* A board's best solution is no longer than the mean of all its solutions. Over those, a button's
 * count runs evenly through the multiples of some divisor g of the states k, plus a remainder below
 * g, so its mean is at most (g - 1) + (k - g) / 2. */
#include "levels/par_bound.h"

#include "base/memory.h"
#include "engine/solver.h"

#include <string.h>

enum { MAX_CELLS_READ = 1 << 26 };

static unsigned common_divisor(unsigned a, unsigned b) {
    return b ? common_divisor(b, a % b) : a;
}

/* `divisors` holds 0 for a button that no quiet pattern has touched yet. */
static bool touch(const lo_solver *solver, size_t generator, uint8_t *divisors, uint8_t *cells,
                  lo_error *error) {
    lo_board *pattern = lo_quiet_pattern(solver, generator, error);
    bool ok = pattern && lo_board_to_cells(pattern, cells, error);
    lo_board_free(pattern);
    for (size_t button = 0; ok && button < solver->route->puzzle->buttons; button++)
        if (cells[button] && divisors[button] != 1)
            divisors[button] = (uint8_t)common_divisor(cells[button], divisors[button]);
    return ok;
}

bool lo_par_bound(const lo_solver *solver, lo_job *job, uint64_t *bound) {
    const lo_puzzle *puzzle = solver->route->puzzle;
    size_t generators = (size_t)lo_min(solver->route->generators, MAX_CELLS_READ / puzzle->buttons);
    uint8_t *divisors = lo_alloc(puzzle->buttons, 2, job->error);
    bool ok = divisors;
    for (size_t i = 0; ok && i < generators; i++)
        ok = touch(solver, i, divisors, divisors + puzzle->buttons, job->error) &&
             lo_job_step(job, "reading the quiet patterns", i, generators);
    uint64_t twice = 0;
    for (size_t button = 0; ok && button < puzzle->buttons; button++)
        if (lo_puzzle_has_button(puzzle, button))
            twice += puzzle->states + common_divisor(puzzle->states, divisors[button]) - 2;
    *bound = twice / 2;
    free(divisors);
    return ok;
}
