/* Fills in a request: its options, then its puzzle and board, and last its goal. A NULL string
 * leaves the default. Text must last until the request ends. */
#include "bridge.h"

#include <stdlib.h>
#include <string.h>

bridge_request request;

static const char *const WRAP_NAMES[] = {[LO_WRAP_NONE] = "none",
                                         [LO_WRAP_ROWS] = "rows",
                                         [LO_WRAP_COLUMNS] = "columns",
                                         [LO_WRAP_ALL] = "all"};

IMPORT(progress)
bool host_progress(const char *stage, double done, double seconds_left, double lower, double upper);

IMPORT(read) ptrdiff_t host_read(void *context, void *buffer, size_t size);
IMPORT(write) bool host_write(void *context, const void *bytes, size_t size);

const lo_output REQUEST_OUTPUT = {.write = host_write};

EXPORT(void *, allocate, size_t size) {
    return malloc(size);
}

EXPORT(void, release, void *block) {
    free(block);
}

EXPORT(void, end, void) {
    lo_reader_free(request.reader);
    lo_puzzle_free(request.puzzle);
    lo_board_free(request.board);
    lo_board_free(request.stencil);
    lo_board_free(request.goal_pattern);
    free(request.title);
    request = (bridge_request){0};
}

static bool report(void *context, const lo_progress *progress) {
    (void)context;
    return host_progress(progress->stage, progress->done, progress->seconds_left,
                         (double)progress->lower_bound, (double)progress->upper_bound);
}

/* A negative max_presses sets no limit. */
EXPORT(void, set_options, bool any, double max_presses, double time_limit) {
    request.options = (lo_options){.any = any,
                                   .has_max_presses = max_presses >= 0,
                                   .max_presses = max_presses >= 0 ? (uint64_t)max_presses : 0,
                                   .time_limit = time_limit,
                                   .progress = report};
}

EXPORT(bool, set_rules, const char *size, unsigned states, const char *lit) {
    request.reading.rules.states = states;
    request.reading.lit = lit;
    return !size || lo_shape_parse(size, &request.reading.rules.shape, &request.error);
}

EXPORT(bool, set_wrap, const char *name) {
    int wrap = request_choice("wrap", name, WRAP_NAMES, LO_WRAP_ALL + 1);
    request.reading.rules.wrap = (lo_wrap)wrap;
    return wrap >= 0;
}

EXPORT(const char *, wrap, void) {
    const lo_rules *rules = lo_puzzle_rules(request.entry.puzzle);
    return WRAP_NAMES[rules ? rules->wrap : LO_WRAP_NONE];
}

EXPORT(bool, set_pattern, const char *name) {
    const char *names[LO_PATTERN_COUNT];
    for (int index = 0; index < LO_PATTERN_COUNT; index++)
        names[index] = lo_pattern_name((lo_pattern)index);
    int pattern = request_choice("pattern", name, names, LO_PATTERN_COUNT);
    request.reading.rules.pattern = (lo_pattern)pattern;
    return pattern >= 0;
}

lo_board *request_read_board(const char *what, const char *text, const lo_shape *shape,
                             unsigned states) {
    lo_reading reading = {.rules.states = states, .lit = request.reading.lit};
    if (shape)
        reading.rules.shape = *shape;
    lo_error error = {0};
    lo_reader *reader = lo_reader_from_text(text, strlen(text), &reading, &error);
    const lo_entry *entry = NULL;
    lo_board *board =
        reader && lo_read(reader, &entry, &error) ? lo_board_hold(entry->board, &error) : NULL;
    lo_reader_free(reader);
    if (!board)
        request_fail(error.status, "in the %s, %s", what, error.message);
    return board;
}

EXPORT(bool, set_stencil, const char *text) {
    request.stencil = request_read_board("pattern", text, NULL, request.reading.rules.states);
    request.reading.rules.stencil = request.stencil;
    return request.stencil;
}

static bool use_puzzle(lo_puzzle *puzzle) {
    request.puzzle = puzzle;
    request.reading.puzzle = request.entry.puzzle = puzzle;
    return puzzle;
}

static bool use_goal(lo_board *pattern) {
    lo_board_free(request.goal_pattern);
    request.goal = (lo_goal){.pattern = request.goal_pattern = pattern};
    return pattern;
}

EXPORT(bool, set_preset, const char *name) {
    const lo_preset *preset = lo_preset_named(name, &request.error);
    return preset && use_puzzle(lo_preset_puzzle(preset, &request.error)) &&
           (!preset->goal || use_goal(lo_preset_goal(preset, &request.error)));
}

/* The states and any size are those of the rules. */
EXPORT(bool, set_wiring, const char *board, size_t lights, size_t buttons, const size_t *starts,
       const uint32_t *targets, const uint8_t *steps, const bool *locked) {
    const lo_rules *rules = &request.reading.rules;
    lo_wiring wiring = {rules->states, lights, buttons, starts,      targets,
                        steps,         NULL,   locked,  rules->shape};
    if (!use_puzzle(lo_puzzle_from_wiring(&wiring, &request.error)))
        return false;
    request.board =
        request_read_board("lights", board, lo_puzzle_lights(request.puzzle), rules->states);
    request.entry.board = request.board;
    return request.board;
}

EXPORT(bool, set_title, const char *title) {
    request.entry.title = request.title = strdup(title);
    return request.title || request_fail(LO_NO_MEMORY, "out of memory");
}

/* For a call that is given no board: one with every light off. */
EXPORT(bool, use_blank_board, void) {
    if (!request.puzzle &&
        !use_puzzle(lo_puzzle_from_rules(&request.reading.rules, &request.error)))
        return false;
    request.entry.board = request.board = lo_board_filled(
        lo_puzzle_lights(request.puzzle), lo_puzzle_states(request.puzzle), 0, &request.error);
    return request.board;
}

EXPORT(bool, open_input, void) {
    request.reader =
        lo_reader_new(&(lo_input){.read = host_read}, &request.reading, &request.error);
    return request.reader;
}

/* Takes the input's board, and refuses a second one. */
EXPORT(bool, read_only_board, void) {
    const lo_entry *entry;
    if (!lo_read(request.reader, &entry, &request.error))
        return false;
    lo_puzzle *preset = request.puzzle;
    request.entry.puzzle = request.puzzle = lo_puzzle_share(entry->puzzle);
    request.entry.board = request.board = lo_board_hold(entry->board, &request.error);
    lo_puzzle_free(preset);
    if (entry->title && !bridge_set_title(entry->title))
        return false;
    if (!request.board || !lo_read(request.reader, &entry, &request.error))
        return false;
    if (entry) {
        request_fail(LO_BAD_INPUT, "a second board starts here, and only one is wanted");
        request.error.line = entry->line;
    }
    return !entry;
}

EXPORT(void, set_goal_state, unsigned state, bool uniform) {
    request.goal = (lo_goal){.state = state, .uniform = uniform};
}

EXPORT(bool, set_goal_pattern, const char *text) {
    const lo_puzzle *puzzle = request.entry.puzzle;
    return use_goal(puzzle ? request_read_board("goal", text, lo_puzzle_lights(puzzle),
                                                lo_puzzle_states(puzzle))
                           : request_read_board("goal", text, NULL, request.reading.rules.states));
}
