/* A file or standard input, as UTF-8. Functions here, and in the other headers of the command,
 * complain themselves before they return false. */
#pragma once

#include "lightsout.h"

typedef struct input {
    const char *name; /* for messages */
    lo_input bytes;   /* points into this struct, which must not move */
    struct input_state *state;
} input;

/* A NULL or "-" path is standard input. `encoding` may be NULL. */
bool input_open(input *in, const char *path, const char *encoding);
void input_close(input *in);

/* Whether the input holds a JSON object, or a list of them. Uses nothing up. */
bool input_is_json(input *in);
