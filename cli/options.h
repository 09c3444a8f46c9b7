/* The one table of options, which both parsing and help come from. */
#pragma once

#include "command.h"

#include <stdio.h>

/* `arguments` starts with the command's name. Sets `wants_help`, and stops, at --help. */
bool options_parse(const command *chosen, int count, char **arguments, settings *given,
                   bool *wants_help);

/* Lists the options that the command takes. */
void options_print(const command *chosen, FILE *to);

/* For shell completion, a word a line: the options, or the values of the one named `previous`. */
void options_complete(const command *chosen, const char *previous, const char *current);

/* Reads a whole number, and nothing else. */
bool parse_number(const char *text, uint64_t *value);
