/* Level packs in JSON. */
#pragma once

#include "lightsout.h"

/* Adds every level in a series of JSON values, each of which is a level, a list of them, or an
 * object with such a list under "levels". `keys` is like the columns of a table. */
bool audit_json(lo_audit *audit, const lo_input *bytes, const lo_headings *keys, lo_error *error);
