#include "minimize/parts.h"

#include "base/memory.h"

static const uint32_t NONE = UINT32_MAX;

static uint32_t find_leader(uint32_t *leaders, uint32_t generator) {
    while (leaders[generator] != generator)
        generator = leaders[generator] = leaders[leaders[generator]];
    return generator;
}

/* Gives each cell the first generator that touches it, and puts generators that share a cell under
 * one leader. While all so far are under one, only the cells that are new need a look. */
static void connect(const lo_space *whole, uint32_t *owners, uint32_t *leaders,
                    uint64_t *untouched) {
    for (size_t cell = 0; cell < whole->cells; cell++) {
        owners[cell] = NONE;
        lo_mask_put(whole, untouched, cell, true);
    }
    size_t groups = 0;
    for (uint32_t i = 0; i < whole->count; i++) {
        const uint64_t *row = lo_generator(whole, i);
        leaders[i] = i;
        groups++;
        for (size_t cell = 0; (cell = lo_space_next_cell(whole, row, groups > 1 ? NULL : untouched,
                                                         cell)) < whole->cells;
             cell++) {
            if (owners[cell] == NONE)
                owners[cell] = i;
            lo_mask_put(whole, untouched, cell, false);
            uint32_t leader = find_leader(leaders, owners[cell]);
            groups -= leader != i;
            leaders[leader] = i;
        }
    }
}

static int compare_parts(const void *left, const void *right) {
    const lo_part *a = left, *b = right;
    if (a->generator_count != b->generator_count)
        return a->generator_count < b->generator_count ? -1 : 1;
    return (a->generators > b->generators) - (a->generators < b->generators);
}

/* Until they are packed at the end, the parts are numbered by their leaders. `places` holds the
 * owners at first. */
static void group(lo_parts *parts, const lo_space *whole, uint32_t *leaders) {
    lo_part *of = parts->parts;
    uint32_t *places = parts->places;
    for (uint32_t i = 0; i < whole->count; i++)
        of[leaders[i] = find_leader(leaders, i)].generator_count++;
    for (size_t cell = 0; cell < whole->cells; cell++)
        if (places[cell] != NONE)
            of[leaders[places[cell]]].cell_count++;
    uint32_t *cells = parts->cells, *generators = parts->generators;
    for (size_t i = 0; i < whole->count; i++) {
        lo_part sizes = of[i];
        of[i] = (lo_part){cells, generators};
        cells += sizes.cell_count;
        generators += sizes.generator_count;
    }
    for (uint32_t i = 0; i < whole->count; i++)
        of[leaders[i]].generators[of[leaders[i]].generator_count++] = i;
    for (size_t cell = 0; cell < whole->cells; cell++)
        if (places[cell] != NONE) {
            lo_part *part = &of[leaders[places[cell]]];
            places[cell] = (uint32_t)part->cell_count;
            part->cells[part->cell_count++] = (uint32_t)cell;
        }
    for (size_t i = 0; i < whole->count; i++)
        if (of[i].generator_count)
            of[parts->count++] = of[i];
    qsort(of, parts->count, sizeof *of, compare_parts);
}

bool lo_parts_find(lo_parts *parts, const lo_space *whole, lo_error *error) {
    *parts = (lo_parts){0};
    uint32_t *leaders = NULL;
    uint64_t *untouched = NULL;
    bool ok = (parts->parts = lo_alloc(whole->count, sizeof(lo_part), error)) &&
              (parts->cells = lo_alloc(whole->cells, sizeof(uint32_t), error)) &&
              (parts->places = lo_alloc(whole->cells, sizeof(uint32_t), error)) &&
              (parts->generators = lo_alloc(whole->count, sizeof(uint32_t), error)) &&
              (leaders = lo_alloc(whole->count, sizeof *leaders, error)) &&
              (untouched = lo_space_rows(whole, 1, error));
    if (ok) {
        connect(whole, parts->places, leaders, untouched);
        group(parts, whole, leaders);
    }
    free(leaders);
    free(untouched);
    return ok;
}

void lo_parts_free(lo_parts *parts) {
    free(parts->parts);
    free(parts->cells);
    free(parts->generators);
    free(parts->places);
    *parts = (lo_parts){0};
}

/* Most of a large part is long runs of cells, which go a word at a time. */
void lo_part_copy_row(uint64_t *out, const lo_part *part, const uint64_t *row, unsigned states) {
    const unsigned bits = states == 2 ? 1 : 8, run = 64 / bits;
    for (size_t first = 0; first < part->cell_count; first += run, out++) {
        const uint32_t *cells = part->cells + first;
        size_t count = (size_t)lo_min(part->cell_count - first, run);
        if (cells[count - 1] - cells[0] == count - 1)
            *out = lo_bits_get(row, (uint64_t)cells[0] * bits, (unsigned)count * bits);
        else
            lo_gather_cells(out, row, cells, count, states);
    }
}

void lo_part_copy_generator(lo_space *space, const lo_parts *parts, const lo_part *part,
                            const lo_space *whole) {
    uint32_t source = part->generators[space->rank];
    lo_part_copy_row(lo_generator(space, space->rank), part, lo_generator(whole, source),
                     space->states);
    space->radices[space->rank] = whole->radices[source];
    space->pivots[space->rank++] = parts->places[whole->pivots[source]];
}
