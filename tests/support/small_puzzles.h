/* Puzzles small enough to search outwards from the goal, with nothing of the solver's. */
#pragma once

#include "support/test.h"

enum { SMALL_CELLS = 16, NOT_SOLVABLE = 0xffff };

/* Boards are numbered as they read, in base `states`. */
typedef struct small_puzzle {
    lo_puzzle *puzzle;
    lo_solver *solver;
    lo_goal goal;
    unsigned states, cells;
    uint32_t boards;
    uint16_t *pars; /* of every board; NOT_SOLVABLE also where a missing cell is lit */
} small_puzzle;

/* Takes over the puzzle and the goal's pattern. */
small_puzzle search_small_puzzle(lo_puzzle *puzzle, lo_goal goal);

/* Any shape, states, pattern, wrap, missing cells, wiring and goal, with at most `boards` boards.
 */
small_puzzle random_small_puzzle(uint32_t boards, lo_random *random);
void free_small_puzzle(small_puzzle *small);

uint32_t number_of_board(const small_puzzle *small, const lo_board *board);
void cells_of_number(const small_puzzle *small, uint32_t number, uint8_t *cells);
