#include "solve/route.h"

#include "base/error.h"
#include "solve/polynomial.h"

lo_route *lo_route_new(const lo_puzzle *puzzle, lo_job *job) {
    if (lo_puzzle_is_classic(puzzle))
        return lo_polynomial_route(puzzle, job);
    lo_error_set(job->error, LO_UNSUPPORTED, 0, "only the classic rules have a route");
    return NULL;
}

void lo_route_free(lo_route *route) {
    if (route)
        route->methods->free(route);
}
