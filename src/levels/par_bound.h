#pragma once

#include "base/job.h"

/* A number of presses that no solvable board needs more than. It is exact for the 5x5 board. */
bool lo_par_bound(const lo_solver *solver, lo_job *job, uint64_t *bound);
