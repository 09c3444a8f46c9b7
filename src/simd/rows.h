/* Kernels on whole rows. Pointers need no alignment, and no kernel reads or writes past a row. */
#pragma once

#include "simd/dispatch.h"

#include <stddef.h>
#include <stdint.h>

struct lo_row_kernels {
    /* `out` may be either argument. */
    void (*xor_words)(uint64_t *out, const uint64_t *a, const uint64_t *b, size_t words);
    uint64_t (*count_bits)(const uint64_t *row, size_t words);
    uint64_t (*sum_bytes)(const uint64_t *row, size_t words);
};

LO_DECLARE_KERNELS(lo_row_kernels);
