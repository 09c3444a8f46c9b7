/* The number of quiet patterns, against M4RI's rank and FLINT's Howell form. */
#include "support/wirings.h"

#include <flint/nmod_mat.h>
#include <m4ri/m4ri.h>

static const size_t REACHES[] = {3, 6, 12, SIZE_MAX};

TEST(two_states_agree_with_m4ri) {
    lo_random random = {1};
    for (unsigned round = 0; round < rounds(16); round++) {
        size_t buttons = 1 + lo_random_below(&random, 2500);
        size_t lights = round % 3 ? buttons : 1 + lo_random_below(&random, 2500);
        wiring_table table = random_table(2, buttons, lights, REACHES[round % 4], &random);
        mzd_t *matrix = mzd_init((rci_t)buttons, (rci_t)lights);
        for (size_t button = 0; button < buttons; button++)
            for (size_t light = 0; light < lights; light++)
                mzd_write_bit(matrix, (rci_t)button, (rci_t)light,
                              table.steps[button * lights + light]);
        lo_route *route = checked_general_route(&table, round / 4 % 2, &random);
        assert_int_equal(route->generators, buttons - (size_t)mzd_echelonize(matrix, 0));
        route->methods->free(route);
        mzd_free(matrix);
        free_table(&table);
    }
}

static size_t exponent_in(unsigned number, unsigned prime) {
    return number % prime ? 0 : 1 + exponent_in(number / prime, prime);
}

/* A row of the Howell form whose first entry is d multiplies the reachable boards by states / d. */
static size_t reachable_exponent(const nmod_mat_t howell, slong rank, unsigned prime) {
    size_t exponent = 0;
    for (slong row = 0, column = 0; row < rank; row++) {
        while (!nmod_mat_entry(howell, row, column))
            column++;
        exponent += exponent_in(howell->mod.n / nmod_mat_entry(howell, row, column), prime);
    }
    return exponent;
}

TEST(more_states_agree_with_flint) {
    static const unsigned STATES[] = {3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 72, 210, 243, 251, 256};
    lo_random random = {2};
    for (unsigned round = 0; round < rounds(4 * LO_LENGTH(STATES)); round++) {
        unsigned states = STATES[round % LO_LENGTH(STATES)];
        size_t buttons = 1 + lo_random_below(&random, 250);
        size_t lights = round % 3 ? buttons : 1 + lo_random_below(&random, 250);
        wiring_table table = random_table(states, buttons, lights, REACHES[round % 4], &random);
        nmod_mat_t matrix; /* FLINT needs at least as many rows as columns */
        nmod_mat_init(matrix, (slong)lo_max(buttons, lights), (slong)lights, states);
        for (size_t button = 0; button < buttons; button++)
            for (size_t light = 0; light < lights; light++)
                nmod_mat_entry(matrix, button, light) = table.steps[button * lights + light];
        slong rank = nmod_mat_howell_form(matrix);
        lo_route *route = checked_general_route(&table, round / 4 % 2, &random);
        for (unsigned prime = 2; prime <= states; prime++)
            if (n_is_prime(prime))
                assert_int_equal(quiet_exponent(route, prime),
                                 buttons * exponent_in(states, prime) -
                                     reachable_exponent(matrix, rank, prime));
        route->methods->free(route);
        nmod_mat_clear(matrix);
        free_table(&table);
    }
}

int main(void) {
    RUN_TESTS(cmocka_unit_test(two_states_agree_with_m4ri),
              cmocka_unit_test(more_states_agree_with_flint));
}
