#include "simd/pairs.h"

#include "simd/vector_lanes.h"

/* As many as the registers allow. */
enum { VECTORS = LO_VECTOR_BYTES == 64 ? 2 : 1, ACROSS = VECTORS * LO_VECTOR_WORDS };

static void look_up(uint64_t *out, const lo_row_table *table, uint64_t word, size_t offset,
                    size_t words) {
    const uint64_t *rows[16];
    const unsigned nibbles = table->nibbles;
    for (unsigned i = 0; i < nibbles; i++, word >>= 4)
        rows[i] = table->rows + (16 * i + word % 16) * table->stride + offset;
    for (size_t at = 0; at < words; at += LO_VECTOR_WORDS) {
        vec_u64 sum = {0};
        for (unsigned i = 0; i < nibbles; i++)
            sum ^= vec_load(rows[i] + at);
        vec_store(out + at, sum);
    }
}

/* The compiler does not find these single instructions by itself. */
LO_INLINE vec_u64 sum_of_three(vec_u64 a, vec_u64 b, vec_u64 c) {
#if defined(LO_SET_AVX512)
    return (vec_u64)_mm512_ternarylogic_epi64((__m512i)a, (__m512i)b, (__m512i)c, 0x96);
#else
    return a ^ b ^ c;
#endif
}

LO_INLINE vec_u64 carry(vec_u64 old, vec_u64 sum, vec_u64 first) {
#if defined(LO_SET_AVX512)
    return (vec_u64)_mm512_ternarylogic_epi64((__m512i)first, (__m512i)old, (__m512i)sum, 0xd4);
#else
    return first ^ ((first ^ old) & (old ^ sum));
#endif
}

/* Each lane weighs a pair of its own, so nothing is ever summed across lanes.
 *
 * Two words at a time go through a full adder, and only its carries are counted. Its new sum needs
 * just the XOR of the two, which is why the rows hold that in place of the second. Where the two
 * differ the carry is the old sum, and elsewhere it is either of them. */
LO_INLINE void weigh(vec_u64 weights[LO_PAIR_ROWS][VECTORS], const uint64_t *rows, size_t stride,
                     const uint64_t *lanes, size_t words) {
    vec_u64 sums[LO_PAIR_ROWS][VECTORS] = {0};
    for (size_t word = 0; word < words; word += 2, lanes += 2 * LO_TILE_GROUP) {
        UNROLLED for (unsigned row = 0; row < LO_PAIR_ROWS; row++) {
            UNROLLED for (unsigned i = 0; i < VECTORS; i++) {
                const uint64_t *across = lanes + i * LO_VECTOR_WORDS,
                               *down = rows + row * stride + word;
                vec_u64 old = sums[row][i], first = vec_load(across) ^ down[0];
                sums[row][i] =
                    sum_of_three(vec_load(across + LO_TILE_GROUP), old, (vec_u64){0} + down[1]);
                weights[row][i] += vec_word_popcounts(carry(old, sums[row][i], first));
            }
        }
    }
    UNROLLED for (unsigned row = 0; row < LO_PAIR_ROWS; row++) {
        UNROLLED for (unsigned i = 0; i < VECTORS; i++) weights[row][i] +=
            weights[row][i] + vec_word_popcounts(sums[row][i]);
    }
}

static size_t find_close(lo_close_pair *pairs, const uint64_t *rows, size_t stride,
                         const uint64_t *bounds, const uint64_t *tile, size_t count, size_t words) {
    size_t found = 0;
    for (size_t first = 0; first < count; first += ACROSS) {
        vec_u64 weights[LO_PAIR_ROWS][VECTORS] = {0}, below = {0};
        size_t lane = first % LO_TILE_GROUP;
        weigh(weights, rows, stride, tile + (first - lane) * words + lane, words);
        UNROLLED for (unsigned row = 0; row < LO_PAIR_ROWS; row++) {
            UNROLLED for (unsigned i = 0; i < VECTORS; i++) below |= weights[row][i] - bounds[row];
        }
        if (!vec_any(below >> 63))
            continue;
        UNROLLED for (unsigned row = 0; row < LO_PAIR_ROWS; row++) {
            UNROLLED for (unsigned i = 0; i < VECTORS; i++) {
                vec_u64 weight = weights[row][i];
                uint64_t hits =
                    vec_top_bits((vec_u8)(weight - bounds[row])) & UINT64_C(0x8080808080808080);
                for (; hits; hits &= hits - 1) {
                    lane = lo_lowest_bit(hits) / 8;
                    size_t at = first + i * LO_VECTOR_WORDS + lane;
                    pairs[found] =
                        (lo_close_pair){(uint16_t)row, (uint16_t)at, (uint32_t)weight[lane]};
                    found += at < count;
                }
            }
        }
    }
    return found;
}

LO_DEFINE_KERNELS(lo_pair_kernels) = {look_up, find_close};
