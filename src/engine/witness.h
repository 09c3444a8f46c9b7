/* One witness against every uniform goal, from one against each. */
#pragma once

#include "puzzle/puzzle.h"

/* Start with {.board = ...}. */
typedef struct lo_uniform_witness {
    const lo_board *board;
    lo_board *found; /* set once a witness rules out every state */
    lo_board *partial;
    unsigned weight, sum; /* of `partial`: all its weights, and the board's lights under them */
} lo_uniform_witness;

/* After a witness for every state has been added, `found` is set. */
bool lo_uniform_witness_add(lo_uniform_witness *all, const lo_board *witness, lo_error *error);
void lo_uniform_witness_clear(lo_uniform_witness *all);
