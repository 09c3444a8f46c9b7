/* Pressing in bulk, on packed boards. Any linear map can be written as a puzzle, so this also turns
 * coordinates into boards, and boards into their mirror images. */
#pragma once

#include "puzzle/puzzle.h"

typedef struct lo_presser {
    lo_puzzle *puzzle;
    size_t press_words, board_words;
    /* What each value of each byte of the presses adds. NULL where that would be too large. */
    uint64_t *table;
    size_t bytes;
    unsigned values;
} lo_presser;

/* A NULL puzzle is a failure that has already set the error. Cleared even on failure. */
bool lo_presser_init(lo_presser *presser, const lo_puzzle *puzzle, lo_error *error);
void lo_presser_clear(lo_presser *presser);

/* What each of `count` sets of presses adds to the lights. */
bool lo_presser_run(const lo_presser *presser, const uint64_t *presses, size_t count,
                    uint64_t *boards, lo_error *error);
