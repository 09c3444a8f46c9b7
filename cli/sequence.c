/* lightsout sequence: a line for each square board, as in an OEIS b-file. */
#include "command.h"
#include "output.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { LONGEST_LINE = 128 };

typedef struct listing {
    const settings *given;
    lo_options options;
    output out;
    bool write_failed; /* and has been complained of */
} listing;

/* Returns what follows the number, or NULL where there is no side. */
static const char *parse_side(const char *text, size_t *side) {
    if (!isdigit((unsigned char)*text))
        return NULL;
    char *rest;
    unsigned long long value = strtoull(text, &rest, 10);
    *side = (size_t)value;
    return value >= 1 && value <= LO_MAX_SIDE ? rest : NULL;
}

static bool parse_sides(const char *text, lo_sides *sides) {
    const char *rest = parse_side(text, &sides->first);
    sides->last = sides->first;
    if (rest && strncmp(rest, "..", 2) == 0)
        rest = parse_side(rest + 2, &sides->last);
    if (!rest || *rest)
        return complain("'%s' is not a range of sides from 1 to %d, such as 1..100", text,
                        LO_MAX_SIDE);
    return sides->first <= sides->last || complain("the range %s runs backwards", text);
}

static bool parse_name(const settings *given, lo_sequence *sequence) {
    const char *name = given->operands[0];
    *sequence = strcmp(name, "fewest") == 0 ? LO_SEQUENCE_FEWEST : LO_SEQUENCE_NULLITY;
    if (*sequence == LO_SEQUENCE_FEWEST)
        return true;
    if (strcmp(name, "nullity") != 0)
        return complain("there is no sequence '%s'; the choices are nullity and fewest", name);
    return !given->save || complain("--save keeps press patterns, which only 'fewest' has");
}

static bool put_lines(listing *list, const char *lines, size_t size) {
    if (list->out.bytes.write(list->out.bytes.context, lines, size))
        return true;
    list->write_failed = true;
    return complain("%s: cannot write: %s", output_failed_name(), strerror(errno));
}

static bool put_nullities(void *context, size_t first, const uint32_t *nullities, size_t count) {
    char lines[64 * LONGEST_LINE];
    size_t size = 0;
    for (size_t i = 0; i < count; i++) {
        size += snprintf(lines + size, LONGEST_LINE, "%zu %" PRIu32 "\n", first + i, nullities[i]);
        if (i + 1 < count && size + LONGEST_LINE <= sizeof lines)
            continue;
        if (!put_lines(context, lines, size))
            return false;
        size = 0;
    }
    return true;
}

static int list_nullities(listing *list, lo_sides sides) {
    lo_error error;
    if (lo_nullity_sequence(sides, list->given->wrap, &list->options, put_nullities, list, &error))
        return STATUS_DONE;
    if (!list->write_failed)
        complain_about(NULL, &error);
    return STATUS_BAD_INPUT;
}

static bool save_presses(const char *path, const lo_entry *presses) {
    output file = {0};
    lo_error error;
    bool ok = output_open_file(&file, path);
    if (ok) {
        lo_writer *writer = lo_writer_new(&file.bytes, &(lo_style){LO_FORMAT_PBM}, &error);
        ok = (writer && lo_write_board(writer, presses, &error) &&
              lo_writer_flush(writer, &error)) ||
             complain_about(path, &error);
        lo_writer_free(writer);
    }
    return output_close(&file, ok ? STATUS_DONE : STATUS_BAD_INPUT) == STATUS_DONE;
}

/* An unproved pattern has its own name, so that it never passes for a proved one or replaces it. */
static bool save_term(const char *folder, size_t side, const lo_puzzle *puzzle,
                      const lo_answer *answer) {
    char path[PATH_MAX];
    const char *remark = answer->verdict == LO_FEWEST ? "" : "-unproved";
    if (snprintf(path, sizeof path, "%s/%zu%s.pbm", folder, side, remark) >= (int)sizeof path)
        return complain("%s: %s", folder, strerror(ENAMETOOLONG));
    return save_presses(path, &(lo_entry){puzzle, answer->presses});
}

static bool put_term(listing *list, size_t side, const lo_answer *answer) {
    char line[LONGEST_LINE];
    int size = answer->verdict == LO_FEWEST
                   ? snprintf(line, sizeof line, "%zu %" PRIu64 "\n", side, answer->count)
                   : snprintf(line, sizeof line,
                              "# %zu not proved: at least %" PRIu64 ", at most %" PRIu64 "\n", side,
                              answer->lower_bound, answer->count);
    return put_lines(list, line, (size_t)size);
}

/* An all-lit board always has a solution, since each button turns its own light. */
static int list_fewest_term(listing *list, size_t side) {
    lo_rules rules = {{2, {side, side}}, .wrap = list->given->wrap};
    lo_error error;
    lo_answer answer = {0};
    lo_puzzle *puzzle = lo_puzzle_from_rules(&rules, &error);
    lo_solver *solver = puzzle ? lo_solver_new(puzzle, &list->options, &error) : NULL;
    lo_board *lit = solver ? lo_board_filled(&rules.shape, 2, 1, &error) : NULL;
    const char *folder = list->given->save;
    int status = STATUS_BAD_INPUT;
    if (!lit || !lo_solve(solver, lit, NULL, &list->options, &answer, &error))
        complain_about(NULL, &error);
    else if ((!folder || save_term(folder, side, puzzle, &answer)) && put_term(list, side, &answer))
        status = answer.verdict == LO_FEWEST ? STATUS_DONE : STATUS_UNPROVED;
    lo_answer_clear(&answer);
    lo_board_free(lit);
    lo_solver_free(solver);
    lo_puzzle_free(puzzle);
    return status;
}

static int list_fewest(listing *list, lo_sides sides) {
    const char *folder = list->given->save;
    if (folder && mkdir(folder, 0777) != 0 && errno != EEXIST) {
        complain("%s: %s", folder, strerror(errno));
        return STATUS_BAD_INPUT;
    }
    list->options.any_tie = true;
    int status = STATUS_DONE;
    for (size_t side = sides.first; side <= sides.last && status != STATUS_BAD_INPUT; side++) {
        int term = list_fewest_term(list, side);
        if (term != STATUS_DONE)
            status = term;
    }
    return status;
}

static bool narrow_to_shard(const settings *given, lo_sequence sequence, lo_sides *sides) {
    lo_error error;
    shard part = given->shard;
    return !part.count ||
           lo_sequence_shard(sequence, given->wrap, part.index, part.count, sides, &error) ||
           complain_about(NULL, &error);
}

static int run_sequence(const settings *given) {
    lo_sequence sequence;
    lo_sides sides = {0};
    listing list = {given, solving_options(given)};
    int status = STATUS_BAD_INPUT;
    if (parse_name(given, &sequence) && parse_sides(given->operands[1], &sides) &&
        narrow_to_shard(given, sequence, &sides) && output_open(&list.out, given, "text"))
        status = sequence == LO_SEQUENCE_FEWEST ? list_fewest(&list, sides)
                                                : list_nullities(&list, sides);
    return output_close(&list.out, status);
}

const command sequence_command = {
    .name = "sequence",
    .operands = "nullity|fewest A..B",
    .summary = "nullity or fewest presses for a range of square boards",
    .details =
        "Prints a line 'n value' for each side from A to B, as in an OEIS b-file. 'nullity'\n"
        "counts the independent quiet patterns, and 'fewest' the presses that turn off the\n"
        "all-lit board. A term that is not proved within --time-limit becomes a '#' line\n"
        "with both bounds. The outputs of --shard 1/N to N/N, end to end, are the whole.\n"
        "\n"
        "Example:\n"
        "  lightsout sequence nullity 1..25000\n"
        "  lightsout sequence fewest 1..40 --save patterns\n",
    .takes = TAKES_SEQUENCE | TAKES_LIMITS | TAKES_SHARD | TAKES_OUTPUT,
    .min_operands = 2,
    .max_operands = 2,
    .run = run_sequence,
};
