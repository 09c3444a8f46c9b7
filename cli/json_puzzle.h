/* The JSON puzzle of docs/formats.md. This only unpacks it: the library checks what it says. */
#pragma once

#include "input.h"

typedef struct json_puzzle {
    lo_entry entry;
    bool has_goal;
    lo_goal goal;
    struct json_t *document; /* which owns the names */
} json_puzzle;

/* `states` is that of --states, or 0. The result is cleared even after a failure. */
bool json_puzzle_read(json_puzzle *read, input *in, unsigned states);
void json_puzzle_clear(json_puzzle *read);

/* Reads "off", "on", "uniform" or a number. */
bool parse_goal(const char *text, lo_goal *goal);
