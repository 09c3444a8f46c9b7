/* An entry is the number of rows merged in it, a row of each generator, and then the counts: a row
 * for each of their bits. */
#include "minimize/repeats.h"

#include "base/memory.h"
#include "minimize/journal.h"

#include <string.h>

/* Rows that differ nearly always do so at once, and the rest are told apart by comparing. */
enum { HASHED_WORDS = 8, MAX_PROBES = 4, MAX_ENTRIES = 1 << 14 };

static uint64_t entry_words(const lo_repeats *repeats) {
    return 1 + (uint64_t)(repeats->generators + repeats->planes) * lo_words(repeats->cells);
}

static uint64_t *row_of(const lo_repeats *repeats, uint64_t *entry, unsigned index) {
    return entry + 1 + index * lo_words(repeats->cells);
}

bool lo_repeats_new(lo_repeats *repeats, unsigned generators, const lo_board *board, uint64_t bytes,
                    lo_error *error) {
    *repeats = (lo_repeats){generators, board->columns, lo_highest_bit(board->rows) + 1};
    repeats->most = (size_t)lo_min(bytes / (entry_words(repeats) * sizeof(uint64_t)), MAX_ENTRIES);
    if (!(repeats->slots = lo_alloc(4 * repeats->most + 1, sizeof *repeats->slots, error)))
        return false;
    repeats->slot_count = 4 * repeats->most + 1;
    return (repeats->carries = lo_alloc(board->stride, sizeof(uint64_t), error));
}

void lo_repeats_free(lo_repeats *repeats) {
    for (size_t i = 0; i < repeats->slot_count; i++)
        free(repeats->slots[i]);
    free(repeats->slots);
    free(repeats->carries);
    *repeats = (lo_repeats){0};
}

/* The slot that has those rows, or an empty one, or NULL. */
static uint64_t **find_slot(const lo_repeats *repeats, const uint64_t *const *rows) {
    size_t words = lo_words(repeats->cells);
    uint64_t hash = 0;
    for (unsigned i = 0; i < repeats->generators; i++)
        for (size_t word = 0; word < lo_min(words, HASHED_WORDS); word++)
            hash = lo_hash_step(hash, rows[i][word]);
    for (unsigned probe = 0; probe < MAX_PROBES; probe++) {
        uint64_t **slot = &repeats->slots[(lo_mix(hash) + probe) % repeats->slot_count];
        unsigned same = 0;
        while (*slot && same < repeats->generators &&
               memcmp(row_of(repeats, *slot, same), rows[same], words * sizeof(uint64_t)) == 0)
            same++;
        if (!*slot || same == repeats->generators)
            return slot;
    }
    return NULL;
}

static void count_presses(const lo_repeats *repeats, uint64_t *entry, const uint64_t *base) {
    const size_t words = lo_words(repeats->cells);
    uint64_t *restrict carries = memcpy(repeats->carries, base, words * sizeof *base);
    entry[0]++;
    for (uint64_t plane = 0, any = 1; any; plane++) {
        uint64_t *restrict bits = row_of(repeats, entry, repeats->generators + (unsigned)plane);
        any = 0;
        for (size_t i = 0; i < words; i++) {
            bits[i] ^= carries[i];
            any |= carries[i] &= ~bits[i];
        }
    }
}

bool lo_repeats_add(lo_repeats *repeats, const uint64_t *const *rows, lo_column_set *columns,
                    lo_error *error) {
    const unsigned generators = repeats->generators;
    uint64_t **slot = find_slot(repeats, rows);
    if (slot && !*slot && repeats->count < repeats->most) {
        if (!(*slot = lo_alloc(entry_words(repeats), sizeof(uint64_t), error)))
            return false;
        repeats->count++;
        for (unsigned i = 0; i < generators; i++)
            memcpy(row_of(repeats, *slot, i), rows[i], lo_words(repeats->cells) * sizeof(uint64_t));
    }
    if (!slot || !*slot)
        return lo_columns_add_rows(columns, rows[generators], rows, generators, repeats->cells,
                                   error);
    count_presses(repeats, *slot, rows[generators]);
    return true;
}

bool lo_repeats_merge(const lo_repeats *repeats, size_t slot, lo_column_set *columns,
                      lo_error *error) {
    uint64_t *entry = repeats->slots[slot];
    if (!entry)
        return true;
    const uint64_t *rows[2 * 64];
    for (unsigned i = 0; i < repeats->generators + repeats->planes; i++)
        rows[i] = row_of(repeats, entry, i);
    lo_row_stack stack = {rows, repeats->generators, rows + repeats->generators, repeats->planes,
                          entry[0]};
    return lo_columns_add_stack(columns, &stack, repeats->cells, error);
}
