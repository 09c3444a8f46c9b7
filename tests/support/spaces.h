/* Spaces of solutions, and a naive search of them that shares no code with the library's. */
#pragma once

#include "support/test.h"

#include "minimize/search.h"

/* The lightest solution, and among those the least as a string. `cells` is to be freed. */
typedef struct lightest {
    uint8_t *cells;
    int64_t weight;
} lightest;

/* Tries every coefficient below the radix of each generator. */
lightest naive_lightest(const lo_space *space);

/* About one cell in `rarity` is not 0. The generators need not be independent. */
lo_space random_space(unsigned states, size_t cells, size_t count, unsigned rarity,
                      lo_random *random);

/* The solutions of the board that those presses turn off. */
lo_space space_of(const lo_solver *solver, const lo_board *presses);

void give_pivots(lo_space *space);

/* Checks a search that ran to its end, whatever its ceiling and its rule for ties. */
void check_search(const lo_search *search, const lightest *expected);

typedef struct game {
    lo_puzzle *puzzle;
    lo_solver *solver;
    lo_board *presses, *board;
} game;

/* Takes over the puzzle. The board is scrambled by so many presses, or by uniformly random ones if
 * that is 0. */
game game_of(lo_puzzle *puzzle, unsigned scramble, lo_random *random);
void free_game(game *played);

/* Checks that any presses in the answer turn the board off, and are counted rightly. */
lo_answer solve_game(const game *played, lo_options options);
