/* A shortcut through JSON packs of one level a line. A line that differs only in its digits from
 * one that Jansson has parsed is the same kind of level, with its values in the same places. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { LEVEL_TEXTS = 3, MAX_LEVEL_LINE = 1 << 12 };

/* Zeroed, it fits no line. */
typedef struct line_pattern {
    size_t size;
    char text[MAX_LEVEL_LINE + 1];
    struct {
        size_t start, end; /* equal for a text that the level lacks */
    } places[LEVEL_TEXTS];
    char values[LEVEL_TEXTS][MAX_LEVEL_LINE + 1];
} line_pattern;

/* The line is an object whose member keys[i] has the value texts[i]; both may be NULL. Lines in
 * which that cannot be located beyond doubt leave a pattern that fits none. */
void pattern_learn(line_pattern *pattern, const char *line, size_t size, const char *const *keys,
                   char *const *texts);

/* If the bytes start with a line that fits, sets the texts and gives its size. Otherwise 0. */
size_t pattern_match(line_pattern *pattern, const char *bytes, size_t size, const char **texts);
