#pragma once

#include "command.h"

/* The boards that the options ask for. Without --seed, the seed is a new one. */
bool read_recipe(const settings *given, lo_recipe *recipe);
