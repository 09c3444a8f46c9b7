#pragma once

#include "base/big_count.h"
#include "solve/route.h"

struct lo_solver {
    lo_route *route;
    lo_factors quiet_patterns;  /* how many there are, the empty one included */
    lo_big_count solution_text; /* the same: the solutions of a solvable board */
};

/* How many solutions a board has that can reach `goals` different goals. */
lo_big_count lo_solver_solutions(const lo_solver *solver, unsigned goals);
