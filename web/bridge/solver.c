/* Keeps the last solver, since most calls are about the same puzzle as the one before. */
#include "bridge.h"

static lo_solver *kept;

/* Wirings and stencils are not compared, and count as different. */
static bool same_puzzle(const lo_puzzle *one, const lo_puzzle *other) {
    const lo_rules *a = lo_puzzle_rules(one), *b = lo_puzzle_rules(other);
    if (!a || !b || a->stencil || b->stencil || !lo_shape_equal(&a->shape, &b->shape) ||
        a->states != b->states || a->wrap != b->wrap || a->pattern != b->pattern)
        return false;
    uint64_t cells = a->missing || b->missing ? lo_shape_cells(&a->shape) : 0;
    for (uint64_t cell = 0; cell < cells; cell++)
        if (lo_puzzle_has_light(one, cell) != lo_puzzle_has_light(other, cell))
            return false;
    return true;
}

const lo_solver *request_solver(void) {
    if (!kept || !same_puzzle(lo_solver_puzzle(kept), request.entry.puzzle)) {
        lo_solver_free(kept);
        kept = lo_solver_new(request.entry.puzzle, &request.options, &request.error);
    }
    return kept;
}
