/* The nullity d(n) of the n x n board is the degree of gcd(U(n) of x, U(n) of x + 1). Identities
 * bring that down to a gcd of at most a quarter of the size; docs/algorithms/polynomials.md gives
 * them. */
#include "engine/nullity.h"

#include "algebra/chebyshev.h"
#include "solve/row_equation.h"

static uint32_t degree_of_gcd(lo_pool *pool, lo_poly a, lo_poly b) {
    lo_poly gcd = lo_poly_gcd(pool, a, b, NULL);
    return pool->failed ? 0 : (uint32_t)gcd.bits - 1;
}

static uint32_t plain_nullity(lo_pool *pool, size_t side) {
    if (side % 2)
        return 2 * plain_nullity(pool, side / 2) + (side % 3 == 2 ? 2 : 0);
    lo_poly a, b;
    lo_chebyshev_split_sum(pool, side / 2, &a, &b);
    return 4 * degree_of_gcd(pool, a, b);
}

static uint32_t torus_nullity(lo_pool *pool, size_t side) {
    return 2 * plain_nullity(pool, side - 1) + (side % 3 == 0 ? 4 : 0);
}

static uint32_t cylinder_nullity(lo_pool *pool, size_t side) {
    lo_row_ring ring = lo_row_ring_new(pool, side, true);
    return degree_of_gcd(pool, ring.modulus, lo_row_ring_chebyshev(pool, &ring, side).at);
}

uint32_t lo_square_nullity(lo_pool *pool, size_t side, lo_wrap wrap) {
    const lo_pool_block *mark = pool->newest;
    uint32_t nullity = wrap == LO_WRAP_NONE || side < 3 ? plain_nullity(pool, side)
                       : wrap == LO_WRAP_ALL            ? torus_nullity(pool, side)
                                                        : cylinder_nullity(pool, side);
    lo_pool_release(pool, mark, NULL, 0);
    return nullity;
}
