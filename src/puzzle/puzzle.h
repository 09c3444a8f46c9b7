/* A puzzle is a linear map from presses to lights, modulo its states.
 *
 * Missing cells and locked buttons keep their numbers. Such a light is reached by no button, such a
 * button reaches no light, and both are 0 on every board that the engine is given or gives back. */
#pragma once

#include "puzzle/board.h"

/* Lights and buttons of a puzzle that is handled cell by cell, and not as rows of bits. */
#define LO_MAX_WIRED_CELLS 100000000

/* What one press adds to one light. */
typedef struct lo_effect {
    uint32_t light;
    uint8_t step; /* never 0 */
} lo_effect;

/* One light of a grid's pattern, from the pressed cell. */
typedef struct lo_offset {
    int along[LO_MAX_DIMENSIONS];
    uint8_t step;
} lo_offset;

struct lo_puzzle {
    _Atomic size_t references;
    unsigned states;
    lo_shape light_shape, button_shape;
    uint64_t lights, buttons;
    size_t reach;      /* no button has more effects than this */
    lo_board *missing; /* held; 1 for each missing light; NULL for none */
    lo_board *locked;  /* held; 1 for each missing or locked button; NULL for none */

    /* The wiring is kept in one of three forms. Use lo_puzzle_effects unless speed forbids it. */
    bool is_grid;
    lo_rules rules;
    lo_offset *offsets;
    size_t offset_count;

    size_t *starts; /* lists */
    lo_effect *effects;

    lo_board *matrix; /* held; a row of lights for each button, zeroed where that is locked */
};

/* Writes what a press of `button` does, each light at most once, and returns how many there are.
 * `effects` has room for puzzle->reach. The puzzle has at most LO_MAX_WIRED_CELLS. */
size_t lo_puzzle_effects(const lo_puzzle *puzzle, uint64_t button, lo_effect *effects);

/* Two states, two dimensions, the plus pattern and no missing cell; it may wrap. */
bool lo_puzzle_is_classic(const lo_puzzle *puzzle);

/* Classic, and it does not wrap. */
bool lo_puzzle_is_plain(const lo_puzzle *puzzle);

/* Fails, naming `what`, unless the board has the shape and states of the puzzle's lights. */
bool lo_puzzle_accepts(const lo_puzzle *puzzle, const lo_board *board, const char *what,
                       lo_error *error);

/* `goal` may be NULL. A pattern outranks `uniform`. */
static inline bool lo_goal_is_uniform(const lo_goal *goal) {
    return goal && goal->uniform && !goal->pattern;
}

/* What the presses must add: the goal less the board, with 0 at missing cells. `goal` may be NULL,
 * and its `uniform` is ignored. */
lo_board *lo_puzzle_need(const lo_puzzle *puzzle, const lo_board *board, const lo_goal *goal,
                         lo_error *error);

/* Whether the two ends of a line along this axis meet. */
static inline bool lo_axis_wraps(const lo_rules *rules, unsigned axis) {
    unsigned from_last = rules->shape.dimensions - 1 - axis;
    return rules->wrap == LO_WRAP_ALL || (rules->wrap == LO_WRAP_ROWS && from_last == 0) ||
           (rules->wrap == LO_WRAP_COLUMNS && from_last == 1);
}
