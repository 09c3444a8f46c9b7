/* The dense system that peeling leaves. */
#pragma once

#include "algebra/matrix.h"
#include "solve/peeling.h"

/* A row for each free button: what it adds to each core light, together with the presses that it
 * forces. Refuses a core that would be too large to eliminate. */
bool lo_core_matrix(const lo_puzzle *puzzle, const lo_peeling *peeling, lo_matrix *core,
                    lo_job *job);
