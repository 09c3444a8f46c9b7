/* Lines of bits, where subtracting is XOR. */
#include "simd/lines.h"
#include "simd/vector.h"

enum { PARTS = LO_LINE_BYTES / LO_VECTOR_BYTES };

/* A line in registers. */
typedef struct held_line {
    vec_u64 part[PARTS];
} held_line;

LO_INLINE held_line add_masked(held_line sum, const void *line, uint64_t mask) {
    for (unsigned i = 0; i < PARTS; i++)
        sum.part[i] ^= vec_load((const uint8_t *)line + i * LO_VECTOR_BYTES) & mask;
    return sum;
}

LO_INLINE held_line add(held_line sum, const void *line) {
    return add_masked(sum, line, UINT64_MAX);
}

LO_INLINE held_line load(const void *line) {
    return add((held_line){0}, line);
}

LO_INLINE void store(void *line, held_line held) {
    for (unsigned i = 0; i < PARTS; i++)
        vec_store((uint8_t *)line + i * LO_VECTOR_BYTES, held.part[i]);
}

/* The method of the Four Russians: every sum of a few terms is put in a table, so that one look-up
 * stands for several additions. The tables together fit the first-level cache. */
enum { GROUP = 4, GROUPS = LO_DEPTH / GROUP, SUMS = 1 << GROUP };

static void subtract_products(lo_line *rows, size_t count, const uint64_t *multipliers,
                              const lo_line *terms, unsigned modulus) {
    (void)modulus;
    held_line tables[GROUPS][SUMS];
    for (unsigned group = 0; group < GROUPS; group++) {
        tables[group][0] = (held_line){0};
        for (unsigned i = 1; i < SUMS; i++)
            store(&tables[group][i],
                  add(load(&tables[group][i & (i - 1)]), &terms[group * GROUP + lo_lowest_bit(i)]));
    }
    for (size_t row = 0; row < count; row++) {
        held_line sum = load(&rows[row]);
#pragma GCC unroll 16
        for (unsigned group = 0; group < GROUPS; group++)
            sum = add(sum, &tables[group][multipliers[row] >> group * GROUP & (SUMS - 1)]);
        store(&rows[row], sum);
    }
}

static void subtract_sum(lo_line *row, const uint8_t *factors, const lo_line *terms, size_t count,
                         unsigned modulus) {
    (void)modulus;
    held_line sum = load(row);
    for (size_t i = 0; i < count; i++)
        sum = add_masked(sum, &terms[i], -(uint64_t)factors[i]);
    store(row, sum);
}

/* A factor that is listed is never 0, and so is 1. */
static void recur(const lo_recurrence *recurrence, size_t first, size_t end, const lo_line *values,
                  lo_line *results, unsigned modulus) {
    (void)modulus;
    lo_recurrence steps = *recurrence;
    for (size_t step = first; step < end; step++) {
        held_line sum = {0};
        for (size_t i = steps.starts[step]; i < steps.starts[step + 1]; i++)
            sum = add(sum, &values[steps.sources[i]]);
        store(&results[step], sum);
    }
}

static unsigned dot(const lo_line *a, const lo_line *b, unsigned modulus) {
    (void)modulus;
    uint64_t sum = 0;
    for (unsigned i = 0; i < LO_LINE_WORDS; i++)
        sum ^= a->words[i] & b->words[i];
    return lo_popcount(sum) & 1;
}

LO_DEFINE_KERNELS(lo_bit_line_kernels) = {{subtract_products, subtract_sum, recur, dot}};
