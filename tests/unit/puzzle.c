/* The wiring of grids, against a definition that asks of each pair of cells whether one turns the
 * other. */
#include "puzzle/puzzle.h"
#include "puzzle/shape.h"
#include "support/test.h"

#include <stdlib.h>

/* In half cells across, so that every second row of hexagons can be shifted. */
static bool is_in_pattern(lo_pattern pattern, int down, int half_cells) {
    int rows = abs(down), columns = abs(half_cells) / 2;
    switch (pattern) {
    case LO_PATTERN_PLUS:
        return rows + columns <= 1;
    case LO_PATTERN_NEIGHBOURS:
        return rows + columns == 1;
    case LO_PATTERN_X:
        return rows == columns && rows <= 1;
    case LO_PATTERN_SQUARE:
        return rows <= 1 && columns <= 1;
    case LO_PATTERN_KNIGHT:
        return rows * columns == 2 || rows + columns == 0;
    case LO_PATTERN_LINES:
        return rows == 0 || columns == 0;
    default:
        return rows <= 1 && abs(half_cells) <= 2 - rows;
    }
}

static bool turns(const lo_rules *rules, int button, int light) {
    int rows = (int)rules->shape.side[0], columns = (int)rules->shape.side[1];
    int down = light / columns - button / columns,
        across = 2 * (light % columns - button % columns);
    if (rules->pattern == LO_PATTERN_HEX)
        across += light / columns % 2 - button / columns % 2;
    int laps_down = rules->wrap & LO_WRAP_COLUMNS ? 2 : 0,
        laps_across = rules->wrap & LO_WRAP_ROWS ? 2 : 0;
    for (int i = -laps_down; i <= laps_down; i++)
        for (int j = -laps_across; j <= laps_across; j++)
            if (is_in_pattern(rules->pattern, down + i * rows, across + 2 * j * columns))
                return true;
    return false;
}

static uint64_t lights_turned(const lo_puzzle *puzzle, uint64_t button) {
    lo_effect effects[64];
    uint64_t lights = 0;
    size_t count = lo_puzzle_effects(puzzle, button, effects);
    for (size_t i = 0; i < count; i++)
        lights |= UINT64_C(1) << effects[i].light;
    assert_int_equal(lo_popcount(lights), count);
    assert_true(count <= puzzle->reach);
    return lights;
}

static void check_rules(const lo_rules *rules) {
    lo_puzzle *puzzle = lo_puzzle_from_rules(rules, &test_error);
    bool is_impossible = rules->pattern == LO_PATTERN_HEX && rules->wrap & LO_WRAP_COLUMNS &&
                         rules->shape.side[0] % 2;
    assert_int_equal(!puzzle, is_impossible);
    for (int button = 0; puzzle && button < (int)puzzle->buttons; button++) {
        uint64_t wanted = 0;
        for (int light = 0; light < (int)puzzle->lights; light++)
            wanted |= (uint64_t)turns(rules, button, light) << light;
        assert_int_equal(lights_turned(puzzle, (uint64_t)button), wanted);
    }
    lo_puzzle_free(puzzle);
}

TEST(every_pattern_and_wrap) {
    for (lo_pattern pattern = 0; pattern <= LO_PATTERN_HEX; pattern++)
        for (lo_wrap wrap = 0; wrap <= LO_WRAP_ALL; wrap++)
            for (size_t size = 0; size < 36; size++)
                check_rules(
                    &(lo_rules){lo_rectangle(1 + size / 6, 1 + size % 6), 2, wrap, pattern});
}

TEST(a_stencil_is_not_mirrored) {
    lo_shape shape = lo_rectangle(3, 3);
    lo_board *stencil = board_of(&shape, 2, "010/011/000");
    lo_puzzle *puzzle = lo_puzzle_from_rules(&(lo_rules){shape, .stencil = stencil}, &test_error);
    OK(puzzle);
    assert_int_equal(lights_turned(puzzle, 3), 031);
    lo_puzzle_free(puzzle);
    lo_board_free(stencil);
}

TEST(the_cube_is_closed_and_has_nullity_6) {
    lo_puzzle *cube = lo_preset_puzzle(lo_preset_named("cube", NULL), &test_error);
    OK(cube);
    for (uint64_t button = 0; button < 54; button++) {
        assert_int_equal(lo_popcount(lights_turned(cube, button)), 5);
        for (uint64_t left = lights_turned(cube, button); left; left &= left - 1)
            assert_true(lights_turned(cube, lo_lowest_bit(left)) >> button & 1);
    }
    lo_solver *solver = lo_solver_new(cube, NULL, &test_error);
    lo_board *dark = lo_board_new(&cube->light_shape, 2, &test_error);
    lo_answer answer;
    OK(solver && dark && lo_solve(solver, dark, NULL, NULL, &answer, &test_error));
    assert_string_equal(answer.solutions.text, "64");
    lo_answer_clear(&answer);
    lo_board_free(dark);
    lo_solver_free(solver);
    lo_puzzle_free(cube);
}

static unsigned weighted_sum(const lo_board *weights, const lo_board *board) {
    unsigned sum = 0;
    for (uint64_t cell = 0; cell < lo_shape_cells(&board->shape); cell++)
        sum += (unsigned)(lo_board_get(weights, cell) * lo_board_get(board, cell));
    return sum % board->states;
}

static void check_uniform_witness(const lo_puzzle *puzzle, const lo_board *board,
                                  const lo_board *witness, lo_random *random) {
    uint64_t weight;
    OK(witness && lo_board_sum(witness, &weight, &test_error));
    assert_int_equal(weight % puzzle->states, 0);
    assert_int_not_equal(weighted_sum(witness, board), 0);
    for (unsigned i = 0; i < 8; i++) {
        lo_board *presses = random_presses(puzzle, random),
                 *change = board_undone_by(puzzle, presses);
        assert_int_equal(weighted_sum(witness, change), 0);
        lo_board_free(change);
        lo_board_free(presses);
    }
}

TEST(one_witness_rules_out_every_uniform_goal) {
    lo_random random = {3};
    unsigned unsolvable = 0;
    for (unsigned round = 0; round < rounds(1500); round++) {
        lo_rules rules = {lo_rectangle(1 + round % 3, 2 + round / 3 % 4), 2 + round % 11,
                          (lo_wrap)lo_random_below(&random, 4),
                          (lo_pattern)lo_random_below(&random, 6)};
        lo_puzzle *puzzle = lo_puzzle_from_rules(&rules, &test_error);
        lo_solver *solver = puzzle ? lo_solver_new(puzzle, NULL, &test_error) : NULL;
        lo_board *board = random_board(&rules.shape, rules.states, &random);
        lo_answer answer;
        OK(solver && lo_solve(solver, board, &(lo_goal){.uniform = true},
                              &(lo_options){.any = true}, &answer, &test_error));
        if (answer.verdict == LO_UNSOLVABLE && ++unsolvable)
            check_uniform_witness(puzzle, board, answer.witness, &random);
        lo_answer_clear(&answer);
        lo_board_free(board);
        lo_solver_free(solver);
        lo_puzzle_free(puzzle);
    }
    assert_true(unsolvable > rounds(1500) / 5);
}

int main(void) {
    RUN_TESTS(cmocka_unit_test(every_pattern_and_wrap), cmocka_unit_test(a_stencil_is_not_mirrored),
              cmocka_unit_test(the_cube_is_closed_and_has_nullity_6),
              cmocka_unit_test(one_witness_rules_out_every_uniform_goal));
}
