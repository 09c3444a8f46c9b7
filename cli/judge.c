#include "input.h"
#include "output.h"

#include <stdio.h>

static int list_judges(void) {
    const lo_judge *judge;
    for (size_t i = 0; (judge = lo_judge_at(i)); i++)
        printf("%-14s %s\n", judge->name, judge->description);
    return STATUS_DONE;
}

static bool act_as(const lo_judge *judge, const settings *given, const output *out) {
    const char *path = given->operand_count == 2 ? given->operands[1] : NULL;
    lo_error error;
    if (given->generate.given && path)
        return complain("--generate writes an input, so there is no file to read");
    if (given->generate.given)
        return lo_judge_generate(judge, given->generate.value, &out->bytes, &error) ||
               complain_about(NULL, &error);
    input in;
    if (!input_open(&in, path, given->encoding))
        return false;
    lo_options options = solving_options(given);
    bool ok = lo_judge_run(judge, &in.bytes, &out->bytes, &options, &error) ||
              complain_about(in.name, &error);
    input_close(&in);
    return ok;
}

static int run(const settings *given) {
    if (!given->operand_count && !given->generate.given)
        return list_judges();
    lo_error error;
    output out = {0};
    const lo_judge *judge = lo_judge_named(given->operand_count ? given->operands[0] : "", &error);
    bool ok = (judge || complain("%s; 'lightsout judge' lists them", error.message)) &&
              (!given->lit || complain("a judge has its own symbols, so it takes no --lit")) &&
              output_open_file(&out, given->output) && act_as(judge, given, &out);
    return output_close(&out, ok ? STATUS_DONE : STATUS_BAD_INPUT);
}

const command judge_command = {
    "judge",
    "[NAME [FILE]]",
    "read and write exactly as an online judge does",
    "Answers the input in FILE, or on standard input, byte for byte as the judge expects.\n"
    "Without NAME, lists the judges. With --generate, writes a test input instead.\n\n"
    "Example:\n"
    "  lightsout judge acwing95 --generate 1 > in.txt\n"
    "  ./mine < in.txt | diff - <(lightsout judge acwing95 in.txt)\n",
    TAKES_JUDGE | TAKES_TEXT | TAKES_OUTPUT,
    .max_operands = 2,
    .run = run};
