#include "boards.h"
#include "output.h"

static bool explain(const settings *given, boards *source, output *out, lo_verdict *verdict) {
    lo_lesson lesson = {.first_row = given->first_row};
    lo_error error;
    if (given->method && !lo_method_named(given->method, &lesson.method, &error))
        return complain_about(NULL, &error);
    const lo_entry *entry;
    if (!boards_open(source, given, first_operand(given)) || !boards_only(source, &entry) ||
        !output_open(out, given, "text svg json"))
        return false;
    lesson.style = out->style;
    lo_options options = solving_options(given);
    return lo_explain(entry, &source->goal, &lesson, &options, &out->bytes, verdict, &error) ||
           complain_about(NULL, &error);
}

static int run(const settings *given) {
    boards source = {0};
    output out = {0};
    lo_verdict verdict = LO_FEWEST;
    bool ok = explain(given, &source, &out, &verdict);
    boards_close(&source);
    lo_tally tally = {0};
    tally.boards[verdict]++;
    return output_close(&out, ok ? status_of(&tally) : STATUS_BAD_INPUT);
}

const command explain_command = {
    .name = "explain",
    .operands = "[FILE]",
    .summary = "the solution worked step by step",
    .details = "Runs a textbook method on one board, and shows what it did. For a plain\n"
               "rectangle that is the chase, row by row; for any other puzzle, and with --method\n"
               "gauss, it is the system of equations. --first-row chases just the row that you\n"
               "give. The formats are text, svg and json.\n"
               "\n"
               "Example:\n"
               "  echo 011010/100111/001001/100101/011100 | lightsout explain\n"
               "  lightsout explain --size 4x4 --fill on --method gauss -o steps.svg\n",
    .takes = TAKES_PUZZLE | TAKES_TEXT | TAKES_FILL | TAKES_GOAL | TAKES_SEARCH | TAKES_LIMITS |
             TAKES_FORMAT | TAKES_OUTPUT | TAKES_METHOD | TAKES_FIRST_ROW,
    .max_operands = 1,
    .time_limit = 10,
    .run = run,
};
