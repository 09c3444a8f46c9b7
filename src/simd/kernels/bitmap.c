#include "simd/bitmap.h"

#include "base/random.h"
#include "simd/vector.h"

LO_INLINE vec_u64 mirrored(vec_u64 v) {
#if defined(LO_SET_AVX512)
    const __m512i antidiagonal = _mm512_set1_epi64((long long)UINT64_C(0x8040201008040201));
    return (vec_u64)_mm512_gf2p8affine_epi64_epi8((__m512i)v, antidiagonal, 0);
#elif defined(LO_SET_NEON)
    return (vec_u64)vrbitq_u8((uint8x16_t)v);
#else
    vec_u16 x = (vec_u16)v;
    x = (x & 0x5555) << 1 | (x >> 1 & 0x5555);
    x = (x & 0x3333) << 2 | (x >> 2 & 0x3333);
    return (vec_u64)((x & 0x0f0f) << 4 | (x >> 4 & 0x0f0f));
#endif
}

static void mirror_bytes(void *out, const void *in, size_t words) {
    char *to = out;
    const char *from = in;
    size_t i = 0;
    for (; i + LO_VECTOR_WORDS <= words; i += LO_VECTOR_WORDS)
        vec_store(to + 8 * i, mirrored(vec_load(from + 8 * i)));
    for (; i < words; i++) {
        uint64_t word;
        memcpy(&word, from + 8 * i, 8);
        word = mirrored((vec_u64){word})[0];
        memcpy(to + 8 * i, &word, 8);
    }
}

/* Each lane adds up its values, each put through a bijection that depends on its place. */
static uint64_t checksum(uint64_t sum, const uint64_t *row, size_t words) {
    size_t i = 0;
    if (words >= 2 * LO_VECTOR_WORDS) {
        vec_u32 sums = {0}, odd = sums + 1;
        for (; i + LO_VECTOR_WORDS <= words; i += LO_VECTOR_WORDS) {
            vec_u32 x = (vec_u32)vec_load(row + i) ^ odd;
            odd += 0x9e3779b6;
            sums += (x ^ x >> 15) * odd;
        }
        for (unsigned lane = 0; lane < LO_VECTOR_WORDS; lane++)
            sum = lo_mix(sum + ((vec_u64)sums)[lane]);
    }
    for (; i < words; i++)
        sum = lo_mix(sum + row[i] + 1);
    return sum;
}

LO_DEFINE_KERNELS(lo_bitmap_kernels) = {mirror_bytes, checksum};
