/* The files of --checkpoint and --shard. */
#pragma once

#include "command.h"

typedef struct checkpoint checkpoint;

/* Loads the file if it exists, and sets up `options` to resume from it and save to it. */
checkpoint *checkpoint_open(const settings *given, lo_options *options);
void checkpoint_close(checkpoint *file);
