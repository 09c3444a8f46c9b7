#include "solve/general.h"

#include "algebra/residues.h"
#include "algebra/system.h"
#include "base/memory.h"
#include "solve/core.h"

#include <string.h>

typedef struct general_route {
    lo_route route;
    lo_peeling peeling;
    lo_system core;
} general_route;

/* The vectors of one call, a byte for each entry, in one block. */
typedef struct workspace {
    uint8_t *slots;        /* what each light still needs, or its weight in a witness */
    uint8_t *free_presses; /* of each free button */
    uint8_t *cells;        /* the need, in reading order */
    uint8_t *result;       /* presses or a witness, in reading order */
} workspace;

static bool open_workspace(const general_route *general, workspace *work, lo_error *error) {
    const lo_puzzle *puzzle = general->route.puzzle;
    uint64_t cells = lo_max(puzzle->lights, puzzle->buttons);
    work->slots = lo_alloc(4, (size_t)cells, error);
    if (!work->slots)
        return false;
    work->free_presses = work->slots + cells;
    work->cells = work->free_presses + cells;
    work->result = work->cells + cells;
    return true;
}

static void load_need(const lo_peeling *peeling, const workspace *work) {
    for (size_t slot = 0; slot < peeling->core_lights + peeling->decided; slot++)
        work->slots[slot] = work->cells[peeling->lights[slot]];
}

static inline void pass_on(lo_recurrence steps, size_t step, unsigned amount, uint8_t *slots,
                           lo_modulus states) {
    for (size_t i = steps.starts[step], end = steps.starts[step + 1]; i < end; i++) {
        uint8_t *slot = &slots[steps.sources[i]];
        *slot = lo_residue(*slot + amount * steps.factors[i], states);
    }
}

/* Presses each decided button as its light demands, and so passes the need on to the core. */
static void chase(const lo_peeling *peeling, uint8_t *slots, lo_modulus states) {
    const uint8_t *needs = slots + peeling->core_lights;
    for (size_t step = peeling->decided; step--;)
        pass_on(peeling->recurrence, step, needs[step], slots, states);
}

/* All the presses, from those of the free buttons and the need in the slots. */
static lo_board *complete_presses(const general_route *general, const workspace *work,
                                  lo_error *error) {
    const lo_peeling *peeling = &general->peeling;
    const lo_puzzle *puzzle = general->route.puzzle;
    lo_modulus states = lo_modulus_of(puzzle->states);
    for (size_t i = 0; i < peeling->free_buttons; i++) {
        unsigned presses = work->free_presses[i];
        work->result[peeling->buttons[peeling->decided + i]] = (uint8_t)presses;
        if (presses && peeling->decided)
            pass_on(peeling->recurrence, peeling->decided + i, states.value - presses, work->slots,
                    states);
    }
    chase(peeling, work->slots, states);
    const uint8_t *needs = work->slots + peeling->core_lights;
    for (size_t step = 0; step < peeling->decided; step++)
        work->result[peeling->buttons[step]] =
            lo_residue(needs[step] * peeling->inverses[step], states);
    return lo_board_from_cells(&puzzle->button_shape, puzzle->states, work->result, error);
}

/* All the weights, from those of the core lights. Each deciding light takes the weight that makes
 * its button's sum 0. */
static lo_board *complete_witness(const general_route *general, const workspace *work,
                                  lo_error *error) {
    const lo_peeling *peeling = &general->peeling;
    const lo_puzzle *puzzle = general->route.puzzle;
    lo_recurrence steps = peeling->recurrence;
    for (size_t step = 0; step < peeling->decided; step++) {
        uint64_t sum = 0;
        for (size_t i = steps.starts[step]; i < steps.starts[step + 1]; i++)
            sum += steps.factors[i] * work->slots[steps.sources[i]];
        work->slots[peeling->core_lights + step] = (uint8_t)(sum % puzzle->states);
    }
    for (size_t slot = 0; slot < peeling->core_lights + peeling->decided; slot++)
        work->result[peeling->lights[slot]] = work->slots[slot];
    return lo_board_from_cells(&puzzle->light_shape, puzzle->states, work->result, error);
}

static bool solve_in(const general_route *general, const workspace *work, lo_board **presses,
                     lo_board **witness, lo_error *error) {
    const lo_peeling *peeling = &general->peeling;
    load_need(peeling, work);
    chase(peeling, work->slots, lo_modulus_of(general->core.modulus));
    bool solvable;
    if (!lo_system_solve(&general->core, work->slots, work->free_presses, &solvable, error))
        return false;
    if (!solvable)
        return (*witness = complete_witness(general, work, error)) != NULL;
    load_need(peeling, work);
    return (*presses = complete_presses(general, work, error)) != NULL;
}

static bool solve(const lo_route *route, const lo_board *need, lo_board **presses,
                  lo_board **witness, lo_job *job) {
    const general_route *general = (const general_route *)route;
    *presses = *witness = NULL;
    workspace work;
    bool ok = open_workspace(general, &work, job->error) &&
              lo_board_to_cells(need, work.cells, job->error) &&
              solve_in(general, &work, presses, witness, job->error);
    free(work.slots);
    return ok;
}

static lo_board *quiet(const lo_route *route, const uint8_t *coefficients, lo_error *error) {
    const general_route *general = (const general_route *)route;
    workspace work;
    bool ok = open_workspace(general, &work, error) &&
              lo_system_combine(&general->core, coefficients, work.free_presses, error);
    lo_board *pattern = ok ? complete_presses(general, &work, error) : NULL;
    free(work.slots);
    return pattern;
}

static void free_route(lo_route *route) {
    general_route *general = (general_route *)route;
    lo_peeling_clear(&general->peeling);
    lo_system_clear(&general->core);
    lo_puzzle_free(route->puzzle);
    free(general);
}

static const lo_route_methods METHODS = {"elimination", solve, quiet, free_route};

lo_route *lo_general_route(const lo_puzzle *puzzle, lo_job *job) {
    general_route *general = lo_alloc(1, sizeof *general, job->error);
    if (!general)
        return NULL;
    general->route = (lo_route){&METHODS, lo_puzzle_share(puzzle)};
    lo_matrix core;
    if (!lo_peel(puzzle, &general->peeling, job) ||
        !lo_core_matrix(puzzle, &general->peeling, &core, job) ||
        !lo_system_init(&general->core, &core, job)) {
        free_route(&general->route);
        return NULL;
    }
    general->route.generators = general->core.generators;
    general->route.radices = general->core.radices;
    return &general->route;
}
