#pragma once

#include "solve/route.h"

/* The route for a classic rectangle, cylinder or torus of any size. Its boards are streamed. */
lo_route *lo_polynomial_route(const lo_puzzle *classic, lo_job *job);
