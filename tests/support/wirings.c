#include "support/wirings.h"

#include "base/memory.h"
#include "solve/general.h"

#include <string.h>

static void *zeros(size_t count, size_t size) {
    void *block = lo_alloc(count, size, &test_error);
    OK(block);
    return block;
}

wiring_table random_table(unsigned states, size_t buttons, size_t lights, size_t reach,
                          lo_random *random) {
    wiring_table table = {states, buttons, lights, zeros(buttons, lights),
                          zeros(buttons, sizeof(bool))};
    for (size_t button = 0; button < buttons; button++)
        for (size_t i = 0; i < lo_min(reach, lights); i++) {
            size_t light = reach < lights ? lo_random_below(random, lights) : i;
            table.steps[button * lights + light] = (uint8_t)lo_random_below(random, states);
        }
    return table;
}

void free_table(wiring_table *table) {
    free(table->steps);
    free(table->locked);
}

lo_puzzle *puzzle_of_table(const wiring_table *table, bool as_matrix) {
    lo_wiring wiring = {table->states, table->lights, table->buttons, .locked = table->locked};
    size_t cells = table->buttons * table->lights, count = 0;
    size_t *starts = zeros(table->buttons + 1, sizeof *starts);
    uint32_t *targets = zeros(cells, sizeof *targets);
    uint8_t *steps = zeros(cells, 1);
    lo_board *matrix = NULL;
    if (as_matrix) {
        lo_shape shape = {2, {table->buttons, table->lights}};
        OK(matrix = lo_board_from_cells(&shape, table->states, table->steps, &test_error));
        wiring.matrix = matrix;
    } else {
        for (size_t button = 0; button < table->buttons; starts[++button] = count)
            for (uint32_t light = 0; light < table->lights; light++)
                if (table->steps[button * table->lights + light]) {
                    targets[count] = light;
                    steps[count++] = table->steps[button * table->lights + light];
                }
        wiring.starts = starts, wiring.targets = targets, wiring.steps = steps;
    }
    lo_puzzle *puzzle = lo_puzzle_from_wiring(&wiring, &test_error);
    lo_board_free(matrix);
    free(starts);
    free(targets);
    free(steps);
    OK(puzzle);
    return puzzle;
}

void table_effect(const wiring_table *table, const uint8_t *presses, uint8_t *lights) {
    unsigned *sums = zeros(table->lights, sizeof *sums);
    for (size_t button = 0; button < table->buttons; button++)
        for (size_t light = 0; presses[button] && light < table->lights; light++)
            sums[light] += presses[button] * table->steps[button * table->lights + light];
    for (size_t light = 0; light < table->lights; light++)
        lights[light] = (uint8_t)(sums[light] % table->states);
    free(sums);
}

static void check_presses(const wiring_table *table, const lo_board *board, const uint8_t *need,
                          uint8_t *presses) {
    uint8_t *effect = zeros(table->lights, 1);
    OK(lo_board_to_cells(board, presses, &test_error));
    for (size_t button = 0; button < table->buttons; button++)
        assert_false(table->locked[button] && presses[button]);
    table_effect(table, presses, effect);
    assert_memory_equal(effect, need, table->lights);
    free(effect);
}

static unsigned weighted_sum(const wiring_table *table, const uint8_t *weights,
                             const uint8_t *lights) {
    unsigned sum = 0;
    for (size_t light = 0; light < table->lights; light++)
        sum += weights[light] * lights[light];
    return sum % table->states;
}

static void check_witness(const wiring_table *table, const lo_board *board, const uint8_t *need,
                          uint8_t *weights) {
    OK(lo_board_to_cells(board, weights, &test_error));
    for (size_t button = 0; button < table->buttons; button++)
        if (!table->locked[button])
            assert_int_equal(weighted_sum(table, weights, table->steps + button * table->lights),
                             0);
    assert_int_not_equal(weighted_sum(table, weights, need), 0);
}

bool check_route_solve(const wiring_table *table, const lo_route *route, const uint8_t *need) {
    lo_job job;
    lo_job_start(&job, NULL, &test_error);
    lo_board *board, *presses, *witness;
    OK(board = lo_board_from_cells(&route->puzzle->light_shape, table->states, need, &test_error));
    OK(route->methods->solve(route, board, &presses, &witness, &job));
    bool solvable = presses != NULL;
    assert_true(solvable == (witness == NULL));
    uint8_t *cells = zeros(lo_max(table->buttons, table->lights), 1);
    if (solvable)
        check_presses(table, presses, need, cells);
    else
        check_witness(table, witness, need, cells);
    free(cells);
    lo_board_free(board);
    lo_board_free(presses);
    lo_board_free(witness);
    return solvable;
}

void check_route_quiet(const wiring_table *table, const lo_route *route,
                       const uint8_t *coefficients, uint8_t *presses) {
    lo_board *pattern = route->methods->quiet(route, coefficients, &test_error);
    OK(pattern);
    uint8_t *nothing = zeros(table->lights, 1);
    check_presses(table, pattern, nothing, presses);
    free(nothing);
    lo_board_free(pattern);
}

static void check_random_cases(const wiring_table *table, const lo_route *route,
                               lo_random *random) {
    uint8_t *presses = zeros(table->buttons, 1), *need = zeros(table->lights, 1);
    uint8_t *coefficients = zeros(route->generators, 1);
    for (size_t button = 0; button < table->buttons; button++)
        presses[button] = table->locked[button] ? 0 : lo_random_below(random, table->states);
    table_effect(table, presses, need);
    assert_true(check_route_solve(table, route, need));
    need[lo_random_below(random, table->lights)] = lo_random_below(random, table->states);
    check_route_solve(table, route, need);
    for (size_t i = 0; i < route->generators; i++)
        coefficients[i] = lo_random_below(random, route->radices[i]);
    check_route_quiet(table, route, coefficients, presses);
    free(presses);
    free(need);
    free(coefficients);
}

lo_route *checked_general_route(const wiring_table *table, bool as_matrix, lo_random *random) {
    lo_job job;
    lo_job_start(&job, NULL, &test_error);
    lo_puzzle *puzzle = puzzle_of_table(table, as_matrix);
    lo_route *route = lo_general_route(puzzle, &job);
    lo_puzzle_free(puzzle);
    OK(route);
    for (unsigned round = 0; round < 3; round++)
        check_random_cases(table, route, random);
    return route;
}

size_t quiet_exponent(const lo_route *route, unsigned prime) {
    size_t exponent = 0;
    for (size_t i = 0; i < route->generators; i++)
        for (unsigned radix = route->radices[i]; radix % prime == 0; radix /= prime)
            exponent++;
    return exponent;
}
