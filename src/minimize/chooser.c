/* Picks among the searches by their estimated costs. */
#include "minimize/lattices.h"

#include <math.h>

/* In seconds: what is not worth any planning, and what is not worth a look for a short answer. */
static const double TRIFLE = 3e-4, BRIEF = 2e-3;
static const double LONGEST_LOOK = 2;

typedef struct choice {
    double cost;
    bool (*run)(lo_search *search);
} choice;

static double least(double a, double b) {
    return a < b ? a : b;
}

static choice cheapest_exhaustive(const lo_search *search) {
    const choice choices[] = {{lo_gray_cost(search), lo_gray_search},
                              {lo_walsh_cost(search), lo_walsh_search},
                              {lo_folding_cost(search), lo_folding_search},
                              {lo_breadth_cost(search), lo_breadth_search}};
    choice cheapest = choices[0];
    for (size_t i = 1; i < LO_LENGTH(choices); i++)
        if (choices[i].cost < cheapest.cost)
            cheapest = choices[i];
    return cheapest;
}

/* What comes before a search that costs so much. A short answer may be proved far sooner. And where
 * the search cannot finish, part of the time is better spent on a good answer. */
static bool look_ahead(lo_search *search, double cost) {
    double seconds = lo_search_seconds(search), means = seconds * lo_job_threads(search->job);
    bool hopeless = cost > 4 * means;
    double budget = hopeless ? seconds / 8 : least(least(cost, seconds) / 16, 0.25 + cost / 1000);
    if (!lo_disjoint_search(search, least(budget, LONGEST_LOOK), least(cost, means)))
        return false;
    if (!lo_search_continues(search) || (!hopeless && cost < 1e4))
        return true;
    if (!hopeless)
        return lo_random_search(search, 1);
    double reserve = search->reserve;
    search->reserve += lo_search_seconds(search) / 4;
    bool ok = lo_mirrored_search(search);
    search->reserve = reserve;
    if (cost < (double)INFINITY)
        search->reserve += lo_search_seconds(search) / 2;
    ok = ok && lo_random_search(search, 16 * means);
    search->reserve = reserve;
    return ok;
}

bool lo_choose_search(lo_search *search) {
    choice plain = cheapest_exhaustive(search);
    if (plain.cost < TRIFLE)
        return plain.run(search);
    lo_lattices *lattices = NULL;
    bool worth_measuring =
        plain.cost > 5e-9 * (double)search->space->cells * (double)search->space->count;
    bool ok = !worth_measuring || lo_lattices_find(search, &lattices);
    double lattice_cost = lo_lattice_cost(lattices), cost = least(plain.cost, lattice_cost);
    ok = ok && (cost < BRIEF || look_ahead(search, cost));
    if (ok && lattice_cost < plain.cost)
        ok = lo_lattice_search(search, lattices);
    lo_lattices_free(lattices);

    /* The lattices can run out of memory, and then a slower search takes over. */
    if (ok && lo_search_continues(search))
        ok = plain.cost < (double)INFINITY ? plain.run(search)
                                           : lo_disjoint_search(search, INFINITY, INFINITY);
    return ok && lo_job_alive(search->job);
}
