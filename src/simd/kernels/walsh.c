/* Written once for every width of lane: `bytes` is a constant wherever these are inlined. */
#include "simd/walsh.h"

#include "simd/vector_lanes.h"

LO_INLINE void butterflies(vec_u64 *v, unsigned levels, unsigned bytes) {
    UNROLLED for (unsigned level = 0; level < levels; level++) {
        UNROLLED for (unsigned i = 0; i < 1U << levels; i++) {
            if (i >> level & 1)
                continue;
            vec_u64 a = v[i], b = v[i | 1U << level];
            v[i] = vec_add_or_subtract(a, b, false, bytes);
            v[i | 1U << level] = vec_add_or_subtract(a, b, true, bytes);
        }
    }
}

/* Transforms `levels` bits of the index, from bit `low` up, in one pass through memory. If
 * `watched`, it returns whether any byte is at an end of its range: taking 1 off turns just those
 * two values into the two highest. */
LO_INLINE bool pass(vec_u64 *slice, size_t length, unsigned low, unsigned levels, bool watched,
                    unsigned bytes) {
    size_t stride = (size_t)1 << low;
    vec_u64 highest = {0};
    for (vec_u64 *group = slice; group < slice + length; group += stride << levels)
        for (vec_u64 *at = group; at < group + stride; at++) {
            vec_u64 v[8];
            UNROLLED for (unsigned i = 0; i < 1U << levels; i++) v[i] = at[i * stride];
            butterflies(v, levels, bytes);
            UNROLLED for (unsigned i = 0; i < 1U << levels; i++) at[i * stride] = v[i];
            if (!watched)
                continue;
            UNROLLED for (unsigned i = 0; i < 1U << levels; i++) v[i] = (vec_u64)((vec_u8)v[i] - 1);
            UNROLLED for (unsigned i = 1; i < 1U << levels; i++) v[0] = vec_larger(v[0], v[i], 1);
            highest = vec_larger(highest, v[0], 1);
        }
    return watched && vec_any((vec_u64)((vec_i8)highest >= INT8_MAX - 1));
}

/* A term goes in as its own transform over the lanes, so no step ever crosses lanes.
 *
 * False if single bytes overflowed. A sum or a difference with a byte that is at an end of its
 * range is at an end too, so one look after the last step finds any overflow. */
LO_INLINE bool transform_slice(const lo_walsh *walsh, unsigned index, uint64_t first,
                               vec_u64 *slice, unsigned bytes) {
    const unsigned bits = bytes == 1 ? LO_MAX_VECTOR_BITS : walsh->vector_bits;
    const size_t length = (size_t)1 << bits, lanes = LO_VECTOR_BYTES / bytes;
    const vec_u64 *signs = (const vec_u64 *)walsh->signs;
    const lo_walsh_term *end = walsh->terms + walsh->starts[index + 1];
    memset(slice, 0, length * sizeof *slice);
    for (const lo_walsh_term *term = walsh->terms + walsh->starts[index]; term < end; term++) {
        uint64_t column = term->column;
        vec_u64 sign = signs[column % lanes + lanes * (size_t)__builtin_parityll(column & first)];
        vec_u64 *at = slice + (column / lanes & (length - 1));
        *at = LANEWISE(*at, +, LANEWISE(sign ^ term->net, -, sign, bytes), bytes);
    }
    unsigned low = 0;
    for (; low < bits % 3; low++)
        pass(slice, length, low, 1, false, bytes);
    for (; low + 3 < bits; low += 3)
        pass(slice, length, low, 3, false, bytes);
    return low == bits || !pass(slice, length, low, 3, bytes == 1, bytes);
}

/* Single bytes are widened for this last step, first the even ones and then the odd. */
LO_INLINE void across_slices(vec_u64 *v, const vec_u64 *at, size_t stride, bool odd,
                             unsigned bytes) {
    UNROLLED for (unsigned i = 0; i < LO_SLICES; i++) v[i] =
        bytes == 1 ? vec_widen(at[i * stride], odd) : at[i * stride];
    butterflies(v, LO_SLICE_BITS, bytes == 1 ? 2 : bytes);
}

/* The words of the lanes are `step` apart. */
LO_INLINE void visit_lanes(vec_u64 scores, vec_u64 floor, uint64_t word, unsigned step,
                           lo_walsh_visitor *visitor, unsigned bytes) {
    uint64_t hits = vec_top_bits((vec_u8)LANEWISE(scores, >=, floor, bytes));
    for (hits &= UINT64_MAX / lo_low_mask(bytes); hits; hits &= hits - 1) {
        unsigned lane = lo_lowest_bit(hits) / bytes;
        int64_t score = bytes == 2   ? ((vec_i16)scores)[lane]
                        : bytes == 4 ? ((vec_i32)scores)[lane]
                                     : ((vec_i64)scores)[lane];
        if (score >= visitor->floor)
            visitor->visit(visitor, word + lane * step, score);
    }
}

/* The last pass stores nothing. It notes where some score is high enough, and those few places are
 * worked out again afterwards, which keeps calls out of the loop. */
LO_INLINE bool score_block(const lo_walsh *walsh, uint64_t first, vec_u64 *table,
                           lo_walsh_visitor *visitor, unsigned bytes) {
    const size_t length = (size_t)1 << (bytes == 1 ? LO_MAX_VECTOR_BITS : walsh->vector_bits),
                 stride = length + LO_SLICE_GAP;
    const unsigned halves = bytes == 1 ? 2 : 1, wide = bytes * halves;
    for (unsigned i = 0; i < LO_SLICES; i++)
        if (!transform_slice(walsh, i, first, table + i * stride, bytes))
            return false;
    uint16_t places[2 << LO_MAX_VECTOR_BITS];
    size_t count = 0;
    vec_u64 floor = vec_spread(visitor->floor, wide);
    for (size_t at = 0; at < length; at++) {
        UNROLLED for (unsigned half = 0; half < halves; half++) {
            vec_u64 v[LO_SLICES];
            across_slices(v, table + at, stride, half, bytes);
            UNROLLED for (unsigned gap = LO_SLICES / 2; gap; gap /= 2) {
                UNROLLED for (unsigned i = 0; i < gap; i++) v[i] =
                    vec_larger(v[i], v[i + gap], wide);
            }
            places[count] = (uint16_t)(2 * at + half);
            count += vec_any(LANEWISE(v[0], >=, floor, wide));
        }
    }
    for (size_t place = 0; place < count; place++) {
        size_t at = places[place] / 2, half = places[place] % 2;
        vec_u64 v[LO_SLICES];
        across_slices(v, table + at, stride, half, bytes);
        unsigned high = 0;
        UNROLLED for (unsigned i = 0; i < LO_SLICES; i++) high |=
            (unsigned)vec_any(LANEWISE(v[i], >=, floor, wide)) << i;
        for (; high; high &= high - 1) {
            unsigned i = lo_lowest_bit(high);
            visit_lanes(v[i], floor, first + ((i * length + at) << walsh->lane_bits) + half, halves,
                        visitor, wide);
        }
    }
    return true;
}

static bool block(const lo_walsh *walsh, uint64_t first, void *table, lo_walsh_visitor *visitor) {
    switch (walsh->lane_bytes) {
    case 1:
        return score_block(walsh, first, table, visitor, 1);
    case 2:
        return score_block(walsh, first, table, visitor, 2);
    case 4:
        return score_block(walsh, first, table, visitor, 4);
    default:
        return score_block(walsh, first, table, visitor, 8);
    }
}

LO_DEFINE_KERNELS(lo_walsh_kernels) = {LO_VECTOR_BYTES, block};
