/* Seeded random numbers (SplitMix64), the same on every platform. */
#pragma once

#include <stdint.h>

typedef struct lo_random {
    uint64_t state; /* the seed, at first */
} lo_random;

/* A bijection that spreads every input bit over the word; also a good hash step. */
static inline uint64_t lo_mix(uint64_t x) {
    x = (x ^ x >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    x = (x ^ x >> 27) * UINT64_C(0x94d049bb133111eb);
    return x ^ x >> 31;
}

static inline uint64_t lo_random_word(lo_random *random) {
    return lo_mix(random->state += UINT64_C(0x9e3779b97f4a7c15));
}

/* Exactly uniform below a positive bound. */
static inline uint64_t lo_random_below(lo_random *random, uint64_t bound) {
    for (;;) {
        uint64_t word = lo_random_word(random);
        uint64_t value = word % bound;
        if (word - value <= -bound)
            return value;
    }
}
