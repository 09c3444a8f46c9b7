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

/* Checks that the presses turn the board off, and that they are counted rightly. */
void check_answer(const lo_puzzle *puzzle, const lo_board *board, const lo_answer *answer);
