/* The searches. A cost is an estimate in seconds on one core, and is infinite where the search does
 * not apply. It is the same on every machine, so that a checkpoint can move between them. A search
 * returns false only on an error: running out of time is not one. */
#pragma once

#include "minimize/search.h"

/* Weighs every solution, each one addition away from the last. */
double lo_gray_cost(const lo_space *space);
bool lo_gray_search(lo_search *search);
