/* The usual mistakes of docs/tutorial.md, made on purpose. Each must fail on the board that the
 * tutorial names, in the way that it says. */
#include "support/test.h"

#include <string.h>

enum { ROWS = 5, MAX_CELLS = 30 };

typedef enum mistake {
    NO_MISTAKE,
    OWN_PRESSES_TWICE,
    UNMASKED_SHIFT,
    OFF_THE_EDGE,
    NOT_RESTORED,
    FIRST_ROW_UNCOUNTED,
    FIRST_SOLUTION_TAKEN
} mistake;

typedef struct result {
    int count; /* -1 for no solution */
    uint8_t presses[MAX_CELLS];
} result;

typedef struct program {
    mistake made;
    int columns;
    uint8_t board[MAX_CELLS], lights[MAX_CELLS];
} program;

static bool chase_in_bits(const program *p, unsigned first, uint8_t *presses) {
    unsigned above = 0, here = first;
    for (int row = 0; row < ROWS; row++) {
        unsigned effect = here ^ here << 1 ^ here >> 1, lights = 0;
        if (p->made != UNMASKED_SHIFT)
            effect &= (1U << p->columns) - 1;
        for (int column = 0; column < p->columns; column++) {
            presses[row * p->columns + column] = here >> column & 1;
            lights |= (unsigned)p->board[row * p->columns + column] << column;
        }
        unsigned below = lights ^ effect ^ above ^ (p->made == OWN_PRESSES_TWICE ? here : 0);
        above = here;
        here = below;
    }
    return here == 0;
}

static void flip(program *p, int row, int column) {
    int cell = row * p->columns + column;
    bool in_row = column >= 0 && column < p->columns;
    if (cell >= 0 && cell < ROWS * p->columns && (in_row || p->made == OFF_THE_EDGE))
        p->lights[cell] ^= 1;
}

static bool chase_in_cells(program *p, unsigned first, uint8_t *presses) {
    if (first == 0 || p->made != NOT_RESTORED)
        memcpy(p->lights, p->board, sizeof p->lights);
    for (int cell = 0; cell < ROWS * p->columns; cell++) {
        int row = cell / p->columns, column = cell % p->columns;
        presses[cell] = row == 0 ? first >> column & 1 : p->lights[cell - p->columns];
        if (!presses[cell])
            continue;
        flip(p, row, column);
        flip(p, row - 1, column);
        flip(p, row + 1, column);
        flip(p, row, column - 1);
        flip(p, row, column + 1);
    }
    return !memchr(p->lights + (ROWS - 1) * p->columns, 1, p->columns);
}

/* A 5x6 program takes the first solution, as it may. */
static result run(program p, bool in_cells) {
    result best = {-1};
    for (unsigned first = 0; first < 1U << p.columns; first++) {
        result found = {0};
        if (!(in_cells ? chase_in_cells(&p, first, found.presses)
                       : chase_in_bits(&p, first, found.presses)))
            continue;
        for (int cell = p.made == FIRST_ROW_UNCOUNTED ? p.columns : 0; cell < MAX_CELLS; cell++)
            found.count += found.presses[cell];
        if (best.count < 0 || found.count < best.count)
            best = found;
        if (p.columns == 6 || p.made == FIRST_SOLUTION_TAKEN)
            break;
    }
    return best;
}

/* One press solves each of the boards. With the mistake, the program finds `wrong_count`. */
static void check(mistake made, const char *digits, int wrong_count) {
    program p = {NO_MISTAKE, (int)strcspn(digits, "/")};
    lo_puzzle *puzzle = plain_puzzle(ROWS, p.columns);
    lo_board *board = board_of(lo_puzzle_lights(puzzle), 2, digits);
    lo_answer answer;
    uint8_t right[MAX_CELLS] = {0};
    OK(lo_solve_by(LO_METHOD_AUTO, puzzle, board, NULL, NULL, &answer, NULL, &test_error) &&
       lo_board_to_cells(answer.presses, right, &test_error) &&
       lo_board_to_cells(board, p.board, &test_error));
    assert_int_equal(answer.count, 1);

    bool in_cells = made == OFF_THE_EDGE || made == NOT_RESTORED;
    result careful = run(p, in_cells);
    assert_int_equal(careful.count, 1);
    assert_memory_equal(careful.presses, right, sizeof right);
    p.made = made;
    assert_int_not_equal(wrong_count, 1);
    assert_int_equal(run(p, in_cells).count, wrong_count);
    lo_answer_clear(&answer);
    lo_board_free(board);
    lo_puzzle_free(puzzle);
}

TEST(own_presses_twice) {
    check(OWN_PRESSES_TWICE, "001000/011100/001000/000000/000000", 10);
}

TEST(unmasked_shift) {
    check(UNMASKED_SHIFT, "000011/000001/000000/000000/000000", -1);
}

TEST(neighbour_off_the_edge) {
    check(OFF_THE_EDGE, "100000/110000/100000/000000/000000", 16);
}

TEST(board_not_restored) {
    check(NOT_RESTORED, "110000/100000/000000/000000/000000", 9);
}

TEST(first_row_uncounted) {
    check(FIRST_ROW_UNCOUNTED, "11000/10000/00000/00000/00000", 0);
}

TEST(first_solution_taken) {
    check(FIRST_SOLUTION_TAKEN, "00011/00001/00000/00000/00000", 11);
}

int main(void) {
    RUN_TESTS(cmocka_unit_test(own_presses_twice), cmocka_unit_test(unmasked_shift),
              cmocka_unit_test(neighbour_off_the_edge), cmocka_unit_test(board_not_restored),
              cmocka_unit_test(first_row_uncounted), cmocka_unit_test(first_solution_taken));
}
