/* The Walsh-Hadamard transform of a sparse table, one block of words at a time.
 *
 * The score of a word is the sum over all terms of net * (-1)^popcount(column & word). From the low
 * end, the bits of a word pick a lane, a vector within a slice, and a slice; the rest are the same
 * throughout a block. */
#pragma once

#include "simd/dispatch.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    LO_SLICE_BITS = 4,
    LO_SLICES = 1 << LO_SLICE_BITS,
    LO_MAX_VECTOR_BITS = 9, /* a slice stays in the first cache, and a block in the second */
    LO_SLICE_GAP = 3        /* vectors between slices, so that they fall in different cache sets */
};

typedef struct lo_walsh_term {
    uint64_t column;
    uint64_t net; /* in every lane of the word */
} lo_walsh_term;

typedef struct lo_walsh {
    /* With 2, 4 or 8, no score may overflow a lane. With 1, slices are of the greatest size, scores
     * fit two bytes, and the terms for any one vector cannot overflow it. */
    unsigned lane_bytes;
    unsigned lane_bits, vector_bits;
    lo_walsh_term *terms;         /* in order of slice */
    size_t starts[LO_SLICES + 1]; /* of each slice's terms */
    /* Vector v has all ones in lane l where v & l has odd parity. The complements follow. */
    uint8_t *signs;
} lo_walsh;

/* Receives a word that scores at least `floor`, which it may raise. */
typedef struct lo_walsh_visitor {
    int64_t floor;
    void (*visit)(struct lo_walsh_visitor *visitor, uint64_t word, int64_t score);
} lo_walsh_visitor;

struct lo_walsh_kernels {
    unsigned vector_bytes;
    /* Scores the block that starts at `first`. `table` is aligned scratch for all the slices.
     * False, with nothing visited, if lanes of one byte prove too narrow. */
    bool (*block)(const lo_walsh *walsh, uint64_t first, void *table, lo_walsh_visitor *visitor);
};

LO_DECLARE_KERNELS(lo_walsh_kernels);
