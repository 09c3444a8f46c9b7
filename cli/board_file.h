/* A file of boards in any form: what the library's reader takes, or a JSON puzzle. */
#pragma once

#include "command.h"
#include "json_puzzle.h"

typedef struct board_file {
    input in;
    lo_reader *reader; /* NULL for a JSON puzzle */
    json_puzzle json;
    bool has_ended;
    lo_entry only;
    char *only_title;
} board_file;

/* The struct must not move, and is closed even on failure. */
bool board_file_open(board_file *file, const char *path, const lo_reading *reading,
                     const settings *given);

/* The next entry, or NULL at the end. */
bool board_file_next(board_file *file, const lo_entry **entry);

/* A copy of the first entry, where a second one is an error. It lasts until the file is closed. */
bool board_file_only(board_file *file, const lo_entry **entry);

void board_file_close(board_file *file);
