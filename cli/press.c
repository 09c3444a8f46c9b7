#include "board_file.h"
#include "boards.h"
#include "output.h"
#include "progress.h"

#include <string.h>

typedef struct pressing {
    const settings *given;
    boards source;
    board_file presses;
    lo_writer *writer;
} pressing;

static bool open_presses(pressing *job, const lo_puzzle *puzzle) {
    const settings *given = job->given;
    lo_reading reading = {{.states = lo_puzzle_states(puzzle)}};
    return board_file_open(&job->presses, given->operands[given->operand_count - 1], &reading,
                           given) &&
           (job->presses.reader ||
            complain("%s: presses are rows of digits, as --format grid writes them",
                     job->presses.in.name));
}

/* Where solve wrote a verdict in place of presses, the reader finds a title. */
static bool is_verdict(const char *title) {
    return title && (strcmp(title, "unsolvable") == 0 || strcmp(title, "over-limit") == 0 ||
                     strcmp(title, "unknown") == 0);
}

static bool press_entry(pressing *job, const lo_entry *entry) {
    const char *file = job->presses.in.name;
    const lo_entry *presses;
    lo_error error = {0};
    if (!lo_reader_expect(job->presses.reader, lo_puzzle_buttons(entry->puzzle), &error))
        return complain_about(file, &error);
    if (!board_file_next(&job->presses, &presses))
        return false;
    if (!presses)
        return complain("%s: there are fewer sets of presses than boards", file);
    if (is_verdict(presses->title))
        return complain("%s: the board at line %llu has '%s' in place of presses", file,
                        (unsigned long long)entry->line, presses->title);
    lo_entry left = *entry;
    lo_board *board = lo_press(entry->puzzle, entry->board, presses->board, &error);
    bool ok = (left.board = board) && lo_write_board(job->writer, &left, &error);
    lo_board_free(board);
    error.line = error.status == LO_BAD_INPUT ? presses->line : 0;
    return ok || complain_about(error.status == LO_READ_FAILED ? NULL : file, &error);
}

static bool press_all(pressing *job) {
    const lo_entry *entry;
    if (!boards_next(&job->source, &entry) || !open_presses(job, entry->puzzle))
        return false;
    while (entry)
        if (!press_entry(job, entry) || !boards_next(&job->source, &entry))
            return false;
    return board_file_next(&job->presses, &entry) &&
           (!entry || complain("%s:%llu: there are more sets of presses than boards",
                               job->presses.in.name, (unsigned long long)entry->line));
}

static bool operands_check(const settings *given) {
    if (given->operand_count == 1)
        return given->fill || complain("usage: lightsout press [OPTIONS] BOARD PRESSES");
    return strcmp(given->operands[0], "-") != 0 || strcmp(given->operands[1], "-") != 0 ||
           complain("the board and the presses cannot both come from standard input");
}

static int run(const settings *given) {
    pressing job = {given};
    output out = {0};
    lo_error error;
    progress_start();
    bool ok =
        operands_check(given) &&
        boards_open(&job.source, given, given->operand_count == 2 ? given->operands[0] : NULL) &&
        output_open(&out, given, "grid text count list json pbm png svg") &&
        ((job.writer = lo_writer_new(&out.bytes, &out.style, &error)) ||
         complain_about(NULL, &error)) &&
        press_all(&job);
    if (job.writer && !lo_writer_flush(job.writer, &error) && ok)
        ok = complain_about(NULL, &error);
    lo_writer_free(job.writer);
    board_file_close(&job.presses);
    boards_close(&job.source);
    return output_close(&out, ok ? STATUS_DONE : STATUS_BAD_INPUT);
}

const command press_command = {
    "press",
    "BOARD PRESSES",
    "the board that is left after some presses",
    "Makes the presses in the file PRESSES on the board in the file BOARD, each with the one\n"
    "in the same place where there are several. Either may be - for standard input, and\n"
    "--fill takes the place of BOARD. The format 'count' adds up the lights that are left.\n"
    "Formats: grid (default), text, count, list, json, pbm, png, svg.\n\n"
    "Example:\n"
    "  lightsout solve board.txt --format grid | lightsout press board.txt -\n",
    TAKES_PUZZLE | TAKES_TEXT | TAKES_FILL | TAKES_GOAL | TAKES_FORMAT | TAKES_OUTPUT,
    .min_operands = 1,
    .max_operands = 2,
    .run = run};
