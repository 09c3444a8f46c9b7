/* The route for any wiring and any number of states: peeling, then elimination of the core. */
#pragma once

#include "solve/route.h"

lo_route *lo_general_route(const lo_puzzle *puzzle, lo_job *job);
bool lo_is_general(const lo_route *route);

/* What a general route does to any need, written out for small puzzles.
 *
 * The outputs are linear in the need: first a number of presses for each button, and then some
 * checks. The need can be met if each check is a multiple of its divisor. The route's solution is
 * then the presses, plus each quotient times its correction. Only states with a square factor have
 * divisors below the number of states, and so corrections; such checks come first. */
typedef struct lo_formula {
    size_t checks, corrected;
    size_t stride;        /* of `outputs` */
    uint8_t *outputs;     /* for a need of 1 at each light in turn */
    uint16_t *divisors;   /* for each check */
    uint8_t *corrections; /* a row of presses for each check that has one */
} lo_formula;

/* The formula must be cleared even on failure. */
bool lo_general_formula(const lo_route *route, lo_formula *formula, lo_error *error);
void lo_formula_clear(lo_formula *formula);
