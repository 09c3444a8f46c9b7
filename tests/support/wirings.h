/* Wirings as plain tables, so that a test can work out what presses do without the library. */
#pragma once

#include "support/test.h"

#include "solve/route.h"

typedef struct wiring_table {
    unsigned states;
    size_t buttons, lights;
    uint8_t *steps; /* a row of lights for each button */
    bool *locked;
} wiring_table;

/* Each button has a random step at about `reach` lights, and none is locked. */
wiring_table random_table(unsigned states, size_t buttons, size_t lights, size_t reach,
                          lo_random *random);
void free_table(wiring_table *table);

lo_puzzle *puzzle_of_table(const wiring_table *table, bool as_matrix);

/* What the presses add to each light. */
void table_effect(const wiring_table *table, const uint8_t *presses, uint8_t *lights);

/* Checks the route's presses, or its witness, against the table. True if there are presses. */
bool check_route_solve(const wiring_table *table, const lo_route *route, const uint8_t *need);

/* Writes a quiet pattern of the route, and checks that it is one. */
void check_route_quiet(const wiring_table *table, const lo_route *route,
                       const uint8_t *coefficients, uint8_t *presses);

/* The general route, checked on a few random needs and quiet patterns. */
lo_route *checked_general_route(const wiring_table *table, bool as_matrix, lo_random *random);

/* How often a prime divides the number of quiet patterns. */
size_t quiet_exponent(const lo_route *route, unsigned prime);
