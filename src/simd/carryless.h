/* Carry-less multiplication, for the files in kernels/. Its vectors are as wide as the multiplier,
 * which under AVX2 is half of the registers. Each pair of words is a lane, and holds one product.
 */
#pragma once

#include "simd/vector.h"

#if defined(LO_SET_AVX512)
enum { LO_WIDE_WORDS = 8 };
#else
enum { LO_WIDE_WORDS = 2 };
#endif

typedef uint64_t vec_wide __attribute__((vector_size(8 * LO_WIDE_WORDS)));

LO_INLINE vec_wide wide_load(const uint64_t *from) {
    vec_wide v;
    memcpy(&v, from, sizeof v);
    return v;
}

LO_INLINE void wide_store(uint64_t *to, vec_wide v) {
    memcpy(to, &v, sizeof v);
}

/* The same two words in every lane. */
LO_INLINE vec_wide wide_load_lane(const uint64_t *from) {
#if defined(LO_SET_AVX512)
    return (vec_wide)_mm512_broadcast_i32x4(_mm_loadu_si128((const __m128i *)from));
#else
    return wide_load(from);
#endif
}

/* Moves each word up one place. The top word of `before` comes in at the bottom. */
LO_INLINE vec_wide wide_shift_in(vec_wide v, vec_wide before) {
#if defined(LO_SET_AVX512)
    return __builtin_shufflevector(before, v, 7, 8, 9, 10, 11, 12, 13, 14);
#else
    return __builtin_shufflevector(before, v, 1, 2);
#endif
}

/* In each lane, the product of the low words (half 0) or of the high words (half 1). */
#if defined(LO_SET_AVX512)
#define WIDE_PRODUCT(a, b, half)                                                                   \
    ((vec_wide)_mm512_clmulepi64_epi128((__m512i)(a), (__m512i)(b), 0x11 * (half)))
#elif defined(LO_SET_AVX2)
#define WIDE_PRODUCT(a, b, half)                                                                   \
    ((vec_wide)_mm_clmulepi64_si128((__m128i)(a), (__m128i)(b), 0x11 * (half)))
#elif defined(LO_SET_NEON)
#define WIDE_PRODUCT(a, b, half) ((vec_wide)vreinterpretq_u64_p128(vmull_p64((a)[half], (b)[half])))
#else
#define WIDE_PRODUCT(a, b, half) plain_product((a)[half], (b)[half])

/* An integer product is carry-less if the bits of its factors are four apart: at most eight of them
 * meet in one place, so that no carry reaches the next. */
static inline uint64_t half_word_product(uint32_t a, uint32_t b) {
    const uint64_t spaced = UINT64_C(0x1111111111111111);
    uint64_t product = 0;
    for (unsigned place = 0; place < 4; place++) {
        uint64_t sum = 0;
        for (unsigned i = 0; i < 4; i++)
            sum ^= (a & spaced << i) * (b & spaced << (place - i) % 4);
        product |= sum & spaced << place;
    }
    return product;
}

static inline vec_wide plain_product(uint64_t a, uint64_t b) {
    uint64_t low = half_word_product((uint32_t)a, (uint32_t)b);
    uint64_t high = half_word_product(a >> 32, b >> 32);
    uint64_t middle = half_word_product((uint32_t)(a ^ a >> 32), (uint32_t)(b ^ b >> 32));
    middle ^= low ^ high;
    return (vec_wide){low ^ middle << 32, high ^ middle >> 32};
}
#endif
