/* Products by Karatsuba's method, and quotients by way of products. */
#include "algebra/poly.h"

#include "simd/polynomials.h"
#include "simd/rows.h"

#include <string.h>

enum { POLL_WORDS = 2048, LEAST_QUOTIENT_PIECE = 2048 };

typedef struct span {
    const uint64_t *words;
    size_t count;
} span;

typedef struct multiplier {
    lo_pool *pool;
    const struct lo_polynomial_kernels *kernels;
    void (*xor_words)(uint64_t *out, const uint64_t *a, const uint64_t *b, size_t words);
} multiplier;

/* The sum of the first `half` words and the rest, which are no more. */
static span fold(const multiplier *with, uint64_t *out, span a, size_t half) {
    size_t rest = a.count - half;
    with->xor_words(out, a.words, a.words + half, rest);
    memcpy(out + rest, a.words + rest, 8 * (half - rest));
    return (span){out, half};
}

/* Writes a.count + b.count words. Each level takes twice its longer factor from `scratch`. */
static void multiply(const multiplier *with, uint64_t *out, span a, span b, uint64_t *scratch) {
    if (a.count < b.count) {
        multiply(with, out, b, a, scratch);
        return;
    }
    if (a.count <= with->kernels->multiply_words) {
        with->kernels->multiply(out, a.words, a.count, b.words, b.count);
        return;
    }
    if (a.count >= POLL_WORDS && !lo_pool_poll(with->pool))
        return;
    size_t half = lo_round_up(a.count, 4) / 2;
    span a_low = {a.words, half}, a_high = {a.words + half, a.count - half};
    if (b.count <= half) {
        multiply(with, out, a_low, b, scratch);
        memcpy(scratch, out + half, 8 * b.count);
        multiply(with, out + half, a_high, b, scratch + b.count);
        with->xor_words(out + half, out + half, scratch, b.count);
        return;
    }
    span b_low = {b.words, half}, b_high = {b.words + half, b.count - half};
    uint64_t *middle = scratch, *high = out + 2 * half, *deeper = scratch + 2 * half;
    size_t high_words = a_high.count + b_high.count;
    multiply(with, middle, fold(with, out, a, half), fold(with, out + half, b, half), deeper);
    multiply(with, out, a_low, b_low, deeper);
    multiply(with, high, a_high, b_high, deeper);
    with->xor_words(middle, middle, out, 2 * half);
    with->xor_words(middle, middle, high, high_words);
    with->xor_words(out + half, out + half, middle, lo_min(2 * half, half + high_words));
}

lo_poly lo_poly_multiply(lo_pool *pool, lo_poly a, lo_poly b) {
    if (!a.bits || !b.bits)
        return lo_poly_new(pool, 0);
    multiplier with = {pool, lo_polynomial_kernels(), lo_row_kernels()->xor_words};
    span x = {a.words, lo_words(a.bits)}, y = {b.words, lo_words(b.bits)};
    size_t longer = lo_max(x.count, y.count);
    lo_poly product = lo_poly_new(pool, 64 * (x.count + y.count));
    const lo_pool_block *mark = pool->newest;
    /* The halves round up by under two words at each level, of which there are at most 32. */
    lo_poly scratch = product;
    if (longer > with.kernels->multiply_words)
        scratch = lo_poly_new(pool, 64 * (2 * longer + 256));
    if (product.words && scratch.words)
        multiply(&with, product.words, x, y, scratch.words);
    lo_pool_release(pool, mark, NULL, 0);
    return pool->failed ? (lo_poly){0} : lo_poly_in(product.words, x.count + y.count);
}

/* x^(degree + deg b) / b, without the remainder. Only the top of b matters, and over GF(2) a step
 * of Newton's iteration is r -> r r b. */
static lo_poly reciprocal(lo_pool *pool, lo_poly b, size_t degree) {
    if (degree < 64) {
        size_t top = lo_min(b.bits, 64);
        uint64_t divisor = lo_bits_get(b.words, b.bits - top, top) << (64 - top);
        uint64_t rest = UINT64_C(1) << 63, quotient = 0;
        for (size_t i = 0; i <= degree; i++) {
            quotient = quotient << 1 | rest >> 63;
            rest = (rest ^ (divisor & -(rest >> 63))) << 1;
        }
        return lo_poly_of_word(pool, quotient);
    }
    const lo_pool_block *mark = pool->newest;
    size_t half = (degree + 1) / 2, top = lo_min(b.bits - 1, degree);
    lo_poly result = lo_poly_square(pool, reciprocal(pool, b, half));
    result = lo_poly_multiply(pool, result, lo_poly_shift_down(pool, b, b.bits - 1 - top));
    result = lo_poly_shift_down(pool, result, 2 * half + top - degree);
    lo_pool_release(pool, mark, &result, 1);
    return result;
}

/* Long division, whose digits are pieces of about half the divisor. */
lo_poly_division lo_poly_divide(lo_pool *pool, lo_poly a, lo_poly b) {
    if (pool->failed || a.bits < b.bits)
        return (lo_poly_division){lo_poly_new(pool, 0), pool->failed ? (lo_poly){0} : a};
    if (b.bits == 1)
        return (lo_poly_division){a, lo_poly_new(pool, 0)};
    size_t length = a.bits - b.bits + 1;
    size_t piece = lo_round_up(lo_max(b.bits / 2 + 1, LEAST_QUOTIENT_PIECE), 64);
    size_t degree = lo_min(piece, length) - 1;
    lo_poly quotient = lo_poly_new(pool, length);
    lo_poly rest = lo_poly_copy(pool, a.words, lo_words(a.bits), 0);
    const lo_pool_block *start = pool->newest;
    lo_poly inverse = reciprocal(pool, b, degree);
    const lo_pool_block *mark = pool->newest;
    for (size_t i = lo_divide_up(length, piece); i-- > 0 && !pool->failed;) {
        size_t at = i * piece;
        lo_poly top = lo_poly_shift_down(pool, rest, at + b.bits - 1);
        lo_poly digit = lo_poly_shift_down(pool, lo_poly_multiply(pool, top, inverse), degree);
        lo_poly_add_to(quotient.words + at / 64, digit);
        lo_poly_add_to(rest.words + at / 64, lo_poly_multiply(pool, digit, b));
        rest = lo_poly_in(rest.words, lo_words(rest.bits));
        lo_pool_release(pool, mark, NULL, 0);
    }
    lo_pool_release(pool, start, NULL, 0);
    if (pool->failed)
        return (lo_poly_division){0};
    return (lo_poly_division){lo_poly_in(quotient.words, lo_words(length)), rest};
}
