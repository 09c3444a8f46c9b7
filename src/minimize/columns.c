#include "minimize/columns.h"

#include "base/memory.h"
#include "base/random.h"

void lo_columns_free(lo_column_set *columns) {
    free(columns->items);
    free(columns->slots);
    *columns = (lo_column_set){0};
}

static uint32_t *find_slot(const lo_column_set *columns, uint64_t generators) {
    for (size_t at = (size_t)lo_mix(generators);; at++) {
        uint32_t *slot = columns->slots + (at & (columns->slot_count - 1));
        if (!*slot || columns->items[*slot - 1].generators == generators)
            return slot;
    }
}

static bool grow(lo_column_set *columns, lo_error *error) {
    uint64_t slot_count = lo_max(2 * (uint64_t)columns->slot_count, 1024);
    if (!lo_reserve(&columns->items, &columns->capacity, slot_count / 2, sizeof(lo_column), error))
        return false;
    uint32_t *slots = lo_alloc(slot_count, sizeof *slots, error);
    if (!slots)
        return false;
    free(columns->slots);
    columns->slots = slots;
    columns->slot_count = (size_t)slot_count;
    for (size_t i = 0; i < columns->count; i++)
        *find_slot(columns, columns->items[i].generators) = (uint32_t)i + 1;
    return true;
}

static bool add_column(lo_column_set *columns, uint64_t generators, int64_t net, lo_error *error) {
    if (2 * columns->count == columns->slot_count && !grow(columns, error))
        return false;
    uint32_t *slot = find_slot(columns, generators);
    if (!*slot) {
        columns->items[columns->count] = (lo_column){generators, 0};
        *slot = (uint32_t)++columns->count;
    }
    columns->items[*slot - 1].net += net;
    return true;
}

/* Turns one word of each row into a word for each cell. */
static void transpose(uint64_t square[64], const uint64_t *const *rows, unsigned count,
                      size_t word) {
    for (unsigned i = 0; i < 64; i++)
        square[i] = i < count ? rows[i][word] : 0;
    uint64_t mask = UINT32_MAX;
    for (unsigned half = 32; half; half /= 2, mask ^= mask << half)
        for (unsigned group = 0; group < 64; group += 2 * half)
            for (unsigned i = group; i < group + half; i++) {
                uint64_t swapped = (square[i] >> half ^ square[i + half]) & mask;
                square[i] ^= swapped << half;
                square[i + half] ^= swapped;
            }
}

bool lo_columns_add_stack(lo_column_set *columns, const lo_row_stack *stack, size_t cells,
                          lo_error *error) {
    for (size_t word = 0; word < lo_words(cells); word++) {
        uint64_t generators[64], ones[64];
        transpose(generators, stack->generators, stack->generator_count, word);
        transpose(ones, stack->planes, stack->plane_count, word);
        for (unsigned i = 0; i < lo_min(cells - 64 * word, 64); i++)
            if (!add_column(columns, generators[i], (int64_t)stack->rows - 2 * (int64_t)ones[i],
                            error))
                return false;
    }
    columns->cells += stack->rows * cells;
    return true;
}

bool lo_columns_add_rows(lo_column_set *columns, const uint64_t *base,
                         const uint64_t *const *generators, unsigned count, size_t cells,
                         lo_error *error) {
    return lo_columns_add_stack(columns, &(lo_row_stack){generators, count, &base, 1, 1}, cells,
                                error);
}
