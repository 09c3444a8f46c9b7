#include "play_game.h"

#include <stdlib.h>

static void drop_plan(game *g) {
    lo_board_free(g->plan);
    g->plan = NULL;
}

void game_clear(game *g) {
    drop_plan(g);
    lo_board_free(g->board);
    free(g->history);
    *g = (game){g->solver, g->goal, g->options};
}

/* Leaves no plan for an unsolvable board. */
static bool make_plan(game *g) {
    lo_answer answer;
    if (!lo_solve(g->solver, g->board, g->goal, &g->options, &answer, &g->error))
        return false;
    g->plan_is_fewest = answer.verdict == LO_FEWEST;
    const lo_board *presses = answer.presses;
    if (presses)
        g->plan = lo_board_new(lo_board_shape(presses), lo_board_states(presses), &g->error);
    bool ok = !presses || (g->plan && lo_board_copy(g->plan, presses, &g->error));
    lo_answer_clear(&answer);
    return ok;
}

bool game_start(game *g, const lo_board *board, bool *unsolvable) {
    game_clear(g);
    g->board = lo_board_hold(board, &g->error);
    if (!g->board || !make_plan(g))
        return false;
    g->par_is_proved = g->plan_is_fewest;
    *unsolvable = !g->plan;
    if (*unsolvable)
        g->error = (lo_error){LO_BAD_INPUT, 0, "this board cannot be solved; solve shows why"};
    return g->plan && lo_board_sum(g->plan, &g->par, &g->error);
}

static bool apply(game *g, uint32_t cell, unsigned times) {
    const lo_puzzle *puzzle = lo_solver_puzzle(g->solver);
    lo_board *presses =
        lo_board_new(lo_puzzle_buttons(puzzle), lo_puzzle_states(puzzle), &g->error);
    lo_board *after = presses && lo_board_set(presses, cell, times)
                          ? lo_press(puzzle, g->board, presses, &g->error)
                          : NULL;
    lo_board *held = after ? lo_board_hold(after, &g->error) : NULL;
    lo_board_free(presses);
    lo_board_free(after);
    if (!held)
        return false;
    lo_board_free(g->board);
    g->board = held;
    return true;
}

/* What is left of a shortest way is a shortest way, so following the plan needs no new search. */
bool game_press(game *g, uint32_t cell) {
    if (g->presses == g->capacity) {
        uint32_t *longer = realloc(g->history, (2 * g->capacity + 64) * sizeof *longer);
        if (!longer) {
            g->error = (lo_error){LO_NO_MEMORY, 0, "out of memory"};
            return false;
        }
        g->history = longer;
        g->capacity = 2 * g->capacity + 64;
    }
    g->history[g->presses++] = cell;
    int planned = g->plan ? lo_board_get(g->plan, cell) : 0;
    if (planned > 0)
        lo_board_set(g->plan, cell, (unsigned)planned - 1);
    else
        drop_plan(g);
    return apply(g, cell, 1);
}

bool game_undo(game *g, uint32_t *cell) {
    *cell = g->history[--g->presses];
    drop_plan(g);
    return apply(g, *cell, lo_board_states(g->board) - 1);
}

bool game_hint(game *g, uint32_t *cell, uint64_t *length) {
    if (!g->plan && !make_plan(g))
        return false;
    g->hints++;
    for (*cell = 0; !lo_board_get(g->plan, *cell);)
        ++*cell;
    return lo_board_sum(g->plan, length, &g->error);
}

bool game_is_won(const game *g) {
    const lo_puzzle *puzzle = lo_solver_puzzle(g->solver);
    int wanted = g->goal->uniform ? -1 : (int)g->goal->state;
    for (uint64_t cell = lo_shape_cells(lo_puzzle_lights(puzzle)); cell--;) {
        if (!lo_puzzle_has_light(puzzle, cell))
            continue;
        int state = lo_board_get(g->board, cell);
        wanted = g->goal->pattern ? lo_board_get(g->goal->pattern, cell)
                 : wanted < 0     ? state
                                  : wanted;
        if (state != wanted)
            return false;
    }
    return true;
}
