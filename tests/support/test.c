#include "support/test.h"

#include "puzzle/puzzle.h"

#include <stdlib.h>
#include <string.h>

lo_error test_error;

void fail_with_error(const char *call, const char *file, int line) {
    print_error("%s: %s\n", call, test_error.message);
    _fail(file, line);
    abort();
}

bool has_wanted_set(void) {
    const char *wanted = getenv("LIGHTSOUT_SIMD");
    return !wanted || strcmp(wanted, lo_instruction_set()) == 0;
}

unsigned rounds(unsigned count) {
    const char *scale = getenv("TEST_SCALE");
    return scale ? (unsigned)lo_max(1, (uint64_t)(count * strtod(scale, NULL))) : count;
}

FILE *open_data(const char *name) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", DATA_FOLDER, name);
    FILE *file = fopen(path, "r");
    if (!file) {
        skip();
        abort();
    }
    return file;
}

lo_puzzle *plain_puzzle(size_t rows, size_t columns) {
    lo_puzzle *puzzle = lo_puzzle_from_rules(&(lo_rules){{2, {rows, columns}}}, &test_error);
    OK(puzzle);
    return puzzle;
}

lo_board *board_of(const lo_shape *shape, unsigned states, const char *digits) {
    lo_board *board = lo_board_new(shape, states, &test_error);
    OK(board);
    uint64_t cell = 0;
    for (; *digits; digits++)
        if (*digits != '/' && *digits != ' ')
            assert_true(lo_board_set(board, cell++, (unsigned)(*digits - '0')));
    assert_int_equal(cell, lo_shape_cells(shape));
    return board;
}

lo_board *random_board(const lo_shape *shape, unsigned states, lo_random *random) {
    lo_board *board = lo_board_new(shape, states, &test_error);
    OK(board);
    for (uint64_t row = 0; row < board->rows; row++)
        for (size_t column = 0; column < board->columns; column++)
            lo_row_put(lo_board_row(board, row), states, column,
                       (unsigned)lo_random_below(random, states));
    return board;
}

lo_board *random_presses(const lo_puzzle *puzzle, lo_random *random) {
    lo_board *presses = random_board(&puzzle->button_shape, puzzle->states, random);
    for (uint64_t button = 0; puzzle->locked && button < puzzle->buttons; button++)
        if (!lo_puzzle_has_button(puzzle, button))
            lo_board_set(presses, button, 0);
    return presses;
}

lo_board *board_undone_by(const lo_puzzle *puzzle, const lo_board *presses) {
    unsigned states = puzzle->states;
    lo_board *board = lo_board_new(&puzzle->light_shape, states, &test_error);
    lo_board *held = lo_board_hold(presses, &test_error);
    lo_effect *effects = calloc(puzzle->reach + 1, sizeof *effects);
    OK(board && held && effects);
    for (uint64_t button = 0; button < puzzle->buttons; button++) {
        unsigned times = (unsigned)lo_board_get(held, button);
        size_t count = times ? lo_puzzle_effects(puzzle, button, effects) : 0;
        for (size_t i = 0; i < count; i++) {
            unsigned value = (unsigned)lo_board_get(board, effects[i].light);
            lo_board_set(board, effects[i].light,
                         (value + (states - times) * effects[i].step) % states);
        }
    }
    free(effects);
    lo_board_free(held);
    return board;
}

void assert_boards_equal(const lo_board *a, const lo_board *b) {
    int order = 1;
    OK(lo_boards_match(a, b, &test_error) && lo_board_compare(a, b, &order, &test_error));
    assert_int_equal(order, 0);
}
