/* One step of blocked elimination: the row operations that clear LO_DEPTH adjacent columns.
 *
 * The pivot rows are swapped to the top of the rows that are left. They are mixed so that each has
 * `scale` in its own pivot column and 0 in the others, and then subtracted from the rows below. */
#pragma once

#include "algebra/matrix.h"

typedef struct lo_panel {
    size_t first_row, first_column;
    unsigned scale; /* a power of the prime, which divides every entry from first_row down */
    unsigned pivots;
    uint32_t found_in[LO_DEPTH]; /* the row that each pivot came from, counted from first_row */
    uint8_t column[LO_DEPTH];    /* of each pivot, counted from first_column */
    /* For each row from first_row down, how much of each pivot row it loses. A pivot row goes by
     * its column here, and itself starts from zero. */
    uint64_t *multipliers;
} lo_panel;

/* The words of multipliers for one row. */
static inline size_t lo_multiplier_words(unsigned modulus) {
    return modulus == 2 ? 1 : LO_LINE_WORDS;
}

/* Fills in a panel whose place and scale are set, and whose multipliers have room. */
void lo_panel_find_pivots(lo_panel *panel, const lo_matrix *matrix);

/* Carries out the row operations in one strip, and leaves the pivot rows divided by the scale. */
void lo_panel_apply(const lo_panel *panel, const lo_matrix *matrix, size_t strip);

/* Turns weights on the rows after the operations into weights on the rows before them that give
 * the same sum. */
void lo_panel_pull_back(const lo_panel *panel, const lo_matrix *matrix, uint8_t *weights);
