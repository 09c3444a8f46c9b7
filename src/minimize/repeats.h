/* Merges whole rows before their cells. The quiet patterns of a large grid repeat down the board,
 * so each different row of them is kept once, with a count of the presses that fall in each cell.
 */
#pragma once

#include "minimize/columns.h"

typedef struct lo_repeats {
    unsigned generators;
    size_t cells;    /* of a row */
    unsigned planes; /* the bits of a count */
    size_t count, most;
    uint64_t **slots; /* a hash table of entries */
    size_t slot_count;
    uint64_t *carries;
} lo_repeats;

/* For that many rows of the board, keeping as many as fit in `bytes`. Always free it. */
bool lo_repeats_new(lo_repeats *repeats, unsigned generators, const lo_board *board, uint64_t bytes,
                    lo_error *error);
void lo_repeats_free(lo_repeats *repeats);

/* Takes a row of each generator and then one of the base. If there is no room to keep them, they go
 * straight into the columns. */
bool lo_repeats_add(lo_repeats *repeats, const uint64_t *const *rows, lo_column_set *columns,
                    lo_error *error);

/* Adds what one slot has kept, if anything, to the columns. */
bool lo_repeats_merge(const lo_repeats *repeats, size_t slot, lo_column_set *columns,
                      lo_error *error);
