/* lo_press against the effects of single buttons. */
#include "support/test.h"

#include "puzzle/puzzle.h"

static lo_random randomness = {11};

/* The presses must take `undone + extra` to `extra`. */
static void check_rules(const lo_rules *rules) {
    lo_puzzle *puzzle = lo_puzzle_from_rules(rules, &test_error);
    OK(puzzle);
    lo_board *presses = random_presses(puzzle, &randomness);
    lo_board *extra = random_presses(puzzle, &randomness);
    lo_board *undone = board_undone_by(puzzle, presses);
    lo_board *board = lo_board_add(undone, extra, 1, &test_error);
    lo_board *left = board ? lo_press(puzzle, board, presses, &test_error) : NULL;
    OK(left);
    assert_non_null(left->words);
    assert_boards_equal(left, extra);
    lo_board *boards[] = {presses, extra, undone, board, left};
    for (size_t i = 0; i < LO_LENGTH(boards); i++)
        lo_board_free(boards[i]);
    lo_puzzle_free(puzzle);
}

TEST(classic_boards_of_every_width) {
    for (size_t columns = 1; columns <= 1700; columns += columns % 64 == 2 && columns > 2 ? 61 : 1)
        for (size_t rows = 1; rows <= 4; rows++)
            for (lo_wrap wrap = LO_WRAP_NONE; wrap <= LO_WRAP_ALL; wrap++)
                check_rules(&(lo_rules){{2, {rows, columns}}, .wrap = wrap});
}

TEST(other_rules) {
    for (unsigned round = 0; round < rounds(300); round++) {
        size_t rows = 1 + lo_random_below(&randomness, 9), columns = 1 + round % 70;
        lo_rules rules = {{2, {rows, columns}}, 2 + (unsigned)lo_random_below(&randomness, 255)};
        rules.pattern = (lo_pattern)lo_random_below(&randomness, LO_PATTERN_HEX);
        rules.wrap = (lo_wrap)lo_random_below(&randomness, 4);
        lo_board *missing = round % 2 ? random_board(&rules.shape, 2, &randomness) : NULL;
        if (missing)
            lo_board_set(missing, 0, 0);
        rules.missing = missing;
        check_rules(&rules);
        lo_board_free(missing);
    }
    check_rules(&(lo_rules){{3, {3, 4, 5}}});
}

/* Pressing every button changes an inner light five times, and one on an edge four times. */
TEST(a_board_too_large_to_hold_is_streamed) {
    const size_t side = 1000000;
    lo_puzzle *puzzle = plain_puzzle(side, side);
    lo_board *ones = lo_board_filled(&puzzle->light_shape, 2, 1, &test_error);
    lo_board *left = ones ? lo_press(puzzle, ones, ones, &test_error) : NULL;
    lo_pass *pass = left ? lo_pass_open(left, &test_error) : NULL;
    OK(pass);
    const uint64_t *row = lo_pass_next(pass, &test_error);
    OK(row);
    assert_int_equal(row[0], ~UINT64_C(1));
    OK(row = lo_pass_next(pass, &test_error));
    assert_int_equal(row[0], 1);
    assert_int_equal(row[side / 64 - 1], UINT64_C(1) << 63);
    lo_pass_free(pass);
    lo_board_free(left);
    lo_board_free(ones);
    lo_puzzle_free(puzzle);
}

TEST(presses_must_fit_the_buttons) {
    lo_puzzle *puzzle = plain_puzzle(3, 4);
    lo_board *board = random_board(&puzzle->light_shape, 2, &randomness);
    lo_board *turned = random_board(&(lo_shape){2, {4, 3}}, 2, &randomness);
    lo_board *ternary = random_board(&puzzle->light_shape, 3, &randomness);
    assert_null(lo_press(puzzle, board, turned, &test_error));
    assert_string_equal(test_error.message,
                        "the presses are 4x3, but the puzzle's buttons are 3x4");
    assert_null(lo_press(puzzle, board, ternary, &test_error));
    assert_string_equal(test_error.message, "the presses have 3 states, but the puzzle has 2");
    assert_null(lo_press(puzzle, turned, board, NULL));
    lo_board_free(board);
    lo_board_free(turned);
    lo_board_free(ternary);
    lo_puzzle_free(puzzle);
}

int main(void) {
    RUN_TESTS(cmocka_unit_test(classic_boards_of_every_width), cmocka_unit_test(other_rules),
              cmocka_unit_test(a_board_too_large_to_hold_is_streamed),
              cmocka_unit_test(presses_must_fit_the_buttons));
}
