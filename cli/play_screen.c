#include "play_screen.h"

#include "play_terminal.h"

#include <inttypes.h>
#include <stdio.h>

enum { LINES_AROUND = 7, MARGIN = 2 };

static const char NEXT_LINE[] = "\033[K\n";

/* Moves `first` as little as will bring `cursor` among the `shown`. */
static void scroll(size_t *first, size_t cursor, size_t shown, size_t all) {
    if (*first + shown > all)
        *first = all - shown;
    if (cursor < *first)
        *first = cursor;
    if (cursor >= *first + shown)
        *first = cursor + 1 - shown;
}

static size_t fitting(size_t room, size_t taken, size_t each, size_t all) {
    size_t count = room >= taken + each ? (room - taken) / each : 1;
    return count < all ? count : all;
}

static void draw_heading(const view *v, const game *g) {
    printf("Lights Out %zux%zu   presses %zu   par %s%" PRIu64 "   goal: ", v->rows, v->columns,
           g->presses, g->par_is_proved ? "" : "at most ", g->par);
    if (g->goal->pattern)
        fputs(v->shows_goal ? "this pattern" : "a pattern (g shows it)", stdout);
    else if (g->goal->uniform)
        fputs("all alike", stdout);
    else if (lo_board_states(g->board) == 2)
        fputs(g->goal->state ? "all on" : "all off", stdout);
    else
        printf("all %u", g->goal->state);
}

/* States differ in shape or number as well as colour, and the cursor is a pair of brackets. */
static void draw_cell(const view *v, const game *g, size_t row, size_t column, int width) {
    static const char *const COLOURS[] = {"1;33", "1;32", "1;35", "1;34"};
    const lo_board *board = v->shows_goal ? g->goal->pattern : g->board;
    uint64_t cell = (uint64_t)row * v->columns + column;
    int state = lo_board_get(board, cell);
    bool chosen = row == v->row && column == v->column;
    putchar(chosen ? '[' : ' ');
    if (v->colour)
        printf("\033[%sm", state ? COLOURS[(state - 1) % 4] : "2");
    if (!lo_puzzle_has_light(lo_solver_puzzle(g->solver), cell))
        printf("%*s", width, "");
    else if (lo_board_states(board) == 2)
        fputs(state ? "██" : "··", stdout);
    else
        printf("%*d", width, state);
    fputs(v->colour ? "\033[0m" : "", stdout);
    putchar(chosen ? ']' : ' ');
}

void draw_screen(view *v, const game *g) {
    const lo_rules *rules = lo_puzzle_rules(lo_solver_puzzle(g->solver));
    screen_size screen = terminal_size();
    int width = lo_board_states(g->board) > 100 ? 4 : 2;
    size_t cell = (size_t)width + 2,
           shift = rules && rules->pattern == LO_PATTERN_HEX ? cell / 2 : 0;
    size_t rows = fitting(screen.rows, LINES_AROUND, 1, v->rows);
    size_t columns = fitting(screen.columns, MARGIN + shift + 1, cell, v->columns);
    bool spaced = 2 * v->rows + LINES_AROUND <= screen.rows;
    scroll(&v->top, v->row, rows, v->rows);
    scroll(&v->left, v->column, columns, v->columns);

    fputs("\033[H", stdout);
    draw_heading(v, g);
    fputs(NEXT_LINE, stdout);
    if (rows < v->rows || columns < v->columns)
        printf("row %zu, column %zu", v->row + 1, v->column + 1);
    for (size_t row = v->top; row < v->top + rows; row++) {
        printf("%s%*s", NEXT_LINE, (int)(MARGIN + row % 2 * shift), "");
        for (size_t column = v->left; column < v->left + columns; column++)
            draw_cell(v, g, row, column, width);
        fputs(spaced && row + 1 < v->rows ? NEXT_LINE : "", stdout);
    }
    printf("%s%s%s%s%s", NEXT_LINE, NEXT_LINE, v->message, NEXT_LINE, NEXT_LINE);
    fputs("arrows move   space press   u undo   ? hint   r restart   n new   q quit\033[J", stdout);
    fflush(stdout);
}
