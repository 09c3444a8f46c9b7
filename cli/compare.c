#include "boards.h"
#include "output.h"

#include <stdio.h>
#include <string.h>

/* Reads names with commas between. NULL is no choice. */
static bool choose_methods(const char *names, unsigned *methods) {
    while (names) {
        size_t length = strcspn(names, ",");
        char name[64];
        snprintf(name, sizeof name, "%.*s", (int)length, names);
        lo_method method;
        lo_error error;
        if (!lo_method_named(name, &method, &error))
            return complain_about(NULL, &error);
        *methods |= 1U << method;
        names = names[length] ? names + length + 1 : NULL;
    }
    return true;
}

static bool find_entry(const settings *given, boards *source, const lo_entry **entry) {
    const char *path = first_operand(given);
    if (given->random.given && !given->random.value)
        return complain("--random needs at least one board");
    if (given->random.given && given->fill)
        return complain("--random and --fill both give the boards, so choose one");
    if (given->random.given)
        return boards_puzzle(source, given, path, entry);
    if (given->seed.given)
        return complain("--seed chooses the boards of --random, which was not given");
    return boards_open(source, given, path) && boards_only(source, entry);
}

static bool compare(const settings *given, boards *source, output *out, bool *agreed) {
    lo_comparing comparing = {given->random.value, given->seed.value};
    const lo_entry *entry = NULL;
    if (!choose_methods(given->method, &comparing.methods) || !find_entry(given, source, &entry) ||
        !output_open(out, given, "text json"))
        return false;
    comparing.style = out->style;
    lo_options options = solving_options(given);
    lo_error error;
    return lo_compare(entry, &source->goal, &comparing, &options, &out->bytes, agreed, &error) ||
           complain_about(NULL, &error);
}

static int run(const settings *given) {
    boards source = {0};
    output out = {0};
    bool agreed = false, ok = compare(given, &source, &out, &agreed);
    boards_close(&source);
    return output_close(&out, !ok ? STATUS_BAD_INPUT : agreed ? STATUS_DONE : STATUS_NO_SOLUTION);
}

const command compare_command = {
    .name = "compare",
    .operands = "[FILE]",
    .summary = "the textbook methods side by side on one board",
    .details = "Runs each method on one board, or on --random N boards, and shows its tries,\n"
               "operations, memory and time. --method picks some, with commas between. A method\n"
               "that would pass the time limit, over all the boards, is skipped. The status is 1\n"
               "only if a method disagrees with the engine. The formats are text and json.\n"
               "\n"
               "Example:\n"
               "  echo 011010/100111/001001/100101/011100 | lightsout compare\n"
               "  lightsout compare --size 5x6 --random 200000 --seed 1 --method rolling,gauss\n",
    .takes = TAKES_PUZZLE | TAKES_TEXT | TAKES_FILL | TAKES_GOAL | TAKES_SEARCH | TAKES_LIMITS |
             TAKES_FORMAT | TAKES_OUTPUT | TAKES_METHOD | TAKES_SEED | TAKES_COMPARE,
    .max_operands = 1,
    .time_limit = 5,
    .run = run,
};
