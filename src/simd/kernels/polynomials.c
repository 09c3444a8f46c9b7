#include "simd/polynomials.h"

#include "simd/carryless.h"

#if defined(LO_SET_AVX512)
enum { MULTIPLY_WORDS = 64, EUCLID_WORDS = 384 };
#elif defined(LO_SET_AVX2) || defined(LO_SET_NEON)
enum { MULTIPLY_WORDS = 32, EUCLID_WORDS = 128 };
#else
enum { MULTIPLY_WORDS = 4, EUCLID_WORDS = 32 };
#endif

/* A factor with zeros on both sides, and the sum of the two words of each lane. */
typedef struct factor {
    uint64_t words[MULTIPLY_WORDS + 2 * LO_WIDE_WORDS];
    uint64_t sums[MULTIPLY_WORDS + 2 * LO_WIDE_WORDS];
} factor;

LO_INLINE void lay_out(factor *padded, const uint64_t *words, size_t count) {
    const vec_wide zero = {0};
    wide_store(padded->words, zero);
    wide_store(padded->sums, zero);
    wide_store(padded->words + LO_WIDE_WORDS + count, zero);
    wide_store(padded->sums + LO_WIDE_WORDS + count, zero);
    for (size_t i = 0; i < count; i += 2) {
        uint64_t low = words[i], high = i + 1 < count ? words[i + 1] : 0;
        padded->words[LO_WIDE_WORDS + i] = low;
        padded->words[LO_WIDE_WORDS + i + 1] = high;
        padded->sums[LO_WIDE_WORDS + i] = padded->sums[LO_WIDE_WORDS + i + 1] = low ^ high;
    }
}

/* The schoolbook method, one vector of the product at a time. Its digits are lanes, and a product
 * of two lanes takes three multiplications, as in Karatsuba's method. */
static void multiply(uint64_t *out, const uint64_t *a, size_t a_words, const uint64_t *b,
                     size_t b_words) {
    factor x, y;
    lay_out(&x, a, a_words);
    lay_out(&y, b, b_words);
    vec_wide last_high = {0}, last_middle = {0};
    for (size_t at = 0, words = a_words + b_words; at < words; at += LO_WIDE_WORDS) {
        vec_wide low = {0}, middle = {0}, high = {0};
        size_t first = at < a_words ? 0 : (at - a_words + 2) & ~(size_t)1;
        for (size_t j = first; j < lo_min(b_words, at + LO_WIDE_WORDS); j += 2) {
            size_t in_x = LO_WIDE_WORDS + at - j, in_y = LO_WIDE_WORDS + j;
            vec_wide u = wide_load(x.words + in_x), v = wide_load_lane(y.words + in_y);
            low ^= WIDE_PRODUCT(u, v, 0);
            high ^= WIDE_PRODUCT(u, v, 1);
            middle ^= WIDE_PRODUCT(wide_load(x.sums + in_x), wide_load_lane(y.sums + in_y), 0);
        }
        middle ^= low ^ high ^ wide_shift_in(high, last_high);
        low ^= wide_shift_in(middle, last_middle);
        last_high = high;
        last_middle = middle;
        if (words - at >= LO_WIDE_WORDS)
            wide_store(out + at, low);
        else
            memcpy(out + at, &low, 8 * (words - at));
    }
}

/* row[0] a + row[1] b, as the products of the even words and those of the odd words. */
typedef struct combination {
    vec_wide even, odd;
} combination;

LO_INLINE combination combine(const uint64_t row[2], vec_wide a, vec_wide b) {
    vec_wide u = (vec_wide){0} + row[0], v = (vec_wide){0} + row[1];
    return (combination){WIDE_PRODUCT(u, a, 0) ^ WIDE_PRODUCT(v, b, 0),
                         WIDE_PRODUCT(u, a, 1) ^ WIDE_PRODUCT(v, b, 1)};
}

static void transform(uint64_t *a, uint64_t *b, size_t words, const lo_word_matrix *steps) {
    const lo_word_matrix matrix = *steps;
    vec_wide a_carry = {0}, b_carry = {0};
    for (size_t i = 0; i <= words; i += LO_WIDE_WORDS) {
        vec_wide x = wide_load(a + i), y = wide_load(b + i);
        combination first = combine(matrix.at[0], x, y), second = combine(matrix.at[1], x, y);
        wide_store(a + i, first.even ^ wide_shift_in(first.odd, a_carry));
        wide_store(b + i, second.even ^ wide_shift_in(second.odd, b_carry));
        a_carry = first.odd;
        b_carry = second.odd;
    }
}

LO_INLINE unsigned leading_zeros(uint64_t word) {
    return word ? (unsigned)__builtin_clzll(word) : 64;
}

/* Euclid's steps on one word, until a remainder has `limit` leading zeros, which is at most 32.
 * Both remainders are kept flush left, so that a step is an XOR, a count and a shift. The rest is
 * off that path, and has no branch to guess. A row of the matrix is two halves of one word. */
LO_INLINE lo_word_matrix word_steps(uint64_t older, uint64_t newer, unsigned limit) {
    uint64_t older_row = 1, newer_row = UINT64_C(1) << 32;
    uint64_t older_zeros = 0, newer_zeros = leading_zeros(newer);
    newer <<= newer_zeros & 63;
    while (newer_zeros < limit) {
        uint64_t sum = older ^ newer, fall = leading_zeros(sum);
        uint64_t swap = -(uint64_t)(newer_zeros > older_zeros);
        uint64_t rows = older_row ^ newer_row, high_zeros = lo_min(older_zeros, newer_zeros);
        older ^= sum & swap;
        older_row ^= rows & swap;
        older_zeros = lo_max(older_zeros, newer_zeros);
        newer = sum << (fall & 63);
        newer_row = rows ^ older_row ^ older_row << (older_zeros - high_zeros);
        newer_zeros = high_zeros + fall;
    }
    return (lo_word_matrix){
        {{(uint32_t)older_row, older_row >> 32}, {(uint32_t)newer_row, newer_row >> 32}}};
}

/* The 64 bits below bit `end`, with zeros where the polynomial has too few. */
LO_INLINE uint64_t word_below(const uint64_t *words, size_t end) {
    if (end >= 64)
        return lo_bits_get(words, end - 64, 64);
    return end ? words[0] << (64 - end) : 0;
}

/* Two runs of word_steps. Between them the top two words catch up with the first. */
static lo_word_matrix leading_steps(const uint64_t *a, const uint64_t *b, size_t bits,
                                    size_t stop) {
    size_t middle = bits - lo_min(bits, 64), room = bits - stop;
    uint64_t a_top = word_below(a, bits), b_top = word_below(b, bits);
    lo_word_matrix first = word_steps(a_top, b_top, lo_min(room, 32));

    vec_wide x = {word_below(a, middle), a_top}, y = {word_below(b, middle), b_top};
    combination older = combine(first.at[0], x, y), newer = combine(first.at[1], x, y);
    uint64_t older_top[2] = {older.even[0], older.even[1] ^ older.odd[0]};
    uint64_t newer_top[2] = {newer.even[0], newer.even[1] ^ newer.odd[0]};
    unsigned fall = leading_zeros(older_top[1]);
    lo_word_matrix second = word_steps(word_below(older_top, 128 - fall),
                                       word_below(newer_top, 128 - fall), lo_min(room - fall, 32));

    vec_wide upper = {first.at[0][0], first.at[0][1]}, lower = {first.at[1][0], first.at[1][1]};
    combination top = combine(second.at[0], upper, lower);
    combination bottom = combine(second.at[1], upper, lower);
    return (lo_word_matrix){{{top.even[0], top.odd[0]}, {bottom.even[0], bottom.odd[0]}}};
}

LO_DEFINE_KERNELS(lo_polynomial_kernels) = {multiply, leading_steps, transform, MULTIPLY_WORDS,
                                            EUCLID_WORDS};
