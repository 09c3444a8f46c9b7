/* The echelon form of a matrix modulo a prime power, with the row operations that led to it.
 *
 * Pivots are taken in order of their power of the prime: all the units first, then the entries that
 * the prime divides once, and so on. Each pivot then divides its whole row and all the rows below,
 * so the form is as good as a diagonal one: it decides solvability, and counts solutions.
 * A row is stored divided by its pivot, which is the scale of its panel. */
#pragma once

#include "algebra/panel.h"
#include "base/job.h"

typedef struct lo_echelon {
    lo_matrix matrix;
    size_t rank; /* the rows that are not zero */
    lo_panel *panels;
    size_t panel_count, panel_capacity;
} lo_echelon;

/* Eliminates the matrix of an otherwise zeroed form, which must be cleared even on failure. */
bool lo_echelon_reduce(lo_echelon *echelon, lo_job *job);
void lo_echelon_clear(lo_echelon *echelon);

/* For each row of the form, how many of its multiples, counting 0, are the zero row. */
void lo_echelon_row_radices(const lo_echelon *echelon, uint16_t *radices);

/* Subtracts multiples of the stored rows until `vector` is 0 at every pivot, and writes those
 * multiples as a weight for each row. Both results are linear in the vector. */
void lo_echelon_divide(const lo_echelon *echelon, lo_line *vector, uint8_t *weights);

/* Finds weights on the rows of the form whose sum is `vector`. Where there are none, it returns
 * false and leaves a certificate in `vector`: its product is 0 with every row, and is not 0 with
 * the vector that was given. */
bool lo_echelon_express(const lo_echelon *echelon, lo_line *vector, uint8_t *weights);

/* Turns weights on the rows of the form into weights on the original rows with the same sum. */
void lo_echelon_pull_back(const lo_echelon *echelon, uint8_t *weights);
