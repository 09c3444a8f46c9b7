#include "simd/pairs.h"

#include "simd/vector_lanes.h"

enum { VECTORS = 2, ACROSS = VECTORS * LO_VECTOR_WORDS };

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

/* Each lane weighs a pair of its own, so nothing is ever summed across lanes. */
LO_INLINE void weigh(vec_u64 weights[LO_PAIR_ROWS][VECTORS], const uint64_t *rows, size_t stride,
                     const uint64_t *lanes, size_t words) {
    for (size_t word = 0; word < words; word++, lanes += LO_TILE_GROUP) {
        UNROLLED for (unsigned row = 0; row < LO_PAIR_ROWS; row++) {
            UNROLLED for (unsigned i = 0; i < VECTORS; i++) weights[row][i] += vec_word_popcounts(
                vec_load(lanes + i * LO_VECTOR_WORDS) ^ rows[row * stride + word]);
        }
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
