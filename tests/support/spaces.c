#include "support/spaces.h"

#include "engine/solver.h"

#include <stdlib.h>
#include <string.h>

static uint8_t *bytes_of(const lo_space *space, const uint64_t *rows, size_t count) {
    uint8_t *bytes = malloc(count * space->cells + 1);
    assert_non_null(bytes);
    for (size_t row = 0; row < count; row++)
        for (size_t cell = 0; cell < space->cells; cell++)
            bytes[row * space->cells + cell] =
                (uint8_t)lo_cell(space, rows + row * space->words, cell);
    return bytes;
}

/* `sums` has the solution so far, and room for one more at each depth. */
static void try_all(const lo_space *space, const uint8_t *generators, size_t depth, uint8_t *sums,
                    lightest *best) {
    const size_t cells = space->cells;
    const unsigned states = space->states;
    if (depth == space->count) {
        int64_t weight = 0;
        for (size_t cell = 0; cell < cells; cell++)
            weight += sums[cell];
        if (weight < best->weight ||
            (weight == best->weight && memcmp(sums, best->cells, cells) < 0)) {
            best->weight = weight;
            memcpy(best->cells, sums, cells);
        }
        return;
    }
    uint8_t *next = memcpy(sums + cells, sums, cells);
    for (unsigned factor = 0; factor < space->radices[depth]; factor++) {
        for (size_t cell = 0; factor && cell < cells; cell++) {
            unsigned sum = next[cell] + generators[cell];
            next[cell] = (uint8_t)(sum < states ? sum : sum - states);
        }
        try_all(space, generators + cells, depth + 1, next, best);
    }
}

lightest naive_lightest(const lo_space *space) {
    uint8_t *rows = bytes_of(space, space->base, space->count + 1);
    uint8_t *sums = bytes_of(space, space->base, space->count + 1);
    lightest best = {bytes_of(space, space->base, 1), INT64_MAX};
    try_all(space, rows + space->cells, 0, sums, &best);
    free(rows);
    free(sums);
    return best;
}

lo_space random_space(unsigned states, size_t cells, size_t count, unsigned rarity,
                      lo_random *random) {
    lo_space space;
    OK(lo_space_new(&space, states, cells, count, &test_error));
    for (size_t row = 0; row <= count; row++) {
        /* A common factor makes a generator of less than full order. */
        uint64_t factor = row && states > 2 && lo_random_below(random, 2)
                              ? 1 + lo_random_below(random, states - 1)
                              : 1;
        for (size_t cell = 0; cell < cells; cell++)
            if (!lo_random_below(random, rarity))
                lo_row_put(space.base + row * space.words, states, cell,
                           (unsigned)(factor * lo_random_below(random, states) % states));
    }
    for (size_t i = 0; i < count; i++)
        space.radices[i] = (uint16_t)states;
    return space;
}

lo_space space_of(const lo_solver *solver, const lo_board *presses) {
    const lo_route *route = solver->route;
    lo_space space;
    OK(lo_space_new(&space, route->puzzle->states, route->puzzle->buttons, route->generators,
                    &test_error));
    OK(lo_board_pack(presses, space.base, &test_error));
    for (size_t i = 0; i < space.count; i++) {
        lo_board *quiet = lo_route_pattern(route, i, &test_error);
        OK(quiet && lo_board_pack(quiet, lo_generator(&space, i), &test_error));
        space.radices[i] = route->radices[i];
        lo_board_free(quiet);
    }
    return space;
}

void give_pivots(lo_space *space) {
    while (lo_space_pivot_among(space, NULL, 0))
        continue;
}

void check_search(const lo_search *search, const lightest *expected) {
    const lo_space *space = search->space;
    assert_true(lo_search_settled(search));
    assert_true((int64_t)lo_search_lower_bound(search) <= expected->weight);
    assert_int_equal(lo_space_weigh(space, search->best), search->weight);
    if (expected->weight > search->ceiling) {
        assert_true((int64_t)lo_search_lower_bound(search) > search->ceiling);
        return;
    }
    assert_true(lo_search_proved(search));
    assert_int_equal(search->weight, expected->weight);
    uint8_t *cells = bytes_of(space, search->best, 1);
    if (!search->job->options.any_tie)
        assert_memory_equal(cells, expected->cells, space->cells);
    free(cells);
}

static void check_answer(const lo_puzzle *puzzle, const lo_board *board, const lo_answer *answer) {
    uint64_t sum;
    lo_board *left = lo_press(puzzle, board, answer->presses, &test_error);
    OK(left && lo_board_sum(left, &sum, &test_error));
    assert_int_equal(sum, 0);
    OK(lo_board_sum(answer->presses, &sum, &test_error));
    assert_int_equal(sum, answer->count);
    assert_true(answer->lower_bound <= answer->count);
    lo_board_free(left);
}

game game_of(lo_puzzle *puzzle, unsigned scramble, lo_random *random) {
    OK(puzzle);
    game made = {puzzle, lo_solver_new(puzzle, NULL, &test_error)};
    const lo_shape *shape = lo_puzzle_buttons(puzzle);
    made.presses = scramble ? lo_board_new(shape, puzzle->states, &test_error)
                            : random_presses(puzzle, random);
    OK(made.solver && made.presses);
    while (scramble--)
        lo_board_set(made.presses, lo_random_below(random, puzzle->buttons), 1);
    made.board = board_undone_by(puzzle, made.presses);
    return made;
}

void free_game(game *played) {
    lo_board_free(played->presses);
    lo_board_free(played->board);
    lo_solver_free(played->solver);
    lo_puzzle_free(played->puzzle);
}

lo_answer solve_game(const game *played, lo_options options) {
    lo_answer answer;
    OK(lo_solve(played->solver, played->board, NULL, &options, &answer, &test_error));
    if (answer.presses)
        check_answer(played->puzzle, played->board, &answer);
    return answer;
}
