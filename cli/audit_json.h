/* Level packs in JSON. */
#pragma once

#include "command.h"

/* Adds every level in a series of JSON values, each of which is a level, a list of them, or an
 * object with such a list under "levels". The options for columns name its keys. */
bool audit_json(lo_audit *audit, const lo_input *bytes, const settings *given, lo_error *error);
