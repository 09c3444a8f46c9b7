/* Kernels that fix the coefficient of one generator in a table of costs.
 *
 * A class is the cells that the generators still free touch alike. Its entry has a cache line for
 * each amount that those could add, with the weight that the cells would then have. The line holds
 * that for many solutions side by side, in lanes so wide that no sum carries out of one. */
#pragma once

#include "simd/dispatch.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct lo_fold {
    unsigned states, radix;
    size_t classes, merged;  /* before and after */
    uint8_t *steps;          /* what the generator adds to each class */
    uint32_t *ends;          /* of the run of classes that becomes each merged one */
    const uint8_t *products; /* a * b modulo the states, at a * states + b */
} lo_fold;

struct lo_fold_kernels {
    void (*fold)(uint64_t *out, const uint64_t *table, const lo_fold *fold, unsigned coefficient);
    /* For the last generator: whether any coefficient gives a lane whose top bit stays clear when
     * `bias` is added. `tops` has those bits. */
    bool (*any_light)(const uint64_t *table, const lo_fold *fold, uint64_t bias, uint64_t tops);
};

LO_DECLARE_KERNELS(lo_fold_kernels);
