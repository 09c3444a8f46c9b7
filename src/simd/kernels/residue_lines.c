/* Lines of residues. Products pile up in 16-bit lanes, and are reduced only when those are full. */
#include "simd/lines.h"
#include "simd/vector_residues.h"

enum { ROWS_AT_ONCE = 4 }; /* each term that is loaded serves this many */

/* One vector's width of `count` rows, which is a constant where this is inlined. */
LO_INLINE void subtract_tile(uint8_t *rows, unsigned count, const uint8_t *multipliers,
                             const vec_wide *terms, const vec_modulus *lanes, unsigned modulus) {
    uint16_t factors[ROWS_AT_ONCE][LO_DEPTH];
    for (size_t row = 0; row < count; row++)
        for (size_t term = 0; term < LO_DEPTH; term++)
            factors[row][term] = multipliers[row * LO_DEPTH + term];
    vec_wide sums[ROWS_AT_ONCE] = {0};
    for (size_t term = 0; term < LO_DEPTH;) {
        for (size_t end = lo_min(term + lanes->room, LO_DEPTH); term < end; term++)
            for (size_t row = 0; row < count; row++)
                sums[row] = vec_add_multiple(sums[row], terms[term], factors[row][term]);
        for (unsigned row = 0; row < count; row++)
            sums[row] = vec_reduce_wide(sums[row], lanes);
    }
    for (unsigned row = 0; row < count; row++)
        vec_subtract_from(rows + row * LO_LINE_BYTES, sums[row], modulus);
}

static void subtract_products(lo_line *rows, size_t count, const uint64_t *multipliers,
                              const lo_line *terms, unsigned modulus) {
    vec_modulus lanes = vec_modulus_of(modulus);
    const uint8_t *factors = (const uint8_t *)multipliers;
    for (unsigned at = 0; at < LO_LINE_BYTES; at += LO_VECTOR_BYTES) {
        vec_wide wide[LO_DEPTH];
        for (unsigned term = 0; term < LO_DEPTH; term++)
            wide[term] = vec_widen(terms[term].bytes + at);
        size_t row = 0;
        for (; row + ROWS_AT_ONCE <= count; row += ROWS_AT_ONCE)
            subtract_tile((uint8_t *)(rows + row) + at, ROWS_AT_ONCE, factors + row * LO_DEPTH,
                          wide, &lanes, modulus);
        for (; row < count; row++)
            subtract_tile(rows[row].bytes + at, 1, factors + row * LO_DEPTH, wide, &lanes, modulus);
    }
}

/* One vector's width of a sum of multiples. Without `sources`, the terms are taken in order. */
LO_INLINE vec_wide sum_multiples(const uint8_t *factors, const uint32_t *sources, size_t count,
                                 const lo_line *terms, unsigned at, const vec_modulus *lanes) {
    vec_wide sum = {0};
    for (size_t i = 0; i < count;) {
        for (size_t end = lo_min(i + lanes->room, count); i < end; i++) {
            const lo_line *term = &terms[sources ? sources[i] : i];
            sum = vec_add_multiple(sum, vec_widen(term->bytes + at), factors[i]);
        }
        sum = vec_reduce_wide(sum, lanes);
    }
    return sum;
}

static void subtract_sum(lo_line *row, const uint8_t *factors, const lo_line *terms, size_t count,
                         unsigned modulus) {
    vec_modulus lanes = vec_modulus_of(modulus);
    for (unsigned at = 0; at < LO_LINE_BYTES; at += LO_VECTOR_BYTES)
        vec_subtract_from(row->bytes + at, sum_multiples(factors, NULL, count, terms, at, &lanes),
                          modulus);
}

static void recur(const lo_recurrence *recurrence, size_t first, size_t end, const lo_line *values,
                  lo_line *results, unsigned modulus) {
    vec_modulus lanes = vec_modulus_of(modulus);
    lo_recurrence steps = *recurrence;
    for (size_t step = first; step < end; step++) {
        size_t start = steps.starts[step], count = steps.starts[step + 1] - start;
        for (unsigned at = 0; at < LO_LINE_BYTES; at += LO_VECTOR_BYTES) {
            vec_wide sum = sum_multiples(steps.factors + start, steps.sources + start, count,
                                         values, at, &lanes);
            vec_store(results[step].bytes + at, vec_narrow(sum));
        }
    }
}

static unsigned dot(const lo_line *a, const lo_line *b, unsigned modulus) {
    unsigned sum = 0;
    for (unsigned i = 0; i < LO_LINE_BYTES; i++)
        sum += a->bytes[i] * b->bytes[i];
    return sum % modulus;
}

LO_DEFINE_KERNELS(lo_residue_line_kernels) = {{subtract_products, subtract_sum, recur, dot}};
