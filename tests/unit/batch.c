/* The batch call against brute force, published counts and lo_solve. */
#include "support/wirings.h"

#include "engine/batch.h"

#include <stdlib.h>
#include <string.h>

typedef struct prepared {
    lo_solver *solver;
    lo_batch *batch;
} prepared;

/* Takes over the puzzle. */
static prepared prepare(lo_puzzle *puzzle, const lo_goal *goal, const lo_options *options) {
    prepared made;
    OK(puzzle);
    OK(made.solver = lo_solver_new(puzzle, NULL, &test_error));
    OK(made.batch = lo_batch_new(made.solver, goal, options, &test_error));
    lo_puzzle_free(puzzle);
    return made;
}

static void release(prepared made) {
    lo_batch_free(made.batch);
    lo_solver_free(made.solver);
}

static uint64_t plus_effect(uint64_t presses, unsigned rows, unsigned columns) {
    uint64_t first_column = 0;
    for (unsigned row = 0; row < rows; row++)
        first_column |= UINT64_C(1) << row * columns;
    uint64_t sideways = (presses << 1 & ~first_column) ^ (presses & ~first_column) >> 1;
    return (presses ^ sideways ^ presses << columns ^ presses >> columns) &
           lo_low_mask(rows * columns);
}

static bool is_better(uint64_t presses, uint64_t other) {
    uint64_t difference = presses ^ other;
    if (lo_popcount(presses) != lo_popcount(other))
        return lo_popcount(presses) < lo_popcount(other);
    return other & difference & -difference;
}

static void check_every_board(unsigned rows, unsigned columns, bool uniform) {
    static uint64_t boards[1 << 16], presses[1 << 16], best[1 << 16];
    static lo_result results[1 << 16];
    size_t count = (size_t)1 << rows * columns;
    for (size_t i = 0; i < count; i++)
        boards[i] = i, best[i] = UINT64_MAX;
    for (uint64_t tried = 0; tried < count; tried++)
        for (uint64_t goal = 0; goal <= uniform; goal++) {
            uint64_t board = plus_effect(tried, rows, columns) ^ goal * (count - 1);
            if (is_better(tried, best[board]))
                best[board] = tried;
        }
    prepared made = prepare(plain_puzzle(rows, columns), &(lo_goal){.uniform = uniform}, NULL);
    OK(lo_batch_solve(made.batch, boards, count, results, presses, &test_error));
    for (size_t i = 0; i < count; i++) {
        bool solvable = best[i] != UINT64_MAX;
        assert_int_equal(results[i].verdict, solvable ? LO_FEWEST : LO_UNSOLVABLE);
        assert_int_equal(presses[i], solvable ? best[i] : 0);
        assert_int_equal(results[i].count, lo_popcount(presses[i]));
    }
    release(made);
}

TEST(every_board_up_to_4x4_agrees_with_brute_force) {
    for (unsigned rows = 1; rows <= 4; rows++)
        for (unsigned columns = 1; columns <= 4; columns++) {
            check_every_board(rows, columns, false);
            check_every_board(rows, columns, true);
        }
}

TEST(all_5x5_boards_have_the_known_distribution) {
    enum { RUN = 1 << 10, CELLS = 25 };
    FILE *file = open_data("fewest-5x5-distribution.tsv");
    uint64_t tally[CELLS + 2] = {0}, boards[RUN], listed = 0;
    lo_result results[RUN];
    prepared made = prepare(plain_puzzle(5, 5), NULL, NULL);
    for (uint64_t first = 0; first < 1 << CELLS; first += RUN) {
        for (size_t i = 0; i < RUN; i++)
            boards[i] = first + i;
        OK(lo_batch_solve(made.batch, boards, RUN, results, NULL, &test_error));
        for (size_t i = 0; i < RUN; i++)
            tally[results[i].count + (results[i].verdict == LO_FEWEST)]++;
    }
    for (char line[200], *end; fgets(line, sizeof line, file);) {
        long fewest = strtol(line, &end, 10);
        if (end == line)
            continue;
        assert_int_equal(tally[fewest + 1], strtoull(end, NULL, 10));
        listed += tally[fewest + 1];
    }
    assert_int_equal(listed, 1 << CELLS);
    fclose(file);
    release(made);
}

/* Most can reach the goal, or some uniform one. */
static lo_board *likely_board(const lo_puzzle *puzzle, const lo_goal *goal, lo_random *random) {
    unsigned states = puzzle->states;
    if (lo_random_below(random, 4) == 0)
        return random_board(&puzzle->light_shape, states, random);
    unsigned state = goal->uniform ? (unsigned)lo_random_below(random, states) : goal->state;
    lo_board *start = goal->pattern
                          ? lo_board_share(goal->pattern)
                          : lo_board_filled(&puzzle->light_shape, states, state, &test_error);
    OK(start);
    lo_board *presses = random_presses(puzzle, random);
    lo_board *board = lo_press(puzzle, start, presses, &test_error);
    OK(board);
    lo_board_free(start);
    lo_board_free(presses);
    return board;
}

enum { MOST_BOARDS = 150, MOST_WORDS = 128 };

static void check_answer(prepared made, const uint64_t *packed, const lo_goal *goal,
                         const lo_options *options, lo_result result, const uint64_t *presses) {
    const lo_puzzle *puzzle = lo_solver_puzzle(made.solver);
    lo_board *board = lo_board_unpack(&puzzle->light_shape, puzzle->states, packed, &test_error);
    lo_answer answer;
    uint64_t expected[MOST_WORDS] = {0};
    OK(board && lo_solve(made.solver, board, goal, options, &answer, &test_error));
    OK(!answer.presses || lo_board_pack(answer.presses, expected, &test_error));
    assert_int_equal(result.verdict, answer.verdict);
    assert_int_equal(result.count, answer.count);
    assert_memory_equal(presses, expected,
                        lo_packed_words(&puzzle->button_shape, puzzle->states) * sizeof *presses);
    lo_answer_clear(&answer);
    lo_board_free(board);
}

/* Takes over the puzzle, and returns whether the batch had tables. */
static bool check_against_solve(lo_puzzle *puzzle, const lo_goal *goal, const lo_options *options,
                                size_t count, lo_random *random) {
    prepared made = prepare(puzzle, goal, options);
    size_t board_words = lo_packed_words(&puzzle->light_shape, puzzle->states);
    size_t press_words = lo_packed_words(&puzzle->button_shape, puzzle->states);
    uint64_t *boards = malloc(count * board_words * sizeof *boards);
    uint64_t *presses = malloc(count * press_words * sizeof *presses);
    lo_result results[MOST_BOARDS], without_presses[MOST_BOARDS];
    OK(boards && presses);
    for (size_t i = 0; i < count; i++) {
        lo_board *board = likely_board(puzzle, goal, random);
        OK(lo_board_pack(board, boards + i * board_words, &test_error));
        lo_board_free(board);
    }
    OK(lo_batch_solve(made.batch, boards, count, results, presses, &test_error));
    OK(lo_batch_solve(made.batch, boards, count, without_presses, NULL, &test_error));
    assert_memory_equal(results, without_presses, count * sizeof *results);
    for (size_t i = 0; i < count; i++)
        check_answer(made, boards + i * board_words, goal, options, results[i],
                     presses + i * press_words);
    bool has_tables = lo_batch_has_tables(made.batch);
    free(boards);
    free(presses);
    release(made);
    return has_tables;
}

static bool check_random_request(lo_puzzle *puzzle, lo_random *random) {
    OK(puzzle);
    lo_board *pattern = random_board(&puzzle->light_shape, puzzle->states, random);
    lo_goal goals[] = {{.state = (unsigned)lo_random_below(random, puzzle->states)},
                       {.uniform = true},
                       {.pattern = pattern}};
    lo_options options = {
        .any = lo_random_below(random, 3) == 0,
        .has_max_presses = lo_random_below(random, 4) == 0,
        .max_presses = lo_random_below(random, puzzle->buttons * puzzle->states / 2 + 1),
    };
    bool has_tables = check_against_solve(puzzle, &goals[lo_random_below(random, 3)], &options,
                                          1 + lo_random_below(random, MOST_BOARDS), random);
    lo_board_free(pattern);
    return has_tables;
}

TEST(random_wirings_agree_with_solve) {
    static const unsigned STATES[] = {2, 2, 2, 3, 4, 5, 6, 8, 9, 12, 36, 255, 256};
    lo_random random = {1};
    unsigned with_tables = 0, count = rounds(520);
    for (unsigned round = 0; round < count; round++) {
        unsigned states = STATES[round % LO_LENGTH(STATES)];
        size_t buttons = 1 + lo_random_below(&random, states == 2 ? 150 : states < 10 ? 12 : 4);
        size_t fewest_lights = buttons - lo_min(buttons - 1, states == 2 ? 6 : states < 10);
        size_t lights = fewest_lights + lo_random_below(&random, round % 5 ? 4 : 100);
        wiring_table table = random_table(states, buttons, lights, 12, &random);
        table.locked[lo_random_below(&random, buttons)] = round % 7 == 0;
        with_tables += check_random_request(puzzle_of_table(&table, false), &random);
        free_table(&table);
    }
    assert_true(with_tables > count * 9 / 10);
}

TEST(random_grids_agree_with_solve) {
    lo_random random = {2};
    for (unsigned round = 0; round < rounds(200); round++) {
        unsigned states = round % 4 ? 2 : 3 + round / 4 % 2, side = states == 2 ? 9 : 4;
        lo_rules rules = {
            {2, {1 + lo_random_below(&random, side), 1 + lo_random_below(&random, side)}},
            states,
            (lo_wrap)lo_random_below(&random, 4),
        };
        lo_board *missing = round % 3 ? NULL : random_board(&rules.shape, 2, &random);
        if (missing)
            lo_board_set(missing, 0, 0);
        rules.missing = missing;
        check_random_request(lo_puzzle_from_rules(&rules, &test_error), &random);
        lo_board_free(missing);
    }
}

TEST(larger_grids_agree_with_solve) {
    static const struct {
        lo_rules rules;
        bool any, has_tables;
    } CASES[] = {
        {{{2, {7, 31}}}, false, true},
        {{{2, {16, 16}}}, false, true},
        {{{2, {19, 19}}}, false, true},
        {{{2, {23, 23}}}, true, true},
        {{{2, {30, 30}}}, true, true},
        {{{2, {12, 12}}, 2, LO_WRAP_ALL}, true, true},
        {{{2, {33, 32}}}, false, false},
        {{{3, {6, 3, 3}}, 2, LO_WRAP_NONE, LO_PATTERN_CUBE}, false, true},
        {{{2, {5, 5}}, 3}, false, true},
        {{{2, {29, 29}}, 12}, true, true},
        {{{2, {7, 7}}, 4, LO_WRAP_NONE, LO_PATTERN_LINES}, true, true},
        {{{2, {7, 7}}, 4, LO_WRAP_NONE, LO_PATTERN_LINES}, false, true},
    };
    lo_random random = {3};
    for (size_t i = 0; i < 2 * LO_LENGTH(CASES); i++) {
        lo_puzzle *puzzle = lo_puzzle_from_rules(&CASES[i / 2].rules, &test_error);
        lo_options options = {.any = CASES[i / 2].any};
        assert_int_equal(
            check_against_solve(puzzle, &(lo_goal){.uniform = i % 2}, &options, 10, &random),
            CASES[i / 2].has_tables);
    }
}

TEST(a_state_out_of_range_is_refused) {
    lo_rules rules = {{2, {2, 2}}, 3};
    prepared made = prepare(lo_puzzle_from_rules(&rules, &test_error), NULL, NULL);
    uint64_t boards[40] = {[37] = 3 << 24};
    lo_result results[40];
    lo_error error;
    assert_false(lo_batch_solve(made.batch, boards, 40, results, NULL, &error));
    assert_int_equal(error.status, LO_BAD_INPUT);
    assert_null(lo_batch_new(made.solver, &(lo_goal){.state = 3}, NULL, &error));
    assert_int_equal(error.status, LO_BAD_INPUT);
    release(made);
}

int main(void) {
    RUN_TESTS(cmocka_unit_test(every_board_up_to_4x4_agrees_with_brute_force),
              cmocka_unit_test(all_5x5_boards_have_the_known_distribution),
              cmocka_unit_test(random_wirings_agree_with_solve),
              cmocka_unit_test(random_grids_agree_with_solve),
              cmocka_unit_test(larger_grids_agree_with_solve),
              cmocka_unit_test(a_state_out_of_range_is_refused));
}
