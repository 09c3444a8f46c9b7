#include "levels/presser.h"

#include "base/memory.h"
#include "levels/packed.h"

#include <string.h>

enum { MAX_TABLE_BYTES = 4 << 20, MAX_REGISTER_WORDS = 8 };

typedef uint64_t pair __attribute__((vector_size(16)));

static uint64_t *entry(const lo_presser *presser, size_t byte, unsigned value) {
    return presser->table + (byte * presser->values + value) * presser->board_words;
}

/* Entries hold the negative of an effect, so that subtraction is the only arithmetic needed. A byte
 * is eight buttons with two states and one with more, and each entry is one press more than an
 * earlier one. */
static void fill_byte(const lo_presser *presser, size_t byte, lo_effect *effects, uint64_t *press) {
    unsigned states = presser->puzzle->states, per_byte = lo_cells_per_word(states) / 8;
    for (unsigned i = 0; i < per_byte && byte * per_byte + i < presser->puzzle->buttons; i++) {
        memset(press, 0, presser->board_words * sizeof *press);
        size_t count = lo_puzzle_effects(presser->puzzle, byte * per_byte + i, effects);
        for (size_t e = 0; e < count; e++)
            lo_row_put(press, states, effects[e].light, effects[e].step);
        for (unsigned unit = 1U << i, value = unit; value < unit * states; value++)
            lo_packed_subtract(entry(presser, byte, value), entry(presser, byte, value - unit),
                               press, presser->board_words, states);
    }
}

bool lo_presser_init(lo_presser *presser, const lo_puzzle *puzzle, lo_error *error) {
    *presser = (lo_presser){lo_puzzle_share(puzzle)};
    if (!puzzle)
        return false;
    presser->press_words = lo_packed_words(&puzzle->button_shape, puzzle->states);
    presser->board_words = lo_packed_words(&puzzle->light_shape, puzzle->states);
    presser->bytes = (size_t)lo_divide_up(puzzle->buttons, lo_cells_per_word(puzzle->states) / 8);
    presser->values = puzzle->states == 2 ? 256 : puzzle->states;
    uint64_t words = lo_product((uint64_t)presser->bytes * presser->values, presser->board_words);
    if (words > MAX_TABLE_BYTES / sizeof(uint64_t))
        return true;
    presser->table = lo_alloc_vectors(words, sizeof(uint64_t), error);
    lo_effect *effects = presser->table ? lo_alloc(puzzle->reach, sizeof *effects, error) : NULL;
    uint64_t *press = effects ? lo_alloc(presser->board_words, sizeof *press, error) : NULL;
    bool ok = press;
    for (size_t byte = 0; ok && byte < presser->bytes; byte++)
        fill_byte(presser, byte, effects, press);
    free(effects);
    free(press);
    return ok;
}

void lo_presser_clear(lo_presser *presser) {
    lo_puzzle_free(presser->puzzle);
    free(presser->table);
    *presser = (lo_presser){0};
}

static bool press_one(const lo_puzzle *puzzle, const uint64_t *packed, uint64_t *board,
                      lo_error *error) {
    lo_board *presses = lo_board_unpack(&puzzle->button_shape, puzzle->states, packed, error);
    lo_board *dark = presses ? lo_board_new(&puzzle->light_shape, puzzle->states, error) : NULL;
    lo_board *lit = dark ? lo_press(puzzle, dark, presses, error) : NULL;
    bool ok = lit && lo_board_pack(lit, board, error);
    lo_board_free(presses);
    lo_board_free(dark);
    lo_board_free(lit);
    return ok;
}

static void look_up(const lo_presser *presser, const uint64_t *presses, uint64_t *restrict board) {
    size_t words = presser->board_words;
    memset(board, 0, words * sizeof *board);
    for (size_t byte = 0; byte < presser->bytes; byte++)
        lo_packed_subtract(board, board, entry(presser, byte, ((const uint8_t *)presses)[byte]),
                           words, presser->puzzle->states);
}

/* The same for two states and a constant number of words, which then stay in registers. */
__attribute__((always_inline)) static inline void look_up_words(const lo_presser *presser,
                                                                const uint64_t *presses,
                                                                size_t count, uint64_t *boards,
                                                                size_t words) {
    const lo_presser p = *presser;
    for (size_t i = 0; i < count; i++, presses += p.press_words, boards += words) {
        pair sums[MAX_REGISTER_WORDS / 2] = {0};
        for (size_t byte = 0; byte < p.bytes; byte++) {
            const uint64_t *add = p.table + (byte * 256 + ((const uint8_t *)presses)[byte]) * words;
            for (size_t w = 0; w < words; w += 2)
                sums[w / 2] ^= (pair){add[w], w + 1 < words ? add[w + 1] : 0};
        }
        memcpy(boards, sums, words * sizeof *boards);
    }
}

bool lo_presser_run(const lo_presser *presser, const uint64_t *presses, size_t count,
                    uint64_t *boards, lo_error *error) {
    size_t words = presser->board_words;
    unsigned states = presser->puzzle->states;
    if (!presser->table) {
        for (size_t i = 0; i < count; i++, presses += presser->press_words, boards += words)
            if (!press_one(presser->puzzle, presses, boards, error))
                return false;
    } else if (states == 2 && words == 1) {
        look_up_words(presser, presses, count, boards, 1);
    } else if (states == 2 && words == MAX_REGISTER_WORDS) {
        look_up_words(presser, presses, count, boards, MAX_REGISTER_WORDS);
    } else {
        for (size_t i = 0; i < count; i++)
            look_up(presser, presses + i * presser->press_words, boards + i * words);
    }
    return true;
}
