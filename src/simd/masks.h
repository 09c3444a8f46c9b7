/* Between the bytes of a block of text and masks that have a bit for each. */
#pragma once

#include "simd/text.h"
#include "simd/vector.h"

enum { BLOCK_VECTORS = LO_TEXT_BLOCK / LO_VECTOR_BYTES };

LO_INLINE uint64_t vec_equal_bytes(vec_u8 a, vec_u8 b) {
#if defined(LO_SET_AVX512)
    return _mm512_cmpeq_epi8_mask((__m512i)a, (__m512i)b);
#else
    return vec_top_bits((vec_u8)(a == b));
#endif
}

/* Byte i comes from `set` where bit i is 1, and otherwise from `clear`. */
LO_INLINE vec_u8 vec_choose_bytes(uint64_t mask, vec_u8 clear, vec_u8 set) {
#if defined(LO_SET_AVX512)
    return (vec_u8)_mm512_mask_blend_epi8(mask, (__m512i)clear, (__m512i)set);
#else
    const uint64_t ones = UINT64_C(0x0101010101010101);
#if defined(LO_SET_AVX2)
    vec_u64 spread = (vec_u64)_mm256_shuffle_epi8(_mm256_set1_epi32((int)mask),
                                                  (__m256i)(vec_u64){0, ones, 2 * ones, 3 * ones});
#elif defined(LO_SET_WASM)
    vec_u64 spread =
        (vec_u64)wasm_i8x16_swizzle(wasm_i32x4_splat((int)mask), (v128_t)(vec_u64){0, ones});
#else
    vec_u64 spread = {(mask & 0xff) * ones, (mask >> 8 & 0xff) * ones};
#endif
    vec_u8 is_clear = (vec_u8)((vec_u8)(spread & UINT64_C(0x8040201008040201)) == 0);
    return (clear & is_clear) | (set & ~is_clear);
#endif
}

/* The bits at the block's cells, closed up. */
LO_INLINE uint64_t gather_cell_bits(const lo_text_block *block, uint64_t bits) {
#ifdef __BMI2__
    return _pext_u64(bits, block->cells);
#else
    bits &= block->cells;
    for (unsigned step = 0; step < 6; step++) {
        uint64_t moving = bits & block->moves[step];
        bits = (bits ^ moving) | moving >> (1 << step);
    }
    return bits;
#endif
}

/* The low bits, spread out to the block's cells. */
LO_INLINE uint64_t spread_cell_bits(const lo_text_block *block, uint64_t bits) {
#ifdef __BMI2__
    return _pdep_u64(bits, block->cells);
#else
    for (unsigned step = 6; step--;)
        bits = (bits & ~block->moves[step]) | (bits << (1 << step) & block->moves[step]);
    return bits & block->cells;
#endif
}

/* The same two for bytes. The first may write, and the second read, a whole block of `cells`. */
LO_INLINE void gather_cell_bytes(const lo_text_block *block, const uint8_t *bytes, uint8_t *cells) {
#if defined(LO_SET_AVX512)
    _mm512_storeu_si512(cells, _mm512_maskz_compress_epi8(block->cells, _mm512_loadu_si512(bytes)));
#else
    for (uint64_t left = block->cells; left; left &= left - 1)
        *cells++ = bytes[lo_lowest_bit(left)];
#endif
}

LO_INLINE void add_cell_bytes(const lo_text_block *block, const uint8_t *cells, uint8_t *bytes) {
#if defined(LO_SET_AVX512)
    __m512i spread = _mm512_maskz_expand_epi8(block->cells, _mm512_loadu_si512(cells));
    _mm512_storeu_si512(bytes, _mm512_add_epi8(spread, _mm512_loadu_si512(bytes)));
#else
    for (uint64_t left = block->cells; left; left &= left - 1)
        bytes[lo_lowest_bit(left)] += *cells++;
#endif
}
