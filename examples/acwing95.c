/* AcWing 95: reads a count and that many 5x5 boards. For each, prints the fewest presses that turn
 * every light on, or -1 if that takes more than 6.
 *
 * The first row of presses decides the rest, so only 32 need to be tried. A row is an integer with
 * column 0 as its low bit. docs/tutorial.md explains the method. */
#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 5, FULL = (1 << SIDE) - 1, LIMIT = 6 };

/* What a row of presses does to its own row. */
static unsigned effect(unsigned presses) {
    return (presses ^ presses << 1 ^ presses >> 1) & FULL;
}

static int fewest_presses(const unsigned dark[SIDE]) {
    int best = LIMIT + 1;
    /* A 5x5 board has four solutions or none, so the first that works may not be the best. */
    for (unsigned first = 0; first <= FULL; first++) {
        unsigned above = 0, here = first;
        int count = 0;
        for (int row = 0; row < SIDE; row++) {
            unsigned below = dark[row] ^ effect(here) ^ above;
            count += __builtin_popcount(here);
            above = here;
            here = below;
        }
        if (here == 0 && count < best)
            best = count;
    }
    return best <= LIMIT ? best : -1;
}

int main(void) {
    char word[16];
    if (scanf("%15s", word) != 1)
        return 1;
    for (long boards = strtol(word, NULL, 10); boards > 0; boards--) {
        unsigned dark[SIDE] = {0}; /* the goal is all on, so these are the lights to change */
        for (int row = 0; row < SIDE; row++) {
            if (scanf("%15s", word) != 1)
                return 1;
            for (int column = 0; column < SIDE; column++)
                dark[row] |= (unsigned)(word[column] == '0') << column;
        }
        printf("%d\n", fewest_presses(dark));
    }
    return 0;
}
