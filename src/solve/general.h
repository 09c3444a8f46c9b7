/* The route for any wiring and any number of states: peeling, then elimination of the core. */
#pragma once

#include "solve/route.h"

lo_route *lo_general_route(const lo_puzzle *puzzle, lo_job *job);
