/* Failures, as a status and a sentence. */
#pragma once

#include "lightsout.h"

/* Fills `error`, which may be NULL. Lines count from 1, and 0 means none. */
__attribute__((format(printf, 4, 5), cold)) void
lo_error_set(lo_error *error, lo_status status, uint64_t line, const char *format, ...);

/* The same, as expressions that are false. They are macros so that the compiler and the analyser
 * can see that. */
#define LO_FAIL(error, status, ...) (lo_error_set(error, status, 0, __VA_ARGS__), false)
#define LO_FAIL_AT(error, line, ...) (lo_error_set(error, LO_BAD_INPUT, line, __VA_ARGS__), false)

/* Whether the failure is about what was read, so that a line number belongs with it. */
static inline bool lo_blames_input(const lo_error *error) {
    return error->status == LO_BAD_INPUT || error->status == LO_UNSUPPORTED ||
           error->status == LO_TOO_LARGE;
}

/* The ending of a plural noun. */
static inline const char *lo_plural(uint64_t count) {
    return count == 1 ? "" : "s";
}
