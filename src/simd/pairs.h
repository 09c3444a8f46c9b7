/* Kernels that weigh the sum of each of a few rows of bits with each of many. */
#pragma once

#include "simd/dispatch.h"

#include <stddef.h>
#include <stdint.h>

enum {
    LO_PAIR_ROWS = 4,
    /* A tile holds its rows in groups of this many: first word 0 of each, then word 1, and so on.
     */
    LO_TILE_GROUP = 16
};

/* A linear map from words to rows: for each four bits of a word, the 16 rows that they can add. */
typedef struct lo_row_table {
    uint64_t *rows;
    size_t stride;
    unsigned nibbles;
} lo_row_table;

typedef struct lo_close_pair {
    uint16_t row, tile_row;
    uint32_t weight;
} lo_close_pair;

struct lo_pair_kernels {
    /* Writes `words` words of the row for `word`, from `offset` on: a whole number of cache lines.
     */
    void (*look_up)(uint64_t *out, const lo_row_table *table, uint64_t word, size_t offset,
                    size_t words);
    /* Lists the sums of one of LO_PAIR_ROWS rows, which are `stride` apart, and one of `count` in
     * the tile, that weigh less than that row's bound. Returns how many there are. `words` is even,
     * and each odd word of every row has been XORed with the word before. */
    size_t (*find_close)(lo_close_pair *pairs, const uint64_t *rows, size_t stride,
                         const uint64_t *bounds, const uint64_t *tile, size_t count, size_t words);
};

LO_DECLARE_KERNELS(lo_pair_kernels);
