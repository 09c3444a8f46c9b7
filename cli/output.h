/* Standard output, or the file of -o, which is written whole or not at all. */
#pragma once

#include "command.h"

typedef struct output {
    lo_output bytes; /* points into this struct, which must not move */
    lo_style style;  /* for "png", LO_FORMAT_PIXMAP, which `bytes` encodes */
    struct output_state *state;
} output;

/* `formats` lists the names that the command accepts, with spaces between and the default first.
 * The choice comes from --format, or else the extension of -o. */
bool output_open(output *out, const settings *given, const char *formats);

/* A file for bytes of any kind, under the same rule. */
bool output_open_file(output *out, const char *path);

/* Keeps the file, unless `status` is STATUS_BAD_INPUT. Returns the exit status, which becomes
 * STATUS_BAD_INPUT if the file cannot be kept. A zeroed output is accepted. */
int output_close(output *out, int status);

/* The name of the last output that could not be written, for its message. */
const char *output_failed_name(void);
void output_blame(const char *name);
