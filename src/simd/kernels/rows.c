#include "simd/rows.h"

#include "simd/vector.h"

static void xor_words(uint64_t *out, const uint64_t *a, const uint64_t *b, size_t words) {
    size_t i = 0;
    for (; i + LO_VECTOR_WORDS <= words; i += LO_VECTOR_WORDS)
        vec_store(out + i, vec_load(a + i) ^ vec_load(b + i));
    for (; i < words; i++)
        out[i] = a[i] ^ b[i];
}

static uint64_t count_bits(const uint64_t *row, size_t words) {
    vec_u64 counts = {0};
    size_t i = 0;
    for (; i + LO_VECTOR_WORDS <= words; i += LO_VECTOR_WORDS)
        counts += vec_word_popcounts(vec_load(row + i));
    uint64_t count = vec_sum(counts);
    for (; i < words; i++)
        count += lo_popcount(row[i]);
    return count;
}

static uint64_t sum_bytes(const uint64_t *row, size_t words) {
    vec_u64 sums = {0};
    size_t i = 0;
    for (; i + LO_VECTOR_WORDS <= words; i += LO_VECTOR_WORDS)
        sums += vec_byte_sums((vec_u8)vec_load(row + i));
    uint64_t sum = vec_sum(sums);
    for (size_t byte = 8 * i; byte < 8 * words; byte++)
        sum += ((const uint8_t *)row)[byte];
    return sum;
}

LO_DEFINE_KERNELS(lo_row_kernels) = {xor_words, count_bits, sum_bytes};
