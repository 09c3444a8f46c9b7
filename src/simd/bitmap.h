/* Kernels for boards that are read from files and written to them. */
#pragma once

#include "simd/dispatch.h"

#include <stddef.h>
#include <stdint.h>

struct lo_bitmap_kernels {
    /* Reverses the bits of each byte: bitmaps have their first pixel in the highest. It works in
     * whole words, so both sides need room up to the next multiple of 8 bytes. */
    void (*mirror_bytes)(void *out, const void *in, size_t words);
    /* Mixes a row into a checksum, which differs between instruction sets. */
    uint64_t (*checksum)(uint64_t sum, const uint64_t *row, size_t words);
};

LO_DECLARE_KERNELS(lo_bitmap_kernels);
