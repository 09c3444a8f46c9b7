/* The lattice search: lists a band of light patterns, joins it, and goes on to a heavier band if
 * the bound has not yet passed the aim. The first band is nearly always enough. */
#include "minimize/lattices.h"

#include "base/memory.h"

#include <math.h>

double lo_lattice_cost(const lo_lattices *lattices) {
    return lattices ? 1e-4 + lo_listing_cost(lattices) + lo_join_cost(lattices) : (double)INFINITY;
}

/* The excess that about one pattern in 2^rarity reaches, if the cells behave like tossed coins. */
static int32_t rare_excess(size_t cells, double rarity) {
    const double two_ln_two = 1.386;
    int32_t depth = 0;
    while ((double)depth * depth < two_ln_two * rarity * (double)cells)
        depth++;
    return -depth;
}

/* On a random board, the second lightest pattern of the answer is among the lightest 2^(2r/3) of a
 * lattice with rank r. The first band goes a little past that, and each later one 8 times as far.
 * Returns the most picks that it may hold. */
static size_t plan_band(const lo_search *search, const lo_lattices *lattices, unsigned index,
                        lo_band *band) {
    size_t rank = 0, cells = search->space->cells;
    for (unsigned i = 0; i < LO_LATTICES; i++)
        rank += lattices->lattice[i].rank;
    rank /= LO_LATTICES;
    double rarity = (double)rank / 3 - 1 - 3.0 * index;
    int32_t limit = rarity > 0 ? rare_excess(cells / LO_LATTICES, rarity) : (int32_t)cells;
    band->limit = limit > band->above ? limit : band->above + 1;
    double wanted = 64 + lo_power(2, 2 * rank / 3 + 2 + 3 * index) / lattices->symmetries.count;
    /* Half of the share is left for the picks of earlier bands, and for slack. */
    uint64_t room = lo_memory_share(search->job) / 2 / sizeof(lo_pick);
    return (size_t)(wanted < (double)room ? (uint64_t)wanted : room);
}

/* Keeps the picks that could still be paired with one from a later band. The lightest always stays,
 * since the bound rests on it. */
static void close_band(const lo_search *search, lo_band *band) {
    int64_t heaviest = lo_excess_aim(search) - 3 * ((int64_t)band->limit + 1);
    while (band->count > 1 && band->picks[band->count - 1].excess > heaviest)
        band->count--;
    band->earlier = band->count;
    band->above = band->limit;
}

/* A listing that runs out of time leaves a little for a join, which gives a good upper bound. */
static bool search_band(lo_search *search, const lo_lattices *lattices, lo_band *band,
                        size_t most) {
    double reserve = search->reserve, seconds = lo_search_seconds(search);
    if (seconds < (double)INFINITY)
        search->reserve += seconds / 8;
    bool ok = lo_list_band(search, lattices, band, most);
    search->reserve = reserve;
    return ok && (band->limit <= band->above || !lo_search_continues(search) ||
                  lo_join_band(search, lattices, band));
}

bool lo_lattice_search(lo_search *search, const lo_lattices *lattices) {
    lo_band band = {.above = -(int32_t)search->space->cells - 1, .complete = true};
    size_t capacity = 0;
    bool ok = true;
    for (unsigned index = 0; ok && band.complete && lo_search_continues(search); index++) {
        size_t most = plan_band(search, lattices, index, &band);
        if (!lo_search_has_room(search, (uint64_t)band.earlier * 2 * sizeof(lo_pick)))
            break;
        ok = lo_reserve(&band.picks, &capacity, band.earlier + lo_band_room(most), sizeof(lo_pick),
                        search->job->error) &&
             search_band(search, lattices, &band, most);
        if (band.limit <= band.above)
            break; /* one level of excess has more picks than memory holds */
        close_band(search, &band);
    }
    free(band.picks);
    return ok && lo_job_alive(search->job);
}
