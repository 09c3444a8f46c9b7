#include "levels/supply.h"

#include "base/memory.h"
#include "levels/packed.h"
#include "levels/span.h"

#include <string.h>

/* ---- Setting up ----------------------------------------------------------------------------- */

static bool pack_goals(lo_supply *supply, const lo_supply_plan *plan, unsigned count,
                       lo_error *error) {
    const lo_puzzle *puzzle = plan->puzzle;
    size_t words = supply->presser.board_words;
    supply->goal_count = count;
    supply->goals = lo_alloc(count, words * sizeof(uint64_t), error);
    lo_board *dark =
        supply->goals ? lo_board_filled(&puzzle->light_shape, puzzle->states, 0, error) : NULL;
    bool ok = dark;
    for (unsigned state = 0; ok && state < count; state++) {
        const lo_goal *goal = lo_goal_is_uniform(plan->goal) ? &(lo_goal){state} : plan->goal;
        lo_board *board = lo_puzzle_need(puzzle, dark, goal, error);
        ok = board && lo_board_pack(board, supply->goals + state * words, error);
        lo_board_free(board);
    }
    lo_board_free(dark);
    return ok;
}

bool lo_supply_of_boards(lo_supply *supply, const lo_supply_plan *plan, lo_job *job) {
    *supply = (lo_supply){.size = 1, .estimate = 1};
    lo_puzzle *basis = lo_span_basis(plan->puzzle, lo_goal_is_uniform(plan->goal), plan->leaders,
                                     job, &supply->greatest);
    bool ok = lo_presser_init(&supply->presser, basis, job->error) &&
              pack_goals(supply, plan, 1, job->error);
    for (size_t digit = 0; ok && digit < basis->buttons; digit++) {
        unsigned radix = lo_row_get(supply->greatest, basis->states, digit) + 1;
        supply->size = lo_product(supply->size, radix);
        supply->estimate *= radix;
    }
    lo_puzzle_free(basis);
    return ok;
}

static bool start_with_presses(lo_supply *supply, const lo_supply_plan *plan, lo_error *error) {
    *supply = (lo_supply){.size = LO_TOO_MANY};
    *(plan->lopsided ? &supply->board_leaders : &supply->press_leaders) = plan->leaders;
    return lo_presser_init(&supply->presser, plan->puzzle, error) &&
           pack_goals(supply, plan, lo_goal_is_uniform(plan->goal) ? plan->puzzle->states : 1,
                      error);
}

bool lo_supply_of_presses(lo_supply *supply, const lo_supply_plan *plan, lo_job *job) {
    const lo_puzzle *puzzle = plan->puzzle;
    if (!start_with_presses(supply, plan, job->error))
        return false;
    supply->greatest = lo_alloc(supply->presser.press_words, sizeof(uint64_t), job->error);
    for (size_t button = 0; supply->greatest && button < puzzle->buttons; button++)
        if (!puzzle->locked || lo_puzzle_has_button(puzzle, button))
            lo_row_put(supply->greatest, puzzle->states, button, puzzle->states - 1);
    return supply->greatest;
}

bool lo_supply_of_par(lo_supply *supply, const lo_supply_plan *plan, uint64_t par, lo_job *job) {
    const lo_puzzle *puzzle = plan->puzzle;
    if (!start_with_presses(supply, plan, job->error))
        return false;
    supply->by_par = true;
    uint16_t *costs = lo_alloc(puzzle->buttons, sizeof *costs, job->error);
    if (!costs)
        return false;
    for (size_t button = 0; button < puzzle->buttons; button++)
        costs[supply->press_leaders ? supply->press_leaders[button] : button] +=
            lo_puzzle_has_button(puzzle, button);
    supply->compositions = (lo_compositions){puzzle->states, (size_t)puzzle->buttons, costs, par};
    if (!lo_compositions_prepare(&supply->compositions, job->error))
        return false;
    supply->size = lo_product(supply->compositions.count, supply->goal_count);
    supply->estimate = supply->compositions.estimate * supply->goal_count;
    return true;
}

void lo_supply_clear(lo_supply *supply) {
    lo_presser_clear(&supply->presser);
    lo_compositions_clear(&supply->compositions);
    free(supply->greatest);
    free(supply->goals);
    *supply = (lo_supply){0};
}

/* ---- Choosing digits ------------------------------------------------------------------------ */

static void walk_digits(const lo_supply *supply, uint64_t first, size_t count, lo_candidates *out) {
    const lo_puzzle *puzzle = supply->presser.puzzle;
    for (size_t i = 0; i < count; i++) {
        uint64_t number = first + i, *digits = out->digits + i * supply->presser.press_words;
        out->goals[i] = 0;
        if (supply->by_par) {
            out->goals[i] = (uint8_t)(number % supply->goal_count);
            out->numbers[i] = number / supply->goal_count;
        } else if (puzzle->states == 2) {
            *digits = number;
        } else {
            for (size_t digit = 0; number; digit++) {
                unsigned radix = ((const uint8_t *)supply->greatest)[digit] + 1U;
                ((uint8_t *)digits)[digit] = (uint8_t)(number % radix);
                number /= radix;
            }
        }
    }
    out->count = count;
}

static void draw_bounded(const lo_supply *supply, lo_random *random, uint64_t *digits) {
    const lo_puzzle *puzzle = supply->presser.puzzle;
    if (puzzle->states == 2)
        for (size_t word = 0; word < supply->presser.press_words; word++)
            digits[word] = lo_random_word(random) & supply->greatest[word];
    else
        for (size_t digit = 0; digit < puzzle->buttons; digit++)
            ((uint8_t *)digits)[digit] =
                (uint8_t)lo_random_below(random, ((const uint8_t *)supply->greatest)[digit] + 1U);
}

static void draw_digits(const lo_supply *supply, uint64_t seed, uint64_t first, size_t count,
                        lo_candidates *out) {
    size_t words = supply->presser.press_words, kept = 0;
    uint64_t stream = lo_random_word(&(lo_random){seed});
    for (size_t i = 0; i < count; i++) {
        lo_random random = {lo_mix(stream + first + i)};
        uint64_t *digits = out->digits + kept * words;
        out->goals[kept] =
            supply->goal_count > 1 ? (uint8_t)lo_random_below(&random, supply->goal_count) : 0;
        if (!supply->by_par) {
            draw_bounded(supply, &random, digits);
        } else if (supply->compositions.count != LO_TOO_MANY) {
            out->numbers[kept] = lo_random_below(&random, supply->compositions.count);
        } else if (!lo_compositions_draw(&supply->compositions, &random, digits)) {
            memset(digits, 0, words * sizeof *digits);
            continue;
        }
        kept++;
    }
    out->count = kept;
}

/* ---- From digits to boards ------------------------------------------------------------------ */

static void copy_leaders(const lo_supply *supply, lo_candidates *out) {
    const lo_puzzle *puzzle = supply->presser.puzzle;
    for (size_t i = 0; i < out->count; i++) {
        uint64_t *digits = out->digits + i * supply->presser.press_words;
        for (size_t cell = 0; cell < puzzle->buttons; cell++)
            lo_row_put(digits, puzzle->states, cell,
                       lo_row_get(digits, puzzle->states, supply->press_leaders[cell]));
    }
}

static bool is_symmetric(const lo_supply *supply, const uint64_t *board) {
    unsigned states = supply->presser.puzzle->states;
    for (size_t cell = 0; cell < supply->presser.puzzle->lights; cell++)
        if (lo_row_get(board, states, cell) !=
            lo_row_get(board, states, supply->board_leaders[cell]))
            return false;
    return true;
}

static void keep_symmetric(const lo_supply *supply, lo_candidates *out) {
    size_t board_words = supply->presser.board_words, press_words = supply->presser.press_words;
    size_t kept = 0;
    for (size_t i = 0; i < out->count; i++) {
        const uint64_t *board = out->boards + i * board_words;
        if (!is_symmetric(supply, board))
            continue;
        if (kept < i) {
            lo_packed_copy(out->boards + kept * board_words, board, board_words);
            lo_packed_copy(out->digits + kept * press_words, out->digits + i * press_words,
                           press_words);
        }
        kept++;
    }
    out->count = kept;
}

bool lo_supply_fill(const lo_supply *supply, const uint64_t *seed, uint64_t first, size_t count,
                    lo_candidates *out, lo_error *error) {
    memset(out->digits, 0, count * supply->presser.press_words * sizeof(uint64_t));
    if (seed)
        draw_digits(supply, *seed, first, count, out);
    else
        walk_digits(supply, first, count, out);
    if (supply->by_par && supply->compositions.count != LO_TOO_MANY)
        lo_compositions_at(&supply->compositions, out->numbers, out->count, out->digits);
    if (supply->press_leaders)
        copy_leaders(supply, out);
    if (!lo_presser_run(&supply->presser, out->digits, out->count, out->boards, error))
        return false;
    size_t words = supply->presser.board_words;
    unsigned states = supply->presser.puzzle->states;
    for (size_t i = 0, kept = out->count; i < kept; i++)
        lo_packed_subtract(out->boards + i * words, supply->goals + out->goals[i] * words,
                           out->boards + i * words, words, states);
    if (supply->board_leaders)
        keep_symmetric(supply, out);
    return true;
}
