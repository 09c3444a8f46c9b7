/* OpenJudge 2811: reads a 5x6 board of lights, and prints the presses that turn them all off.
 *
 * The first row of presses decides the rest, so only 64 need to be tried. A row is an integer with
 * column 0 as its low bit. docs/tutorial.md explains the method. */
#include <stdio.h>

enum { ROWS = 5, COLUMNS = 6, FULL = (1 << COLUMNS) - 1 };

/* What a row of presses does to its own row. */
static unsigned effect(unsigned presses) {
    return (presses ^ presses << 1 ^ presses >> 1) & FULL;
}

/* Fills in the presses that follow from the first row, and returns the lights that are left. */
static unsigned chase(const unsigned lights[ROWS], unsigned first, unsigned presses[ROWS]) {
    unsigned above = 0, here = first;
    for (int row = 0; row < ROWS; row++) {
        presses[row] = here;
        here = lights[row] ^ effect(here) ^ above;
        above = presses[row];
    }
    return here;
}

int main(void) {
    unsigned lights[ROWS] = {0}, presses[ROWS];
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++) {
            char digit;
            if (scanf(" %c", &digit) != 1)
                return 1;
            lights[row] |= (unsigned)(digit == '1') << column;
        }

    /* Every 5x6 board has exactly one solution. */
    for (unsigned first = 0; first <= FULL; first++)
        if (chase(lights, first, presses) == 0)
            break;

    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++)
            printf("%u%c", presses[row] >> column & 1, column + 1 < COLUMNS ? ' ' : '\n');
    return 0;
}
