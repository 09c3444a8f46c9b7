/* Arithmetic modulo a number up to 256, in 16-bit lanes, for the files in kernels/. */
#pragma once

#include "simd/vector.h"

/* The high halves of the products. */
LO_INLINE vec_u16 vec_high_products(vec_u16 a, vec_u16 b) {
#if defined(LO_SET_AVX512)
    return (vec_u16)_mm512_mulhi_epu16((__m512i)a, (__m512i)b);
#elif defined(LO_SET_AVX2)
    return (vec_u16)_mm256_mulhi_epu16((__m256i)a, (__m256i)b);
#elif defined(__x86_64__)
    return (vec_u16)_mm_mulhi_epu16((__m128i)a, (__m128i)b);
#else
    vec_u32 even = ((vec_u32)a & 0xffff) * ((vec_u32)b & 0xffff);
    vec_u32 odd = ((vec_u32)a >> 16) * ((vec_u32)b >> 16);
    return (vec_u16)(even >> 16 | (odd & 0xffff0000));
#endif
}

typedef struct vec_modulus {
    vec_u16 value, reciprocal;
    unsigned room; /* the products of two residues that can be added to a residue in one lane */
} vec_modulus;

LO_INLINE vec_modulus vec_modulus_of(unsigned modulus) {
    unsigned top = modulus - 1;
    bool overflow_is_harmless = (modulus & top) == 0; /* the modulus divides 2^16 */
    return (vec_modulus){(vec_u16){0} + (uint16_t)modulus,
                         (vec_u16){0} + (uint16_t)(65536 / modulus),
                         overflow_is_harmless ? UINT16_MAX : (UINT16_MAX - top) / (top * top)};
}

/* For lanes below twice the modulus. */
LO_INLINE vec_u16 vec_reduce_once(vec_u16 v, const vec_modulus *modulus) {
    vec_u16 less = v - modulus->value;
#if defined(LO_SET_AVX512)
    return (vec_u16)_mm512_min_epu16((__m512i)v, (__m512i)less);
#elif defined(LO_SET_AVX2)
    return (vec_u16)_mm256_min_epu16((__m256i)v, (__m256i)less);
#else
    return less + ((vec_u16)((vec_i16)less >> 15) & modulus->value);
#endif
}

/* Barrett's method: the estimate of the quotient is at most one too small. */
LO_INLINE vec_u16 vec_reduce(vec_u16 v, const vec_modulus *modulus) {
    return vec_reduce_once(v - vec_high_products(v, modulus->reciprocal) * modulus->value, modulus);
}

/* A vector of bytes with room to grow: its even bytes and its odd ones, each in 16 bits. */
typedef struct vec_wide {
    vec_u16 even, odd;
} vec_wide;

LO_INLINE vec_wide vec_widen(const void *bytes) {
    vec_u16 pairs = (vec_u16)vec_load(bytes);
    return (vec_wide){pairs & 0xff, pairs >> 8};
}

LO_INLINE vec_u64 vec_narrow(vec_wide v) {
    return (vec_u64)(v.even | v.odd << 8);
}

LO_INLINE vec_wide vec_add_multiple(vec_wide sum, vec_wide term, uint16_t factor) {
    return (vec_wide){sum.even + term.even * factor, sum.odd + term.odd * factor};
}

LO_INLINE vec_wide vec_reduce_wide(vec_wide v, const vec_modulus *modulus) {
    return (vec_wide){vec_reduce(v.even, modulus), vec_reduce(v.odd, modulus)};
}

/* Subtracts residues from those in memory. */
LO_INLINE void vec_subtract_from(void *bytes, vec_wide residues, unsigned modulus) {
    vec_u8 a = (vec_u8)vec_load(bytes), b = (vec_u8)vec_narrow(residues);
    vec_store(bytes, (vec_u64)(a - b + ((vec_u8)(a < b) & (uint8_t)modulus)));
}
