/* The one step of chasing lights, on rows of bits. */
#pragma once

#include "simd/dispatch.h"

#include <stddef.h>
#include <stdint.h>

struct lo_chase_kernels {
    /* XORs into `sum` both `lights` and what the `presses` do to their own row. The three rows are
     * distinct, and have at least one word. The last bit may spill into the padding of `sum`. */
    void (*step)(uint64_t *sum, const uint64_t *presses, const uint64_t *lights, size_t words);
};

LO_DECLARE_KERNELS(lo_chase_kernels);
