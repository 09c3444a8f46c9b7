#include "boards.h"
#include "checkpoint.h"
#include "output.h"

typedef struct solving {
    boards source;
    lo_method method;
    lo_options options;
    const char *checkpoint_name;
    lo_writer *writer;
    lo_tally tally;
} solving;

static bool solve_entry(solving *job, const lo_entry *entry) {
    const lo_goal *goal = &job->source.goal;
    lo_answer answer = {0};
    lo_error error;
    bool ok = lo_solve_by(job->method, entry->puzzle, entry->board, goal, &job->options, &answer,
                          NULL, &error) &&
              lo_write_answer(job->writer, entry, goal, &job->options, &answer, &error) &&
              lo_writer_flush(job->writer, &error);
    job->tally.boards[answer.verdict] += ok;
    lo_answer_clear(&answer);
    if (ok)
        return true;
    if (error.status == LO_BAD_CHECKPOINT)
        return complain_about(job->checkpoint_name, &error);
    error.line = error.line ? error.line : entry->line;
    return complain_about(job->source.name, &error);
}

static bool solve_all(solving *job) {
    const lo_entry *entry;
    lo_error error;
    if (job->options.checkpointing)
        return boards_only(&job->source, &entry) && solve_entry(job, entry);
    if (job->source.reader && job->method == LO_METHOD_AUTO)
        return lo_solve_all(job->source.reader, job->writer, &job->source.goal, &job->options,
                            &job->tally, &error) ||
               complain_about(job->source.name, &error);
    while (boards_next(&job->source, &entry)) {
        if (!entry)
            return true;
        if (!solve_entry(job, entry))
            break;
    }
    return false;
}

static bool uses_checkpoints(const settings *given) {
    return given->checkpoint || given->shard.count || given->part_count;
}

static bool choose_method(const settings *given, lo_method *method) {
    lo_error error;
    if (given->method && !lo_method_named(given->method, method, &error))
        return complain_about(NULL, &error);
    return !uses_checkpoints(given) || (*method == LO_METHOD_AUTO && !given->any) ||
           complain("--checkpoint and --shard belong to the engine's search, which --any and "
                    "--method replace");
}

static int run(const settings *given) {
    solving job = {.options = solving_options(given)};
    job.options.stream = true;
    job.checkpoint_name = given->part_count ? given->parts[0] : given->checkpoint;
    output out = {0};
    checkpoint *saved = NULL;
    lo_error error;
    bool ok = choose_method(given, &job.method) &&
              boards_open(&job.source, given, first_operand(given)) &&
              (!uses_checkpoints(given) || (saved = checkpoint_open(given, &job.options))) &&
              output_open(&out, given, "text grid count list first-row json pbm png svg") &&
              ((job.writer = lo_writer_new(&out.bytes, &out.style, &error)) ||
               complain_about(NULL, &error)) &&
              solve_all(&job);
    if (given->any && !given->max_presses.given)
        job.tally.boards[LO_UNPROVED] = 0; /* nobody asked for a proof */
    lo_writer_free(job.writer);
    checkpoint_close(saved);
    boards_close(&job.source);
    return output_close(&out, ok ? status_of(&job.tally) : STATUS_BAD_INPUT);
}

const command solve_command = {
    "solve",
    "[FILE]",
    "the fewest presses for each board",
    "Finds the fewest presses for each board in FILE, or on standard input. A board is\n"
    "rows of digits, with a blank line between boards, or one line with / between rows.\n"
    "Each search has 10 seconds, unless --time-limit says otherwise.\n"
    "Formats: text (default), grid, count, list, first-row, json, pbm, png, svg.\n\n"
    "Example:\n"
    "  echo 01010/10101/01110/10101/01010 | lightsout solve\n"
    "  lightsout solve --size 39x39 --fill on -o answer.png\n",
    TAKES_PUZZLE | TAKES_TEXT | TAKES_FILL | TAKES_GOAL | TAKES_SEARCH | TAKES_LIMITS |
        TAKES_FORMAT | TAKES_OUTPUT | TAKES_METHOD | TAKES_CHECKPOINT | TAKES_SHARD,
    .max_operands = 1,
    .time_limit = 10,
    .run = run};
