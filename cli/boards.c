#include "boards.h"

#include "board_file.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

typedef struct boards_state {
    board_file boards, wiring, stencil, goal;
    lo_puzzle *puzzle; /* that the options make */
    lo_board *preset_goal, *filled;
    const lo_board *goal_missing;
    lo_entry single; /* the one entry, where no file of boards is read */
    bool is_single, has_ended;
} boards_state;

static bool fail(const lo_error *error) {
    return complain_about(NULL, error);
}

static bool read_pattern(boards *source, const settings *given) {
    lo_rules *rules = &source->reading.rules;
    const char *name = strcasecmp(given->pattern, "neighbors") == 0 ? "neighbours" : given->pattern;
    for (lo_pattern pattern = 0; pattern < LO_PATTERN_COUNT; pattern++)
        if (strcasecmp(name, lo_pattern_name(pattern)) == 0) {
            rules->pattern = pattern;
            return true;
        }
    if (access(name, F_OK) != 0)
        return complain("'%s' is neither a file nor a pattern: plus, neighbours, x, square, "
                        "knight, lines, hex, cube",
                        name);
    const lo_entry *entry;
    bool names_digit =
        given->lit && strpbrk(given->lit, "0123456789"); /* which in a pattern is an amount */
    lo_reading reading = {{.states = rules->states}, .lit = names_digit ? NULL : given->lit};
    if (!board_file_open(&source->state->stencil, name, &reading,
                         &(settings){.encoding = given->encoding}) ||
        !board_file_only(&source->state->stencil, &entry))
        return false;
    rules->stencil = entry->board;
    return true;
}

static bool read_preset(boards *source, const settings *given) {
    lo_error error;
    const lo_preset *preset = lo_preset_named(given->preset, &error);
    if (!preset)
        return complain("%s; they are classic, mini, 2000, deluxe, cube, merlin, xl25 and alien",
                        error.message);
    const lo_rules *asked = &source->reading.rules, *rules = &preset->rules;
    const char *clash =
        asked->shape.dimensions && !lo_shape_equal(&asked->shape, &rules->shape) ? "size"
        : asked->states && asked->states != rules->states                        ? "states"
        : asked->wrap && asked->wrap != rules->wrap                              ? "wrap"
        : given->pattern && (asked->stencil || preset->effects || asked->pattern != rules->pattern)
            ? "pattern"
            : NULL;
    if (clash)
        return complain("--%s contradicts the preset %s (%s)", clash, preset->name,
                        preset->description);
    boards_state *state = source->state;
    if (!(state->puzzle = lo_preset_puzzle(preset, &error)))
        return fail(&error);
    return !preset->goal ||
           (source->goal.pattern = state->preset_goal = lo_preset_goal(preset, &error)) ||
           fail(&error);
}

static bool read_graph(boards *source, const settings *given) {
    input in;
    lo_error error;
    if (given->size.dimensions || given->wrap || given->pattern)
        return complain("a graph has its own wiring, so it takes no size, wrap or pattern");
    if (!input_open(&in, given->graph, given->encoding))
        return false;
    source->state->puzzle = lo_read_graph(&in.bytes, source->reading.rules.states, &error);
    input_close(&in);
    return source->state->puzzle || complain_about(in.name, &error);
}

static bool same_board(const lo_board *a, const lo_board *b) {
    if (!a || !b)
        return a == b;
    bool same = lo_shape_equal(lo_board_shape(a), lo_board_shape(b));
    for (uint64_t cell = 0; same && cell < lo_shape_cells(lo_board_shape(a)); cell++)
        same = lo_board_get(a, cell) == lo_board_get(b, cell);
    return same;
}

static bool adopt_json_goal(boards *source, const settings *given, const board_file *file) {
    const lo_goal *own = &file->json.goal, *asked = &source->goal;
    if (!file->json.has_goal)
        return true;
    if (given->goal && (own->state != asked->state || own->uniform != asked->uniform ||
                        !same_board(own->pattern, asked->pattern)))
        return complain("%s: the puzzle has its own goal, which --goal contradicts", file->in.name);
    source->goal = *own;
    return true;
}

static bool read_wiring(boards *source, const settings *given) {
    boards_state *state = source->state;
    const lo_entry *entry;
    if (!board_file_open(&state->wiring, given->puzzle, &source->reading, given) ||
        !board_file_only(&state->wiring, &entry))
        return false;
    state->single = *entry;
    state->puzzle = lo_puzzle_share(entry->puzzle);
    return true;
}

static bool read_puzzle(boards *source, const settings *given) {
    source->reading =
        (lo_reading){{given->size, (unsigned)given->states.value, given->wrap}, .lit = given->lit};
    if (!!given->preset + !!given->puzzle + !!given->graph > 1)
        return complain("--preset, --puzzle and --graph each describe the whole puzzle; give one");
    bool ok = (!given->pattern || read_pattern(source, given)) &&
              (!given->preset || read_preset(source, given)) &&
              (!given->graph || read_graph(source, given)) &&
              (!given->puzzle || read_wiring(source, given));
    source->reading.puzzle = source->state->puzzle;
    return ok;
}

static const lo_board *missing_of(const lo_puzzle *puzzle) {
    return lo_puzzle_rules(puzzle) ? lo_puzzle_rules(puzzle)->missing : NULL;
}

/* `puzzle` is that of the boards, where it is known. */
static bool read_goal(boards *source, const settings *given, const lo_puzzle *puzzle) {
    boards_state *state = source->state;
    const lo_entry *entry;
    if (!given->goal || parse_goal(given->goal, &source->goal))
        return true;
    if (access(given->goal, F_OK) != 0)
        return complain("--goal is off, on, uniform, a state or a file, and there is no file '%s'",
                        given->goal);
    lo_reading reading = source->reading;
    reading.puzzle = puzzle;
    if (!board_file_open(&state->goal, given->goal, &reading, given) ||
        !board_file_only(&state->goal, &entry))
        return false;
    source->goal = (lo_goal){.pattern = entry->board};
    state->goal_missing = missing_of(entry->puzzle);
    return true;
}

static bool start(boards *source, const settings *given) {
    *source = (boards){.state = calloc(1, sizeof *source->state)};
    return (source->state || complain("out of memory")) && read_puzzle(source, given);
}

bool boards_describe(boards *source, const settings *given) {
    return start(source, given) && read_goal(source, given, source->reading.puzzle) &&
           adopt_json_goal(source, given, &source->state->wiring);
}

static bool open_file(boards *source, const settings *given, const char *path) {
    boards_state *state = source->state;
    board_file *file = &state->boards;
    if (!board_file_open(file, path, &source->reading, given))
        return false;
    source->name = file->in.name;
    if (!read_goal(source, given, file->reader ? source->reading.puzzle : file->json.entry.puzzle))
        return false;
    /* Each board must then be checked against the goal, which boards_next does. */
    source->reader = state->goal_missing ? NULL : file->reader;
    return adopt_json_goal(source, given, file->reader ? &state->wiring : file);
}

/* Makes the single entry, with the puzzle that the options describe. */
static bool describe_single(boards *source, const settings *given) {
    lo_error error;
    if (!boards_describe(source, given))
        return false;
    boards_state *state = source->state;
    if (!state->puzzle && !given->size.dimensions)
        state->puzzle = lo_puzzle_share(state->goal.only.puzzle); /* a goal in a file has a size */
    if (!state->puzzle && !given->size.dimensions)
        return complain("say which puzzle, with --size (such as --size 5x5) or --preset");
    if (!state->puzzle && !(state->puzzle = lo_puzzle_from_rules(&source->reading.rules, &error)))
        return fail(&error);
    state->single.puzzle = state->puzzle;
    state->is_single = true;
    return true;
}

static bool fill(boards_state *state, const char *text) {
    lo_goal value;
    lo_error error;
    if (!parse_goal(text, &value) || value.uniform)
        return complain("--fill is on, off or a state, not '%s'", text);
    state->single.board = state->filled = lo_board_filled(
        lo_puzzle_lights(state->puzzle), lo_puzzle_states(state->puzzle), value.state, &error);
    return state->filled || complain("--fill: %s", error.message);
}

bool boards_open(boards *source, const settings *given, const char *path) {
    if (given->fill && path) {
        *source = (boards){0};
        return complain("--fill makes the board, so there is no file to read");
    }
    if (given->fill)
        return describe_single(source, given) && fill(source->state, given->fill);
    return start(source, given) && open_file(source, given, path);
}

static bool fits_goal(const boards *source, const lo_entry *entry) {
    const lo_board *missing = source->state->goal_missing;
    return !entry || !missing || same_board(missing, missing_of(entry->puzzle)) ||
           complain("%s: the goal has missing cells that are not those of the board",
                    source->state->goal.in.name);
}

bool boards_next(boards *source, const lo_entry **entry) {
    boards_state *state = source->state;
    if (!state->is_single)
        return board_file_next(&state->boards, entry) && fits_goal(source, *entry);
    *entry = state->has_ended ? NULL : &state->single;
    state->has_ended = true;
    return fits_goal(source, *entry);
}

bool boards_only(boards *source, const lo_entry **entry) {
    if (source->state->is_single)
        return boards_next(source, entry);
    return board_file_only(&source->state->boards, entry) && fits_goal(source, *entry);
}

bool boards_puzzle(boards *source, const settings *given, const char *path,
                   const lo_entry **entry) {
    return (path || given->fill ? boards_open(source, given, path)
                                : describe_single(source, given)) &&
           boards_only(source, entry);
}

void boards_close(boards *source) {
    boards_state *state = source->state;
    if (!state)
        return;
    board_file_close(&state->boards);
    board_file_close(&state->wiring);
    board_file_close(&state->stencil);
    board_file_close(&state->goal);
    lo_puzzle_free(state->puzzle);
    lo_board_free(state->preset_goal);
    lo_board_free(state->filled);
    free(state);
    source->state = NULL;
}
