/* The puzzle, goal and boards that the command line describes. */
#pragma once

#include "command.h"
#include "input.h"

typedef struct boards {
    lo_reading reading; /* the puzzle options; `puzzle` is set by --preset, --puzzle and --graph */
    lo_goal goal;       /* from --goal, the preset or the JSON puzzle */
    const char *name;   /* of the file of boards, for messages; NULL where there is none */
    lo_reader *reader;  /* NULL for --fill and for a JSON puzzle */
    struct boards_state *state;
} boards;

/* Reads the puzzle and goal options only. The struct must not move, and is closed even on failure.
 */
bool boards_describe(boards *source, const settings *given);

/* The same, and opens `path` (NULL for standard input), unless --fill makes the board.
 */
bool boards_open(boards *source, const settings *given, const char *path);

/* The next entry, or NULL at the end. */
bool boards_next(boards *source, const lo_entry **entry);

/* The first entry, where a second one is an error. */
bool boards_only(boards *source, const lo_entry **entry);

/* For commands that need a puzzle and no board: the entry in `path`, if that is not NULL, and
 * otherwise one from the options, whose board is NULL. Opens the source itself. */
bool boards_puzzle(boards *source, const settings *given, const char *path, const lo_entry **entry);

void boards_close(boards *source);
