#include "solve/row_equation.h"

enum { X = 2, X_PLUS_1 = 3, X2_PLUS_X_PLUS_1 = 7 };

lo_row_ring lo_row_ring_new(lo_pool *pool, size_t columns, bool wraps) {
    lo_row_ring ring = {columns, wraps};
    ring.effect = lo_poly_of_word(pool, wraps ? X2_PLUS_X_PLUS_1 : X_PLUS_1);
    const lo_pool_block *mark = pool->newest;
    if (wraps) {
        lo_poly one = lo_poly_of_word(pool, 1);
        ring.modulus = lo_poly_add(pool, lo_poly_shift_up(pool, one, columns), one);
    } else {
        ring.modulus = lo_chebyshev(pool, columns, lo_poly_of_word(pool, X), 0, (lo_poly){0}).at;
    }
    lo_pool_release(pool, mark, &ring.modulus, 1);
    return ring;
}

static lo_poly product_modulo(lo_pool *pool, lo_poly a, lo_poly b, lo_poly modulus) {
    const lo_pool_block *mark = pool->newest;
    lo_poly product = lo_poly_divide(pool, lo_poly_multiply(pool, a, b), modulus).remainder;
    lo_pool_release(pool, mark, &product, 1);
    return product;
}

lo_poly lo_row_ring_product(lo_pool *pool, const lo_row_ring *ring, lo_poly a, lo_poly b) {
    return product_modulo(pool, a, b, ring->modulus);
}

lo_chebyshev_pair lo_row_ring_chebyshev(lo_pool *pool, const lo_row_ring *ring, size_t k) {
    return lo_chebyshev(pool, k, ring->effect, ring->wraps, ring->modulus);
}

lo_poly lo_row_ring_chebyshev_sum(lo_pool *pool, const lo_row_ring *ring, lo_chebyshev_pair u) {
    return lo_poly_add(pool, u.at, lo_poly_shift_up(pool, u.before, ring->wraps));
}

lo_poly lo_row_ring_element(lo_pool *pool, const lo_row_ring *ring, const uint64_t *row) {
    lo_poly element = lo_poly_copy(pool, row, lo_words(ring->columns), 0);
    /* The change of basis keeps the highest bit where it is. */
    if (!ring->wraps)
        lo_chebyshev_to_powers(element.words, lo_words(element.bits));
    return element;
}

static lo_poly row_of(lo_pool *pool, const lo_row_ring *ring, lo_poly element) {
    lo_poly row = lo_poly_copy(pool, element.words, lo_words(element.bits), 0);
    if (!ring->wraps)
        lo_chebyshev_from_powers(row.words, lo_words(row.bits));
    return row;
}

lo_row_equation lo_row_equation_new(lo_pool *pool, const lo_row_ring *ring, lo_poly a,
                                    size_t degree) {
    const lo_pool_block *mark = pool->newest;
    lo_row_equation equation = {degree};
    if (!a.bits)
        a = ring->modulus;
    equation.gcd = lo_poly_gcd(pool, ring->modulus, a, &equation.inverse);
    equation.nullity = pool->failed ? 0 : equation.gcd.bits - 1;
    equation.factor = lo_poly_divide(pool, a, equation.gcd).quotient;
    equation.modulus = lo_poly_divide(pool, ring->modulus, equation.gcd).quotient;
    lo_poly kept[] = {equation.gcd, equation.inverse, equation.factor, equation.modulus};
    lo_pool_release(pool, mark, kept, LO_LENGTH(kept));
    return equation;
}

/* The last cell of a product of two rows is the parity of the cells that one shares with the mirror
 * image of the other. With r = c mod gcd, the row k = (modulus / gcd) x^(nullity - 1 - deg r) is in
 * the kernel, and k c = k r reaches exactly the last cell. So the mirror image of k will do. */
static lo_poly refutation(lo_pool *pool, const lo_row_ring *ring, const lo_row_equation *equation,
                          lo_poly r) {
    lo_poly k = lo_poly_shift_up(pool, equation->modulus, equation->nullity - r.bits);
    return lo_poly_reverse(pool, row_of(pool, ring, k), ring->columns);
}

/* With the gcd divided out, the equation is factor x = c + k modulus. It is solved for k, modulo
 * the factor, since on a wide, low board that is far shorter than the modulus. */
bool lo_row_equation_solve(lo_pool *pool, const lo_row_ring *ring, const lo_row_equation *equation,
                           lo_poly c, lo_poly *row) {
    const lo_pool_block *mark = pool->newest;
    lo_poly_division share = lo_poly_divide(pool, c, equation->gcd);
    if (share.remainder.bits) {
        *row = refutation(pool, ring, equation, share.remainder);
    } else {
        lo_poly k = product_modulo(pool, share.quotient, equation->inverse, equation->factor);
        lo_poly x = lo_poly_add(pool, share.quotient, lo_poly_multiply(pool, k, equation->modulus));
        x = lo_poly_divide(pool, x, equation->factor).quotient;
        lo_pool_release(pool, mark, &x, 1);
        if (ring->wraps) {
            x = lo_poly_shift_up(pool, x, equation->degree % ring->columns);
            x = lo_poly_divide(pool, x, ring->modulus).remainder;
        }
        *row = row_of(pool, ring, x);
    }
    lo_pool_release(pool, mark, row, 1);
    return !share.remainder.bits;
}

lo_poly lo_row_equation_kernel(lo_pool *pool, const lo_row_ring *ring,
                               const lo_row_equation *equation, const uint8_t *coefficients) {
    lo_poly choice = lo_poly_new(pool, equation->nullity);
    for (size_t i = 0; choice.words && i < equation->nullity; i++)
        lo_bit_put(choice.words, i, coefficients[i]);
    choice = lo_poly_in(choice.words, lo_words(equation->nullity));
    return row_of(pool, ring, lo_poly_multiply(pool, choice, equation->modulus));
}
