/* Hands the request's puzzle to JavaScript. A board goes to the output as 16-bit numbers: a value
 * for each cell, or -1 for a missing one. */
#include "bridge.h"

#include <stdlib.h>

EXPORT(unsigned, states, void) {
    return lo_puzzle_states(request.entry.puzzle);
}

EXPORT(const char *, title, void) {
    return request.title;
}

/* Of the lights; 0 past the last. */
EXPORT(size_t, side, unsigned axis) {
    const lo_shape *shape = lo_puzzle_lights(request.entry.puzzle);
    return axis < shape->dimensions ? shape->side[axis] : 0;
}

EXPORT(const char *, pattern, void) {
    const lo_rules *rules = lo_puzzle_rules(request.entry.puzzle);
    return lo_pattern_name(rules ? rules->pattern : LO_PATTERN_PLUS);
}

/* 0 for a puzzle that rules describe. */
EXPORT(size_t, wired_buttons, void) {
    const lo_puzzle *puzzle = request.entry.puzzle;
    return lo_puzzle_rules(puzzle) ? 0 : (size_t)lo_shape_cells(lo_puzzle_buttons(puzzle));
}

EXPORT(bool, is_locked, size_t button) {
    return !lo_puzzle_has_button(request.entry.puzzle, button);
}

/* NULL past the last. */
EXPORT(const char *, preset_name, size_t index) {
    const lo_preset *preset = lo_preset_at(index);
    return preset ? preset->name : NULL;
}

EXPORT(const char *, preset_description, size_t index) {
    return lo_preset_at(index)->description;
}

static bool give(const lo_board *board) {
    size_t count = (size_t)lo_shape_cells(lo_board_shape(board));
    int16_t *cells = calloc(count, sizeof *cells);
    if (!cells)
        return request_fail(LO_NO_MEMORY, "out of memory");
    lo_board *held = lo_board_hold(board, &request.error);
    for (size_t cell = 0; held && cell < count; cell++)
        cells[cell] =
            lo_puzzle_has_light(request.entry.puzzle, cell) ? lo_board_get(held, cell) : -1;
    bool given = held && REQUEST_OUTPUT.write(NULL, cells, count * sizeof *cells);
    lo_board_free(held);
    free(cells);
    return given;
}

static bool give_pressed(const lo_board *board, const lo_board *presses) {
    lo_board *left = lo_press(request.entry.puzzle, board, presses, &request.error);
    bool given = left && give(left);
    lo_board_free(left);
    return given;
}

EXPORT(bool, give_board, void) {
    return give(request.entry.board);
}

/* -1 for any one state. */
EXPORT(int, goal_state, void) {
    return request.goal.uniform ? -1 : (int)request.goal.state;
}

EXPORT(bool, has_goal_pattern, void) {
    return request.goal.pattern;
}

EXPORT(bool, give_goal_pattern, void) {
    return give(request.goal.pattern);
}

EXPORT(bool, give_after_presses, const char *text) {
    lo_board *presses = request_read_board("presses", text, lo_puzzle_buttons(request.entry.puzzle),
                                           bridge_states());
    bool given = presses && give_pressed(request.entry.board, presses);
    lo_board_free(presses);
    return given;
}

/* What one press adds to each light. */
EXPORT(bool, give_effect, size_t button) {
    const lo_puzzle *puzzle = request.entry.puzzle;
    lo_board *dark = lo_board_new(lo_puzzle_lights(puzzle), bridge_states(), &request.error);
    lo_board *press = lo_board_new(lo_puzzle_buttons(puzzle), bridge_states(), &request.error);
    bool given = dark && press && lo_board_set(press, button, 1) && give_pressed(dark, press);
    lo_board_free(dark);
    lo_board_free(press);
    return given;
}
