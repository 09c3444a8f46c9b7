/* The bridge between JavaScript and the library.
 *
 * JavaScript passes only numbers and addresses, and knows the layout of no struct. It fills in one
 * request through the functions in request.c, runs one of those in commands.c or describe.c,
 * and ends the request. A function that fails returns false, and leaves the reason in the request.
 */
#pragma once

#include "lightsout.h"

#define EXPORT(type, name, ...)                                                                    \
    __attribute__((export_name(#name))) type bridge_##name(__VA_ARGS__);                           \
    type bridge_##name(__VA_ARGS__)
#define IMPORT(name) __attribute__((import_module("host"), import_name(#name)))

typedef struct bridge_request {
    lo_reading reading;
    lo_options options;
    lo_goal goal;
    lo_entry entry; /* borrows from the fields below */
    lo_reader *reader;
    lo_puzzle *puzzle;
    lo_board *board, *stencil, *goal_pattern;
    char *title;
    lo_error error;
} bridge_request;

extern bridge_request request;

/* Hands bytes to JavaScript. */
extern const lo_output REQUEST_OUTPUT;

/* Sets request.error, and returns false. */
__attribute__((format(printf, 2, 3))) bool request_fail(lo_status status, const char *format, ...);

/* The place of `name` among `count` names, or -1 with an error that lists them. */
int request_choice(const char *what, const char *name, const char *const *names, int count);

/* Reads a board that belongs to no puzzle, which must have `shape` unless that is NULL. `what`
 * names it in an error. */
lo_board *request_read_board(const char *what, const char *text, const lo_shape *shape,
                             unsigned states);

/* A solver for the request's puzzle, which lasts until the next call. */
const lo_solver *request_solver(void);
