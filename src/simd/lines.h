/* Kernels on lines: 64 bytes of a matrix row, which hold 512 bits, or 64 residues of a byte each.
 * Both kinds have the same operations, so that an algorithm is written once. */
#pragma once

#include "simd/dispatch.h"

#include <stddef.h>
#include <stdint.h>

enum {
    LO_LINE_BYTES = 64,
    LO_LINE_WORDS = 8,
    LO_DEPTH = 64 /* the terms of one product */
};

typedef union lo_line {
    uint64_t words[LO_LINE_WORDS];
    uint8_t bytes[LO_LINE_BYTES];
} lo_line;

/* Step i makes a value from others: the sum of factors[j] times value sources[j], for j from
 * starts[i] up to starts[i + 1]. */
typedef struct lo_recurrence {
    uint32_t *starts;
    uint32_t *sources;
    uint8_t *factors;
} lo_recurrence;

/* Every entry and factor is below the modulus, which is at most 256. */
typedef struct lo_line_operations {
    /* From each row, subtracts the LO_DEPTH lines of `terms` times that row's multipliers, which
     * are one word of bits, or one line of residues. */
    void (*subtract_products)(lo_line *rows, size_t count, const uint64_t *multipliers,
                              const lo_line *terms, unsigned modulus);
    /* Subtracts each of the terms times its factor. */
    void (*subtract_sum)(lo_line *row, const uint8_t *factors, const lo_line *terms, size_t count,
                         unsigned modulus);
    /* Runs the steps from `first` up to `end`, and stores step i in results[i], which may be among
     * the values that later steps read. */
    void (*recur)(const lo_recurrence *recurrence, size_t first, size_t end, const lo_line *values,
                  lo_line *results, unsigned modulus);
    unsigned (*dot)(const lo_line *a, const lo_line *b, unsigned modulus);
} lo_line_operations;

struct lo_bit_line_kernels {
    lo_line_operations operations;
};

struct lo_residue_line_kernels {
    lo_line_operations operations;
};

LO_DECLARE_KERNELS(lo_bit_line_kernels);
LO_DECLARE_KERNELS(lo_residue_line_kernels);
