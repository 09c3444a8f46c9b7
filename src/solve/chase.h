/* Chasing lights down a classic board: each row of presses clears the row of lights above it. */
#pragma once

#include "base/job.h"
#include "puzzle/classic.h"

/* Two rows of presses, which with the lights fix all that follow. */
typedef struct lo_chase {
    lo_classic grid;
    uint64_t *above, *here;
    const uint64_t *dark; /* a row of no lights */
} lo_chase;

/* Both rows start empty. Free it with free(). */
lo_chase *lo_chase_new(const lo_classic *grid, lo_error *error);

/* Swaps the two rows, so that the chase runs the other way. */
static inline void lo_chase_turn(lo_chase *chase) {
    uint64_t *above = chase->above;
    chase->above = chase->here;
    chase->here = above;
}

/* Moves down that many rows of `lights`, from the top; or of a dark board, for NULL. */
bool lo_chase_run(lo_chase *chase, const lo_board *lights, size_t rows, lo_job *job);

/* The streamed board of the presses that follow from the start, which it takes over even if it
 * fails. They must clear all the `lights`; a pass that finds otherwise fails at the last row. */
lo_board *lo_chase_board(lo_chase *start, const lo_board *lights, lo_error *error);
