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

#ifdef LO_SET_AVX512

/* GFNI multiplies the eight bytes of a word by one 8x8 bit matrix. Here the bytes are multipliers
 * of eight rows, and the matrix is one byte of eight terms. So the products come out with a byte of
 * every row in each word, and must be transposed into the rows. */

enum { XOR_OF_THREE = 0x96 }; /* as a truth table */

/* Swaps byte j of each word of v[i] with byte i of the same word of v[j]. */
LO_INLINE void transpose_bytes(__m512i v[8]) {
    static const uint64_t WITH_BIT[] = {0xaaaaaaaaaaaaaaaa, 0xcccccccccccccccc, 0xf0f0f0f0f0f0f0f0};
    __m512i places = _mm512_set4_epi32(0x0f0e0d0c, 0x0b0a0908, 0x07060504, 0x03020100);
#pragma GCC unroll 3
    for (unsigned bit = 0; bit < 3; bit++) {
        __m512i partners = places ^ _mm512_set1_epi8((char)(1 << bit));
#pragma GCC unroll 8
        for (unsigned i = 0; i < 8; i++) {
            unsigned j = i ^ 1 << bit;
            if (j < i)
                continue;
            __m512i low = v[i];
            v[i] = _mm512_mask_shuffle_epi8(low, WITH_BIT[bit], v[j], partners);
            v[j] = _mm512_mask_shuffle_epi8(v[j], ~WITH_BIT[bit], low, partners);
        }
    }
}

/* matrices[8 * i + j] takes byte i of the multipliers to byte j of each word of the line. */
static void make_matrices(const lo_line *terms, __m512i matrices[LO_DEPTH]) {
    __m512i bits_from_the_top = _mm512_set1_epi64(0x0102040810204080);
    for (unsigned first = 0; first < LO_DEPTH; first += 8) {
        __m512i v[8];
        for (unsigned i = 0; i < 8; i++)
            v[i] = _mm512_loadu_si512(&terms[first + 7 - i]);
        transpose_bytes(v);
        for (unsigned i = 0; i < 8; i++)
            matrices[first + i] = _mm512_gf2p8affine_epi64_epi8(bits_from_the_top, v[i], 0);
    }
}

/* For up to eight rows. */
LO_INLINE void subtract_tile(lo_line *rows, unsigned count, const uint64_t *multipliers,
                             const __m512i matrices[LO_DEPTH]) {
    __m512i words = _mm512_maskz_loadu_epi64((__mmask8)lo_low_mask(count), multipliers);
    __m512i places = _mm512_set1_epi64(0x3830282018100800), sums[8] = {0};
#pragma GCC unroll 4
    for (unsigned i = 0; i < 8; i += 2) {
        __m512i even = _mm512_permutexvar_epi8(places | _mm512_set1_epi8((char)i), words);
        __m512i odd = _mm512_permutexvar_epi8(places | _mm512_set1_epi8((char)(i + 1)), words);
#pragma GCC unroll 8
        for (unsigned j = 0; j < 8; j++)
            sums[j] = _mm512_ternarylogic_epi64(
                sums[j], _mm512_gf2p8affine_epi64_epi8(even, matrices[8 * i + j], 0),
                _mm512_gf2p8affine_epi64_epi8(odd, matrices[8 * i + 8 + j], 0), XOR_OF_THREE);
    }
    transpose_bytes(sums);
    for (unsigned row = 0; row < count; row++)
        vec_store(&rows[row], vec_load(&rows[row]) ^ (vec_u64)sums[row]);
}

static void subtract_products(lo_line *rows, size_t count, const uint64_t *multipliers,
                              const lo_line *terms, unsigned modulus) {
    (void)modulus;
    __m512i matrices[LO_DEPTH];
    make_matrices(terms, matrices);
    size_t row = 0;
    for (; row + 8 <= count; row += 8)
        subtract_tile(rows + row, 8, multipliers + row, matrices);
    if (row < count)
        subtract_tile(rows + row, (unsigned)(count - row), multipliers + row, matrices);
}

#else

/* The method of the Four Russians: every sum of a few terms is put in a table, so that one look-up
 * stands for several additions. The tables together are about as large as a first-level cache. */
enum { GROUP = 6, GROUPS = (LO_DEPTH + GROUP - 1) / GROUP, SUMS = 1 << GROUP };

static void subtract_products(lo_line *rows, size_t count, const uint64_t *multipliers,
                              const lo_line *terms, unsigned modulus) {
    (void)modulus;
    held_line tables[GROUPS][SUMS];
    for (unsigned group = 0; group < GROUPS; group++) {
        tables[group][0] = (held_line){0};
        for (unsigned i = 1; i < 1U << lo_min(GROUP, LO_DEPTH - group * GROUP); i++)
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

#endif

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
