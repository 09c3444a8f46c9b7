#include "solve/route.h"

#include "solve/general.h"
#include "solve/polynomial.h"

lo_route *lo_route_new(const lo_puzzle *puzzle, lo_job *job) {
    return lo_puzzle_is_classic(puzzle) ? lo_polynomial_route(puzzle, job)
                                        : lo_general_route(puzzle, job);
}

void lo_route_free(lo_route *route) {
    if (route)
        route->methods->free(route);
}
