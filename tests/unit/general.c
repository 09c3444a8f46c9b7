/* The general route against brute force, and against systems whose structure is planted. */
#include "support/wirings.h"

#include "algebra/residues.h"
#include "solve/general.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_VECTORS = 2048, MOST_CELLS = 11 };

/* The vectors of a small space are numbered in base `states`. */
static size_t vector_count(unsigned states, size_t length) {
    return length ? states * vector_count(states, length - 1) : 1;
}

static void vector_at(size_t index, unsigned states, size_t length, uint8_t *vector) {
    for (size_t i = 0; i < length; i++, index /= states)
        vector[i] = (uint8_t)(index % states);
}

static size_t index_of(const uint8_t *vector, unsigned states, size_t length) {
    return length ? vector[0] + states * index_of(vector + 1, states, length - 1) : 0;
}

static size_t random_length(unsigned states, lo_random *random) {
    size_t most = 1;
    while (vector_count(states, most + 1) <= MOST_VECTORS)
        most++;
    return 1 + lo_random_below(random, most);
}

static void count_solutions(const wiring_table *table, unsigned *solutions) {
    for (size_t index = 0; index < vector_count(table->states, table->buttons); index++) {
        uint8_t presses[MOST_CELLS], lights[MOST_CELLS];
        vector_at(index, table->states, table->buttons, presses);
        bool allowed = true;
        for (size_t button = 0; button < table->buttons; button++)
            allowed = allowed && !(presses[button] && table->locked[button]);
        table_effect(table, presses, lights);
        solutions[index_of(lights, table->states, table->lights)] += allowed;
    }
}

/* Returns how many there are, having checked that all are quiet and no two are the same. */
static size_t list_quiet_patterns(const wiring_table *table, const lo_route *route) {
    bool seen[MOST_VECTORS] = {0};
    uint8_t coefficients[2 * MOST_CELLS] = {0}, presses[MOST_CELLS];
    for (size_t count = 1;; count++) {
        check_route_quiet(table, route, coefficients, presses);
        size_t index = index_of(presses, table->states, table->buttons), digit = 0;
        assert_false(seen[index]);
        seen[index] = true;
        while (digit < route->generators && ++coefficients[digit] == route->radices[digit])
            coefficients[digit++] = 0;
        if (digit == route->generators)
            return count;
    }
}

TEST(small_wirings_agree_with_brute_force) {
    lo_random random = {1};
    for (unsigned round = 0; round < rounds(1100); round++) {
        unsigned states = 2 + round % 11;
        size_t buttons = random_length(states, &random), lights = random_length(states, &random);
        wiring_table table =
            random_table(states, buttons, lights, 1 + lo_random_below(&random, lights), &random);
        for (size_t button = 0; button < buttons; button++)
            table.locked[button] = lo_random_below(&random, 8) == 0;
        unsigned solutions[MOST_VECTORS] = {0};
        count_solutions(&table, solutions);
        lo_route *route = checked_general_route(&table, round % 2, &random);
        assert_int_equal(list_quiet_patterns(&table, route), solutions[0]);
        for (size_t index = 0; index < vector_count(states, lights); index++) {
            uint8_t need[MOST_CELLS];
            vector_at(index, states, lights, need);
            assert_int_equal(check_route_solve(&table, route, need), solutions[index] > 0);
        }
        route->methods->free(route);
        free_table(&table);
    }
}

static void add_multiple(uint8_t *to, const uint8_t *from, size_t count, size_t stride,
                         unsigned factor, unsigned states) {
    lo_modulus modulus = lo_modulus_of(states);
    for (size_t i = 0; i < count * stride; i += stride)
        to[i] = lo_residue(to[i] + factor * from[i], modulus);
}

/* Adding one row to another, or one column to another, keeps the number of quiet patterns. */
static void scramble(wiring_table *table, size_t moves, lo_random *random) {
    size_t buttons = table->buttons, lights = table->lights;
    for (size_t move = 0; move < moves; move++) {
        unsigned factor = 1 + (unsigned)lo_random_below(random, table->states - 1);
        size_t count = move % 2 ? buttons : lights;
        size_t a = lo_random_below(random, count), b = lo_random_below(random, count);
        if (a != b && move % 2)
            add_multiple(table->steps + a * lights, table->steps + b * lights, lights, 1, factor,
                         table->states);
        else if (a != b)
            add_multiple(table->steps + a, table->steps + b, buttons, lights, factor,
                         table->states);
    }
}

/* On a diagonal wiring, each button counts the numbers of presses that do nothing. */
static size_t diagonal_exponent(const wiring_table *table, unsigned prime) {
    size_t exponent = 0;
    for (size_t button = 0; button < table->buttons; button++) {
        unsigned step = button < table->lights ? table->steps[button * (table->lights + 1)] : 0;
        for (unsigned power = prime; table->states % power == 0 && step % power == 0;
             power *= prime)
            exponent++;
    }
    return exponent;
}

static void check_planted(unsigned states, size_t buttons, size_t lights, size_t moves,
                          lo_random *random) {
    wiring_table table = random_table(states, buttons, lights, 0, random);
    for (size_t i = 0; i < lo_min(buttons, lights); i++)
        table.steps[i * (lights + 1)] = (uint8_t)lo_random_below(random, states);
    size_t exponents[LO_MAX_STATES + 1] = {0};
    for (unsigned rest = states; rest > 1; rest /= lo_least_prime_factor(rest))
        exponents[lo_least_prime_factor(rest)] =
            diagonal_exponent(&table, lo_least_prime_factor(rest));
    scramble(&table, moves * (buttons + lights), random);
    lo_route *route = checked_general_route(&table, lo_random_below(random, 2), random);
    for (unsigned prime = 2; prime <= states; prime++)
        if (lo_least_prime_factor(prime) == prime)
            assert_int_equal(quiet_exponent(route, prime), exponents[prime]);
    route->methods->free(route);
    free_table(&table);
}

TEST(every_number_of_states_counts_its_quiet_patterns) {
    lo_random random = {2};
    for (unsigned round = 0; round < rounds(255); round++)
        check_planted(2 + round % 255, 1 + lo_random_below(&random, 140),
                      1 + lo_random_below(&random, 140), 1 + lo_random_below(&random, 12), &random);
}

TEST(systems_of_several_strips_count_theirs) {
    static const unsigned STATES[] = {2, 2, 3, 4, 6, 27, 210, 251, 256};
    lo_random random = {3};
    for (unsigned round = 0; round < rounds(2 * LO_LENGTH(STATES)); round++) {
        unsigned states = STATES[round / 2 % LO_LENGTH(STATES)];
        size_t size = states == 2 || states == 6 ? 520 : 200;
        check_planted(states, size + lo_random_below(&random, size),
                      size + lo_random_below(&random, size), round % 2 ? 12 : 2, &random);
    }
}

int main(void) {
    RUN_TESTS(cmocka_unit_test(small_wirings_agree_with_brute_force),
              cmocka_unit_test(every_number_of_states_counts_its_quiet_patterns),
              cmocka_unit_test(systems_of_several_strips_count_theirs));
}
