/* The classic puzzle as rows of bits: a rectangle, a cylinder or a torus. */
#pragma once

#include "puzzle/puzzle.h"
#include "simd/chase.h"

typedef struct lo_classic {
    size_t rows, columns, words;
    bool rows_wrap;    /* the two ends of each row meet */
    bool columns_wrap; /* the last row touches the first */
    const struct lo_chase_kernels *kernels;
} lo_classic;

/* A light that is reached twice changes once, so wrapping a side shorter than 3 does nothing. */
static inline lo_classic lo_classic_of(const lo_puzzle *classic) {
    size_t rows = classic->light_shape.side[0], columns = classic->light_shape.side[1];
    lo_wrap wrap = classic->rules.wrap;
    return (lo_classic){
        .rows = rows,
        .columns = columns,
        .words = lo_words(columns),
        .rows_wrap = columns >= 3 && (wrap == LO_WRAP_ROWS || wrap == LO_WRAP_ALL),
        .columns_wrap = rows >= 3 && (wrap == LO_WRAP_COLUMNS || wrap == LO_WRAP_ALL),
        .kernels = lo_chase_kernels(),
    };
}

/* XORs into `sum` both `lights` and what the `presses` do to their own row. */
static inline void lo_classic_step(const lo_classic *grid, uint64_t *sum, const uint64_t *presses,
                                   const uint64_t *lights) {
    grid->kernels->step(sum, presses, lights, grid->words);
    sum[grid->words - 1] &= lo_last_mask(grid->columns);
    if (grid->rows_wrap) {
        size_t last = grid->columns - 1;
        lo_bits_xor(sum, 0, lo_bit(presses, last), 1);
        lo_bits_xor(sum, last, lo_bit(presses, 0), 1);
    }
}
