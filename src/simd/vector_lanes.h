/* Signed arithmetic on lanes of 1, 2, 4 or 8 bytes, where `bytes` is a constant. */
#pragma once

#include "simd/vector.h"

typedef int8_t vec_i8 __attribute__((vector_size(LO_VECTOR_BYTES)));
typedef int64_t vec_i64 __attribute__((vector_size(LO_VECTOR_BYTES)));

/* For loops over a few vectors, which then stay in registers. */
#define UNROLLED _Pragma("GCC unroll 16")

#define LANEWISE(a, operator, b, bytes)                                                            \
    ((bytes) == 1   ? (vec_u64)((vec_i8)(a) operator(vec_i8)(b))                                   \
     : (bytes) == 2 ? (vec_u64)((vec_i16)(a) operator(vec_i16)(b))                                 \
     : (bytes) == 4 ? (vec_u64)((vec_i32)(a) operator(vec_i32)(b))                                 \
                    : (vec_u64)((vec_i64)(a) operator(vec_i64)(b)))

#if defined(LO_SET_AVX512)
#define X86(name, a, b) (vec_u64) _mm512_##name((__m512i)(a), (__m512i)(b))
#elif defined(LO_SET_AVX2)
#define X86(name, a, b) (vec_u64) _mm256_##name((__m256i)(a), (__m256i)(b))
#elif defined(__x86_64__)
#define X86(name, a, b) (vec_u64) _mm_##name((__m128i)(a), (__m128i)(b))
#endif

/* a + b or a - b. Single bytes stop at the end of their range, and wider lanes must not reach it.
 */
LO_INLINE vec_u64 vec_add_or_subtract(vec_u64 a, vec_u64 b, bool subtract, unsigned bytes) {
    if (bytes > 1)
        return subtract ? LANEWISE(a, -, b, bytes) : LANEWISE(a, +, b, bytes);
#if defined(X86)
    return subtract ? X86(subs_epi8, a, b) : X86(adds_epi8, a, b);
#elif defined(LO_SET_NEON)
    return (vec_u64)(subtract ? vqsubq_s8((int8x16_t)a, (int8x16_t)b)
                              : vqaddq_s8((int8x16_t)a, (int8x16_t)b));
#elif defined(LO_SET_WASM)
    return (vec_u64)(subtract ? wasm_i8x16_sub_sat((v128_t)a, (v128_t)b)
                              : wasm_i8x16_add_sat((v128_t)a, (v128_t)b));
#else
    vec_u64 wrapped = (vec_u64)(subtract ? (vec_u8)a - (vec_u8)b : (vec_u8)a + (vec_u8)b);
    vec_u64 overflowed = (vec_u64)((vec_i8)((a ^ wrapped) & (subtract ? a ^ b : ~(a ^ b))) < 0);
    return (wrapped & ~overflowed) | ((vec_u64)(((vec_i8)a < 0) ^ INT8_MAX) & overflowed);
#endif
}

LO_INLINE vec_u64 vec_larger(vec_u64 a, vec_u64 b, unsigned bytes) {
#if defined(X86)
    if (bytes == 2)
        return X86(max_epi16, a, b);
#endif
#if defined(LO_SET_AVX2) || defined(LO_SET_AVX512)
    if (bytes == 1)
        return X86(max_epi8, a, b);
#endif
    vec_u64 more = LANEWISE(a, >, b, bytes);
    return (a & more) | (b & ~more);
}

/* The even or the odd bytes, as lanes of two. */
LO_INLINE vec_u64 vec_widen(vec_u64 v, bool odd) {
#if defined(LO_SET_AVX2) || defined(LO_SET_AVX512)
    if (!odd)
        return X86(maddubs_epi16, (vec_u16){0} + 1, v);
#endif
    return (vec_u64)((vec_i16)(odd ? (vec_u16)v : (vec_u16)v << 8) >> 8);
}

/* The value in every lane, or the nearest that a lane can hold. */
LO_INLINE vec_u64 vec_spread(int64_t value, unsigned bytes) {
    int64_t most = (int64_t)lo_low_mask(8 * bytes - 1);
    value = value > most ? most : value < -most ? -most : value;
    uint64_t lane = lo_low_mask(8 * bytes);
    return (vec_u64){0} + ((uint64_t)value & lane) * (UINT64_MAX / lane);
}
