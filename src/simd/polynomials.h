/* Kernels on polynomials over GF(2), with the coefficient of x^i in bit i. */
#pragma once

#include "simd/dispatch.h"

#include <stddef.h>
#include <stdint.h>

enum { LO_POLY_SLACK = 8 }; /* zero words past its end that `transform` may read and write back */

/* A run of Euclid's steps: (a, b) becomes (at[0][0] a + at[0][1] b, at[1][0] a + at[1][1] b). */
typedef struct lo_word_matrix {
    uint64_t at[2][2];
} lo_word_matrix;

struct lo_polynomial_kernels {
    /* Writes all a_words + b_words of the product. Each is from 1 to `multiply_words`. */
    void (*multiply)(uint64_t *out, const uint64_t *a, size_t a_words, const uint64_t *b,
                     size_t b_words);
    /* Euclid's steps that the top 128 bits settle, dividing only by polynomials of more than `stop`
     * bits. `a` has `bits` bits; `b` has no more, more than `stop`, and under 32 fewer. */
    lo_word_matrix (*leading_steps)(const uint64_t *a, const uint64_t *b, size_t bits, size_t stop);
    /* Applies the steps in place. The results may be one word longer. */
    void (*transform)(uint64_t *a, uint64_t *b, size_t words, const lo_word_matrix *steps);
    size_t multiply_words; /* above this, Karatsuba's method is quicker */
    size_t euclid_words;   /* above this, the half-gcd is quicker */
};

LO_DECLARE_KERNELS(lo_polynomial_kernels);
