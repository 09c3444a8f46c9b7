/* The files of --checkpoint, --shard and merge. */
#pragma once

#include "command.h"

typedef struct checkpoint checkpoint;

/* Sets up `options` to merge the parts, to resume from the file if it exists, and to save to it.
 * From then on an interrupt stops the search, and ends the program only once that is saved. */
checkpoint *checkpoint_open(const settings *given, lo_options *options);
void checkpoint_close(checkpoint *file);

/* Whether the file starts as a checkpoint does. Says nothing if it cannot be read. */
bool is_checkpoint_file(const char *path);
