/* One game: the board, the presses so far, and the way from here. */
#pragma once

#include "lightsout.h"

/* Fill in the first three fields. */
typedef struct game {
    const lo_solver *solver;
    const lo_goal *goal;
    lo_options options;

    lo_board *board;
    uint64_t par;
    bool par_is_proved;
    uint32_t *history; /* the cells that were pressed */
    size_t presses, capacity;
    unsigned hints;
    lo_board *plan; /* presses that finish from here; NULL until they are needed */
    bool plan_is_fewest;
    lo_error error;
} game;

/* Each leaves `error` set where it returns false. */

/* Fails on a board that cannot be solved, with `unsolvable` set. */
bool game_start(game *g, const lo_board *board, bool *unsolvable);
void game_clear(game *g);

bool game_press(game *g, uint32_t cell);
/* Takes back the latest press, of which there is one, and gives its cell. */
bool game_undo(game *g, uint32_t *cell);

/* The next cell of a shortest way to finish a game that is not won, and that way's length. */
bool game_hint(game *g, uint32_t *cell, uint64_t *length);

bool game_is_won(const game *g);
