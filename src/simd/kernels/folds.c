#include "simd/folds.h"

#include "simd/presses.h"
#include "simd/vector_lanes.h"

enum { VECTORS = LO_LINE_WORDS / LO_VECTOR_WORDS, MOST_IN_REGISTERS = 6 };

/* Sums `count` amounts at once, from `first` on, over one run of classes. */
LO_INLINE void sum_run(uint64_t *out, const uint64_t *table, const uint8_t *steps, size_t classes,
                       const uint8_t *products, unsigned first, unsigned count, unsigned states) {
    vec_u64 sums[MOST_IN_REGISTERS][VECTORS] = {0};
    for (size_t i = 0; i < classes; i++, table += states * LO_LINE_WORDS) {
        size_t shift = first + products[steps[i]];
        UNROLLED for (unsigned amount = 0; amount < count; amount++, shift++) {
            const uint64_t *line =
                table + (shift < states ? shift : shift - states) * LO_LINE_WORDS;
            UNROLLED for (unsigned v = 0; v < VECTORS; v++) sums[amount][v] +=
                vec_load(line + v * LO_VECTOR_WORDS);
        }
    }
    UNROLLED for (unsigned amount = 0; amount < count; amount++) {
        UNROLLED for (unsigned v = 0; v < VECTORS; v++) vec_store(
            out + (first + amount) * LO_LINE_WORDS + v * LO_VECTOR_WORDS, sums[amount][v]);
    }
}

LO_INLINE void fold_states(uint64_t *out, const uint64_t *table, const lo_fold fold,
                           unsigned coefficient, unsigned together, unsigned states) {
    const uint8_t *products = fold.products + coefficient * states;
    const size_t entry = states * LO_LINE_WORDS;
    for (size_t merged = 0, start = 0; merged < fold.merged; start = fold.ends[merged++])
        for (unsigned first = 0; first < states; first += together)
            sum_run(out + merged * entry, table + start * entry, fold.steps + start,
                    fold.ends[merged] - start, products, first, together, states);
}

static void fold(uint64_t *out, const uint64_t *table, const lo_fold *fold, unsigned coefficient) {
    if (fold->states == 3)
        fold_states(out, table, *fold, coefficient, 3, 3);
    else if (fold->states == 4)
        fold_states(out, table, *fold, coefficient, 4, 4);
    else if (fold->states == 5)
        fold_states(out, table, *fold, coefficient, 5, 5);
    else if (fold->states == 6)
        fold_states(out, table, *fold, coefficient, 6, 6);
    else
        fold_states(out, table, *fold, coefficient, 1, fold->states);
}

static bool any_light(const uint64_t *table, const lo_fold *fold, uint64_t bias, uint64_t tops) {
    vec_u64 heavy = (vec_u64){0} + tops;
    for (unsigned coefficient = 0; coefficient < fold->radix; coefficient++) {
        uint64_t line[LO_LINE_WORDS];
        sum_run(line, table, fold->steps, fold->classes,
                fold->products + coefficient * fold->states, 0, 1, fold->states);
        UNROLLED for (unsigned v = 0; v < VECTORS; v++) heavy &=
            vec_load(line + v * LO_VECTOR_WORDS) + bias;
    }
    return vec_any(heavy ^ tops);
}

LO_DEFINE_KERNELS(lo_fold_kernels) = {fold, any_light};
