#include "support/small_puzzles.h"

#include "puzzle/puzzle.h"
#include "support/wirings.h"

#include <stdlib.h>
#include <string.h>

static uint32_t number_of_cells(const small_puzzle *small, const uint8_t *cells) {
    uint32_t number = 0;
    for (unsigned cell = 0; cell < small->cells; cell++)
        number = number * small->states + cells[cell];
    return number;
}

uint32_t number_of_board(const small_puzzle *small, const lo_board *board) {
    uint8_t cells[SMALL_CELLS];
    OK(lo_board_to_cells(board, cells, &test_error));
    return number_of_cells(small, cells);
}

void cells_of_number(const small_puzzle *small, uint32_t number, uint8_t *cells) {
    for (unsigned cell = small->cells; cell--; number /= small->states)
        cells[cell] = (uint8_t)(number % small->states);
}

static uint32_t goal_number(const small_puzzle *small, unsigned state) {
    uint8_t cells[SMALL_CELLS];
    memset(cells, (int)(small->goal.uniform ? state : small->goal.state), sizeof cells);
    if (small->goal.pattern)
        OK(lo_board_to_cells(small->goal.pattern, cells, &test_error));
    for (unsigned cell = 0; cell < small->cells; cell++)
        cells[cell] *= lo_puzzle_has_light(small->puzzle, cell);
    return number_of_cells(small, cells);
}

static uint32_t before_press(const small_puzzle *small, const uint8_t *after, uint64_t button) {
    uint8_t cells[SMALL_CELLS];
    lo_effect effects[4 * SMALL_CELLS];
    memcpy(cells, after, sizeof cells);
    for (size_t i = lo_puzzle_effects(small->puzzle, button, effects); i--;)
        cells[effects[i].light] =
            (uint8_t)((cells[effects[i].light] + small->states - effects[i].step) % small->states);
    return number_of_cells(small, cells);
}

static void reach(const small_puzzle *small, uint32_t board, unsigned par, uint32_t **end) {
    if (small->pars[board] == NOT_SOLVABLE) {
        small->pars[board] = (uint16_t)par;
        *(*end)++ = board;
    }
}

small_puzzle search_small_puzzle(lo_puzzle *puzzle, lo_goal goal) {
    OK(puzzle);
    small_puzzle small = {puzzle,
                          lo_solver_new(puzzle, NULL, &test_error),
                          goal,
                          puzzle->states,
                          (unsigned)puzzle->lights,
                          1};
    OK(small.solver);
    for (unsigned cell = 0; cell < small.cells; cell++)
        small.boards *= small.states;
    small.pars = malloc(small.boards * sizeof *small.pars);
    uint32_t *queue = malloc(small.boards * sizeof *queue), *end = queue;
    OK(small.pars && queue);
    memset(small.pars, 0xff, small.boards * sizeof *small.pars);
    for (unsigned state = 0; state < small.states; state++)
        reach(&small, goal_number(&small, state), 0, &end);
    for (const uint32_t *next = queue; next < end; next++) {
        uint8_t cells[SMALL_CELLS] = {0};
        cells_of_number(&small, *next, cells);
        for (uint64_t button = 0; button < puzzle->buttons; button++)
            reach(&small, before_press(&small, cells, button), small.pars[*next] + 1U, &end);
    }
    free(queue);
    return small;
}

static lo_puzzle *random_grid(unsigned states, size_t cells, lo_random *random) {
    size_t rows = 1 + (size_t)lo_random_below(random, lo_min(cells, 4));
    lo_rules rules = {{2, {rows, cells / rows}}, states};
    rules.pattern = (lo_pattern)lo_random_below(random, LO_PATTERN_CUBE);
    if (rules.pattern != LO_PATTERN_HEX)
        rules.wrap = (lo_wrap)lo_random_below(random, 4);
    lo_board *missing = lo_board_new(&rules.shape, 2, &test_error);
    OK(missing);
    if (lo_shape_cells(&rules.shape) > 1 && lo_random_below(random, 3) == 0)
        lo_board_set(missing, lo_random_below(random, lo_shape_cells(&rules.shape)), 1);
    rules.missing = missing;
    lo_puzzle *puzzle = lo_puzzle_from_rules(&rules, &test_error);
    lo_board_free(missing);
    return puzzle;
}

static lo_puzzle *random_wiring(unsigned states, size_t lights, lo_random *random) {
    size_t buttons = 1 + (size_t)lo_random_below(random, lights + 2);
    wiring_table table = random_table(states, buttons, lights, 2, random);
    table.locked[0] = lo_random_below(random, 4) == 0;
    lo_puzzle *puzzle = puzzle_of_table(&table, lo_random_below(random, 2));
    free_table(&table);
    return puzzle;
}

small_puzzle random_small_puzzle(uint32_t boards, lo_random *random) {
    static const unsigned STATES[] = {2, 2, 2, 3, 3, 4, 5, 6, 12};
    unsigned states = STATES[lo_random_below(random, LO_LENGTH(STATES))];
    size_t cells = 1;
    for (; boards >= states * states; boards /= states)
        cells++;
    lo_puzzle *puzzle = lo_random_below(random, 4) ? random_grid(states, cells, random)
                                                   : random_wiring(states, cells, random);
    OK(puzzle);
    uint64_t kind = lo_random_below(random, 4);
    lo_goal goal = {kind == 1 ? states - 1 : 0, kind == 2};
    if (kind == 3)
        goal.pattern = random_board(&puzzle->light_shape, states, random);
    return search_small_puzzle(puzzle, goal);
}

void free_small_puzzle(small_puzzle *small) {
    lo_solver_free(small->solver);
    lo_puzzle_free(small->puzzle);
    lo_board_free((lo_board *)small->goal.pattern);
    free(small->pars);
}
