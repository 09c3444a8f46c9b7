/* Pairs light patterns on two lattices, and weighs the solutions that they fix.
 *
 * Take a solution's four excesses in rising order, a <= b <= c <= d. It is met when the pick for b
 * is paired with the pick for a. Its own excess is at least a + 3b, which limits the partners of
 * each pick and gives the bound. Any third lattice has at most the aim less a + 2b, which rules out
 * nearly every pair after one lattice is weighed. A symmetry turns the lightest pattern into the
 * pick that stands for it, so only the second need be tried in all its images. */
#include "minimize/lattices.h"

#include "base/memory.h"
#include "simd/pairs.h"

#include <string.h>

enum { TILE = 256 };

/* The solution with one word on a first lattice and one on a second is the sum of two rows. Above
 * the second's word come the bits of the slack. */
typedef struct pairing {
    lo_row_table first, second;
    const lo_lattice *third, *fourth;
} pairing;

typedef struct join {
    lo_search *search;
    const lo_lattices *lattices;
    const lo_band *band;
    const struct lo_pair_kernels *kernels;
    pairing pairings[LO_LATTICES][LO_LATTICES];
    size_t task_picks;
    uint64_t *tables, *scratch;
} join;

/* One worker's pairing of up to TILE words, which share a lattice and an excess. */
typedef struct tile {
    const join *shared;
    const pairing *pairing;
    int64_t excess;
    size_t count;
    uint64_t words[TILE];
    uint64_t *rows, *partner_rows; /* on the third lattice */
    uint64_t *spare;               /* three whole rows */
} tile;

static size_t widest(const lo_lattices *lattices) {
    size_t words = 0;
    for (unsigned i = 0; i < LO_LATTICES; i++)
        words = (size_t)lo_max(words, lattices->lattice[i].words);
    return words;
}

static size_t scratch_words(const lo_lattices *lattices) {
    return (TILE + LO_PAIR_ROWS) * widest(lattices) + 3 * lattices->sorted.words;
}

static unsigned nibbles_for(unsigned bits) {
    return (unsigned)lo_divide_up(bits, 4);
}

uint64_t lo_join_bytes(const lo_lattices *lattices) {
    uint64_t nibbles = 0;
    for (unsigned i = 0; i < LO_LATTICES; i++)
        for (unsigned j = 0; j < LO_LATTICES; j++)
            if (i != j)
                nibbles += nibbles_for(lattices->lattice[i].rank) +
                           nibbles_for(lattices->lattice[j].rank + lattices->slack[i][j]);
    return nibbles * 16 * lattices->sorted.words * sizeof(uint64_t);
}

/* On a random board the picks that matter number about the square root of a lattice's words. */
double lo_join_cost(const lo_lattices *lattices) {
    double pairs = 0;
    for (unsigned i = 0; i < LO_LATTICES; i++)
        for (unsigned j = 0; j < i; j++)
            pairs += 0.1 * lo_power(2, (lattices->lattice[i].rank + lattices->lattice[j].rank) / 2 +
                                           lattices->slack[i][j]);
    return pairs * 3e-11 * (double)widest(lattices) / lattices->symmetries.count;
}

/* `rows` has the row for each bit, or NULL where that bit adds nothing. */
static lo_row_table make_table(uint64_t **next, const lo_space *space, const uint64_t *constant,
                               const uint64_t *const *rows, unsigned bits) {
    lo_row_table table = {*next, space->words, nibbles_for(bits)};
    *next += 16 * table.nibbles * space->words;
    if (constant)
        memcpy(table.rows, constant, space->words * sizeof *constant);
    for (unsigned nibble = 0; nibble < table.nibbles; nibble++) {
        uint64_t *sums = table.rows + 16 * nibble * space->words;
        for (unsigned value = 1; value < 16; value++) {
            const uint64_t *row = rows[4 * nibble + lo_lowest_bit(value)];
            lo_space_add(space, sums + value * space->words,
                         sums + (value & (value - 1)) * space->words, row ? row : sums,
                         row != NULL);
        }
    }
    return table;
}

/* Where the first word already decides a bit of the second, that bit is ignored. A pair that
 * disagrees there gives some other solution, which does no harm. */
static pairing make_pairing(const lo_lattices *lattices, unsigned first, unsigned second,
                            lo_space *copy, uint64_t **next) {
    unsigned first_bits = lattices->lattice[first].rank, bits = lattices->lattice[second].rank;
    const uint64_t *first_rows[64] = {0}, *second_rows[64] = {0};
    uint64_t open;
    lo_lattices_pivot(lattices, first, second, copy, &open);
    size_t generator = 0;
    for (unsigned bit = first_bits; bit--;)
        first_rows[bit] = lo_generator(copy, generator++);
    for (unsigned bit = bits; bit--;)
        if (open >> bit & 1)
            second_rows[bit] = lo_generator(copy, generator++);
    while (generator < copy->count)
        second_rows[bits++] = lo_generator(copy, generator++);
    unsigned others = 0xf ^ 1U << first ^ 1U << second;
    pairing made = {.third = &lattices->lattice[lo_highest_bit(others)],
                    .fourth = &lattices->lattice[lo_lowest_bit(others)]};
    made.first = make_table(next, copy, copy->base, first_rows, first_bits);
    made.second = make_table(next, copy, NULL, second_rows, bits);
    return made;
}

/* Leaves those words of the solution in the first spare row, and returns their weight. */
static int64_t weigh_pair(const tile *work, uint64_t first, uint64_t second, size_t offset,
                          size_t words) {
    const lo_space *sorted = &work->shared->lattices->sorted;
    uint64_t *other = work->spare + sorted->words;
    work->shared->kernels->look_up(work->spare, &work->pairing->first, first, offset, words);
    work->shared->kernels->look_up(other, &work->pairing->second, second, offset, words);
    return (int64_t)sorted->kernels->add(work->spare, work->spare, other, 1, words, 2);
}

static void offer_images(const tile *work, int64_t weight) {
    const lo_lattices *lattices = work->shared->lattices;
    size_t cells = lattices->symmetries.cells;
    uint64_t *solution = work->spare + lattices->sorted.words;
    uint64_t *image = solution + lattices->sorted.words;
    lo_gather_cells(solution, work->spare, lattices->positions, cells, 2);
    for (unsigned i = 0; i < lattices->symmetries.count; i++) {
        lo_gather_cells(image, solution, lo_symmetry_sources(&lattices->symmetries, i), cells, 2);
        lo_search_offer(work->shared->search, image, weight);
    }
}

static void check_pair(const tile *work, const lo_pick *partner, const lo_close_pair *close) {
    const lo_lattice *third = work->pairing->third, *fourth = work->pairing->fourth;
    const lo_search *search = work->shared->search;
    uint64_t word = work->words[close->tile_row];
    int64_t rest =
        close->weight + weigh_pair(work, partner->word, word, fourth->offset, fourth->words);
    if (partner->excess + work->excess + 2 * rest - (int64_t)(third->cells + fourth->cells) >
        lo_excess_aim(search))
        return;
    int64_t weight = weigh_pair(work, partner->word, word, 0, work->shared->lattices->sorted.words);
    if (weight <= lo_search_aim(search))
        offer_images(work, weight);
}

static size_t compared_words(const tile *work) {
    return (size_t)lo_round_up(lo_words(work->pairing->third->cells), 2);
}

/* A row on the third lattice, in the form that the kernel compares. */
static void make_row(const tile *work, uint64_t *row, const lo_row_table *table, uint64_t word) {
    const lo_lattice *third = work->pairing->third;
    work->shared->kernels->look_up(row, table, word, third->offset, third->words);
    for (size_t i = 0, words = compared_words(work); i < words; i += 2)
        row[i + 1] ^= row[i];
}

static void pair_with(const tile *work, const lo_pick *const *partners, unsigned count) {
    const join *shared = work->shared;
    const lo_lattice *third = work->pairing->third;
    uint64_t bounds[LO_PAIR_ROWS] = {0};
    for (unsigned i = 0; i < count; i++) {
        make_row(work, work->partner_rows + i * third->words, &work->pairing->first,
                 partners[i]->word);
        int64_t doubled = lo_excess_aim(shared->search) - partners[i]->excess - 2 * work->excess +
                          (int64_t)third->cells;
        bounds[i] = doubled < 0 ? 0 : (uint64_t)doubled / 2 + 1;
    }
    lo_close_pair close[LO_PAIR_ROWS * TILE + 1];
    size_t found = shared->kernels->find_close(close, work->partner_rows, third->words, bounds,
                                               work->rows, work->count, compared_words(work));
    for (size_t i = 0; i < found; i++)
        check_pair(work, partners[close[i].row], &close[i]);
}

static void fill_tile(const tile *work) {
    size_t words = compared_words(work);
    for (size_t i = 0; i < work->count; i++) {
        make_row(work, work->spare, &work->pairing->second, work->words[i]);
        uint64_t *lane = work->rows + (i - i % LO_TILE_GROUP) * words + i % LO_TILE_GROUP;
        for (size_t word = 0; word < words; word++)
            lane[word * LO_TILE_GROUP] = work->spare[word];
    }
}

/* Pairs the tile with every pick on that lattice that can be a lightest pattern beside it. */
static bool pair_tile(const tile *work, unsigned lattice) {
    lo_search *search = work->shared->search;
    const lo_band *band = work->shared->band;
    const lo_pick *partners[LO_PAIR_ROWS];
    size_t count = 0;
    for (const lo_pick *pick = band->picks; pick < band->picks + band->count; pick++) {
        if (pick->excess > work->excess || pick->excess + 3 * work->excess > lo_excess_aim(search))
            break;
        if (pick->lattice != lattice)
            continue;
        if (!count)
            fill_tile(work);
        partners[count++ % LO_PAIR_ROWS] = pick;
        if (count % LO_PAIR_ROWS == 0)
            pair_with(work, partners, LO_PAIR_ROWS);
        if (count % 256 == 0 && !lo_search_continues(search))
            return false;
    }
    if (count % LO_PAIR_ROWS)
        pair_with(work, partners, count % LO_PAIR_ROWS);
    return true;
}

static bool pair_images(tile *work, const lo_pick *picks, const lo_word_map *map) {
    const lo_lattices *lattices = work->shared->lattices;
    unsigned second = map->lattice, bits = lattices->lattice[second].rank;
    for (size_t i = 0; i < work->count; i++)
        work->words[i] = lo_map_word(map, picks[i].word);
    for (unsigned first = 0; first < LO_LATTICES; first++) {
        work->pairing = &work->shared->pairings[first][second];
        for (uint64_t slack = 0; first != second && slack >> lattices->slack[first][second] == 0;
             slack++) {
            for (size_t i = 0; i < work->count; i++)
                work->words[i] = (work->words[i] & lo_low_mask(bits)) | slack << bits;
            if (!pair_tile(work, first) || (slack && !lo_search_continues(work->shared->search)))
                return false;
        }
    }
    return true;
}

static size_t task_start(const join *shared, uint64_t task) {
    return (size_t)lo_min(shared->band->earlier + task * shared->task_picks, shared->band->count);
}

static bool join_task(void *context, uint64_t task, unsigned worker) {
    const join *shared = context;
    const lo_lattices *lattices = shared->lattices;
    tile work = {shared, .rows = shared->scratch + worker * scratch_words(lattices)};
    work.partner_rows = work.rows + TILE * widest(lattices);
    work.spare = work.partner_rows + LO_PAIR_ROWS * widest(lattices);
    const lo_pick *picks = shared->band->picks, *end = picks + task_start(shared, task + 1);
    for (const lo_pick *run = picks + task_start(shared, task); run < end; run += work.count) {
        work.excess = run->excess;
        if (picks->excess + 3 * work.excess > lo_excess_aim(shared->search))
            break;
        for (work.count = 1; work.count < TILE && run + work.count < end; work.count++)
            if (run[work.count].excess != run->excess || run[work.count].lattice != run->lattice)
                break;
        for (unsigned i = 0; i < lattices->symmetries.count; i++)
            if (!pair_images(&work, run, &lattices->lattice[run->lattice].maps[i]))
                return false;
    }
    return true;
}

/* A solution not yet met has its second lightest pattern at the next pick or later. */
static int64_t join_bound(void *context, uint64_t done) {
    const join *shared = context;
    const lo_band *band = shared->band;
    size_t next = task_start(shared, done);
    int64_t second = next < band->count ? band->picks[next].excess : (int64_t)band->limit + 1;
    int64_t lightest = band->count ? band->picks[0].excess : second;
    int64_t doubled = lightest + 3 * second + (int64_t)shared->search->space->cells;
    return band->complete ? (doubled + 1) / 2 : 0;
}

bool lo_join_band(lo_search *search, const lo_lattices *lattices, const lo_band *band) {
    lo_error *error = search->job->error;
    size_t own = band->count - band->earlier, bytes = scratch_words(lattices) * sizeof(uint64_t);
    join shared = {search, lattices, band, lo_pair_kernels(),
                   .task_picks = (size_t)lo_round_up(own / LO_MAX_TASKS + 1, TILE)};
    lo_stage stage = {
        "joining lattices",
        .key = lo_hash_step(lo_hash_step(own, (uint64_t)band->above), (uint64_t)band->limit),
        .tasks = lo_divide_up(own, shared.task_picks),
        .shared = true,
        .threads = lo_search_threads(search, lo_join_cost(lattices), bytes),
        .run = join_task,
        .bound = join_bound,
        .context = &shared};
    lo_space copy = {0};
    bool ok = lo_space_copy(&copy, &lattices->sorted, error) &&
              (shared.tables = lo_alloc_vectors(lo_join_bytes(lattices), 1, error)) &&
              (shared.scratch = lo_alloc_vectors(stage.threads, bytes, error));
    uint64_t *next = shared.tables;
    for (unsigned first = 0; ok && first < LO_LATTICES; first++)
        for (unsigned second = 0; second < LO_LATTICES; second++)
            if (first != second)
                shared.pairings[first][second] =
                    make_pairing(lattices, first, second, &copy, &next);
    ok = ok && lo_search_run(search, &stage);
    lo_space_free(&copy);
    free(shared.tables);
    free(shared.scratch);
    return ok;
}
