/* What every test program needs: cmocka, and a few helpers that fail the test on any error. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#include "lightsout.h"

#ifdef __cplusplus
extern "C" {
#endif

#include <cmocka.h>

#include "base/bits.h"
#include "base/random.h"

#define TEST(name) static void name(void **state __attribute__((unused)))

/* The body of main. Skips the program where the processor lacks the instruction set asked for. */
#define RUN_TESTS(...)                                                                             \
    const struct CMUnitTest tests[] = {__VA_ARGS__};                                               \
    return has_wanted_set() ? cmocka_run_group_tests(tests, NULL, NULL) : 77

/* Fails the test with the library's message, unless a call that was given &test_error succeeded. */
#define OK(call) ((call) ? (void)0 : fail_with_error(#call, __FILE__, __LINE__))

extern lo_error test_error;

__attribute__((noreturn)) void fail_with_error(const char *call, const char *file, int line);
bool has_wanted_set(void);

/* `count` times the environment's TEST_SCALE, for longer runs of the property tests. */
unsigned rounds(unsigned count);

/* Opens a file of published data, or skips the test where that is absent. */
FILE *open_data(const char *name);

/* A grid puzzle with default rules. */
lo_puzzle *plain_puzzle(size_t rows, size_t columns);

/* A held board from digits, ignoring slashes and spaces. */
lo_board *board_of(const lo_shape *shape, unsigned states, const char *digits);
lo_board *random_board(const lo_shape *shape, unsigned states, lo_random *random);

/* Uniform over the buttons that can be pressed, and the board that those presses turn off. */
lo_board *random_presses(const lo_puzzle *puzzle, lo_random *random);
lo_board *board_undone_by(const lo_puzzle *puzzle, const lo_board *presses);

void assert_boards_equal(const lo_board *a, const lo_board *b);

#ifdef __cplusplus
}
#endif
