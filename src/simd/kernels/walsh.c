/* Written once for all three widths of lane: `bytes` is a constant wherever these are inlined. */
#include "simd/walsh.h"

#include "simd/vector.h"

typedef int64_t vec_i64 __attribute__((vector_size(LO_VECTOR_BYTES)));

#define UNROLLED _Pragma("GCC unroll 16")
#define LANEWISE(a, operator, b)                                                                   \
    (bytes == 2   ? (vec_u64)((vec_i16)(a) operator(vec_i16)(b))                                   \
     : bytes == 4 ? (vec_u64)((vec_i32)(a) operator(vec_i32)(b))                                   \
                  : (vec_u64)((vec_i64)(a) operator(vec_i64)(b)))

LO_INLINE void butterflies(vec_u64 *v, unsigned levels, unsigned bytes) {
    UNROLLED for (unsigned level = 0; level < levels; level++) {
        UNROLLED for (unsigned i = 0; i < 1U << levels; i++) {
            if (i >> level & 1)
                continue;
            vec_u64 a = v[i], b = v[i | 1U << level];
            v[i] = LANEWISE(a, +, b);
            v[i | 1U << level] = LANEWISE(a, -, b);
        }
    }
}

/* Transforms `levels` bits of the index, from bit `low` up, in one pass through memory. */
LO_INLINE void pass(vec_u64 *slice, size_t length, unsigned low, unsigned levels, unsigned bytes) {
    size_t stride = (size_t)1 << low;
    for (vec_u64 *group = slice; group < slice + length; group += stride << levels)
        for (vec_u64 *at = group; at < group + stride; at++) {
            vec_u64 v[8];
            UNROLLED for (unsigned i = 0; i < 1U << levels; i++) v[i] = at[i * stride];
            butterflies(v, levels, bytes);
            UNROLLED for (unsigned i = 0; i < 1U << levels; i++) at[i * stride] = v[i];
        }
}

/* A term goes in as its own transform over the lanes, so no step ever crosses lanes. */
LO_INLINE void transform_slice(const lo_walsh *walsh, unsigned index, uint64_t first,
                               vec_u64 *slice, unsigned bytes) {
    const size_t length = (size_t)1 << walsh->vector_bits, lanes = LO_VECTOR_BYTES / bytes;
    const vec_u64 *signs = (const vec_u64 *)walsh->signs;
    const lo_walsh_term *end = walsh->terms + walsh->starts[index + 1];
    memset(slice, 0, length * sizeof *slice);
    for (const lo_walsh_term *term = walsh->terms + walsh->starts[index]; term < end; term++) {
        uint64_t column = term->column;
        vec_u64 sign = signs[column % lanes + lanes * (size_t)__builtin_parityll(column & first)];
        vec_u64 *at = slice + (column / lanes & (length - 1));
        *at = LANEWISE(*at, +, LANEWISE(sign ^ term->net, -, sign));
    }
    unsigned low = 0;
    for (; low + 3 <= walsh->vector_bits; low += 3)
        pass(slice, length, low, 3, bytes);
    for (; low < walsh->vector_bits; low++)
        pass(slice, length, low, 1, bytes);
}

/* The floor in every lane, or the nearest value that a lane can hold. */
LO_INLINE vec_u64 spread(int64_t floor, unsigned bytes) {
    int64_t most = (int64_t)lo_low_mask(8 * bytes - 1);
    floor = floor > most ? most : floor < -most ? -most : floor;
    uint64_t lane = lo_low_mask(8 * bytes);
    return (vec_u64){0} + ((uint64_t)floor & lane) * (UINT64_MAX / lane);
}

LO_INLINE vec_u64 larger(vec_u64 a, vec_u64 b, unsigned bytes) {
#if defined(LO_SET_AVX512)
    if (bytes == 2)
        return (vec_u64)_mm512_max_epi16((__m512i)a, (__m512i)b);
#elif defined(LO_SET_AVX2)
    if (bytes == 2)
        return (vec_u64)_mm256_max_epi16((__m256i)a, (__m256i)b);
#elif defined(__x86_64__)
    if (bytes == 2)
        return (vec_u64)_mm_max_epi16((__m128i)a, (__m128i)b);
#endif
    vec_u64 more = LANEWISE(a, >, b);
    return (a & more) | (b & ~more);
}

LO_INLINE void across_slices(vec_u64 *v, const vec_u64 *at, size_t stride, unsigned bytes) {
    UNROLLED for (unsigned i = 0; i < LO_SLICES; i++) v[i] = at[i * stride];
    butterflies(v, LO_SLICE_BITS, bytes);
}

LO_INLINE void visit_lanes(vec_u64 scores, uint64_t word, lo_walsh_visitor *visitor,
                           unsigned bytes) {
    uint64_t hits = vec_top_bits((vec_u8)LANEWISE(scores, >=, spread(visitor->floor, bytes)));
    for (hits &= UINT64_MAX / lo_low_mask(bytes); hits; hits &= hits - 1) {
        unsigned lane = lo_lowest_bit(hits) / bytes;
        int64_t score = bytes == 2   ? ((vec_i16)scores)[lane]
                        : bytes == 4 ? ((vec_i32)scores)[lane]
                                     : ((vec_i64)scores)[lane];
        if (score >= visitor->floor)
            visitor->visit(visitor, word + lane, score);
    }
}

/* The last pass stores nothing. It notes where some score is high enough, and those few places are
 * worked out again afterwards, which keeps calls out of the loop. */
LO_INLINE void score_block(const lo_walsh *walsh, uint64_t first, vec_u64 *table,
                           lo_walsh_visitor *visitor, unsigned bytes) {
    const size_t length = (size_t)1 << walsh->vector_bits, stride = length + LO_SLICE_GAP;
    for (unsigned i = 0; i < LO_SLICES; i++)
        transform_slice(walsh, i, first, table + i * stride, bytes);
    uint16_t places[1 << LO_MAX_VECTOR_BITS];
    size_t count = 0;
    vec_u64 floor = spread(visitor->floor, bytes);
    for (size_t at = 0; at < length; at++) {
        vec_u64 v[LO_SLICES];
        across_slices(v, table + at, stride, bytes);
        UNROLLED for (unsigned i = 1; i < LO_SLICES; i++) v[0] = larger(v[0], v[i], bytes);
        places[count] = (uint16_t)at;
        count += vec_any(LANEWISE(v[0], >=, floor));
    }
    for (size_t place = 0; place < count; place++) {
        vec_u64 v[LO_SLICES];
        across_slices(v, table + places[place], stride, bytes);
        for (unsigned i = 0; i < LO_SLICES; i++)
            if (vec_any(LANEWISE(v[i], >=, floor)))
                visit_lanes(v[i], first + ((i * length + places[place]) << walsh->lane_bits),
                            visitor, bytes);
    }
}

static void block(const lo_walsh *walsh, uint64_t first, void *table, lo_walsh_visitor *visitor) {
    if (walsh->lane_bytes == 2)
        score_block(walsh, first, table, visitor, 2);
    else if (walsh->lane_bytes == 4)
        score_block(walsh, first, table, visitor, 4);
    else
        score_block(walsh, first, table, visitor, 8);
}

LO_DEFINE_KERNELS(lo_walsh_kernels) = {LO_VECTOR_BYTES, block};
