/* Small arithmetic, and bit strings: bit i lies in word i / 64, at i % 64 from the low end. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "rows are read as both words and bytes"
#endif

#define LO_LENGTH(array) (sizeof(array) / sizeof(array)[0])

static inline uint64_t lo_min(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static inline uint64_t lo_max(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

static inline uint64_t lo_divide_up(uint64_t value, uint64_t unit) {
    return value / unit + (value % unit != 0);
}

static inline uint64_t lo_round_up(uint64_t value, uint64_t unit) {
    return lo_divide_up(value, unit) * unit;
}

static inline size_t lo_words(uint64_t bits) {
    return (size_t)lo_divide_up(bits, 64);
}

/* The low `count` bits, from 0 to 64. */
static inline uint64_t lo_low_mask(unsigned count) {
    return count < 64 ? (UINT64_C(1) << count) - 1 : UINT64_MAX;
}

/* The bits of its last word that a string of this length uses. */
static inline uint64_t lo_last_mask(uint64_t bits) {
    return UINT64_MAX >> (-bits & 63);
}

static inline bool lo_bit(const uint64_t *words, uint64_t i) {
    return words[i / 64] >> (i % 64) & 1;
}

static inline void lo_bit_flip(uint64_t *words, uint64_t i) {
    words[i / 64] ^= UINT64_C(1) << (i % 64);
}

static inline void lo_bit_put(uint64_t *words, uint64_t i, bool value) {
    words[i / 64] ^= (uint64_t)(lo_bit(words, i) ^ value) << (i % 64);
}

/* From 1 to 64 bits, starting at bit `at`. */
static inline uint64_t lo_bits_get(const uint64_t *words, uint64_t at, unsigned count) {
    unsigned shift = at % 64;
    uint64_t value = words[at / 64] >> shift;
    if (shift && shift + count > 64)
        value |= words[at / 64 + 1] << (64 - shift);
    return value & lo_low_mask(count);
}

/* XORs in `value`, which has no more than `count` bits, starting at bit `at`. */
static inline void lo_bits_xor(uint64_t *words, uint64_t at, uint64_t value, unsigned count) {
    unsigned shift = at % 64;
    words[at / 64] ^= value << shift;
    if (shift && shift + count > 64)
        words[at / 64 + 1] ^= value >> (64 - shift);
}

static inline unsigned lo_popcount(uint64_t word) {
    return (unsigned)__builtin_popcountll(word);
}

/* The positions of the lowest and the highest bit of a word that is not zero. */
static inline unsigned lo_lowest_bit(uint64_t word) {
    return (unsigned)__builtin_ctzll(word);
}

static inline unsigned lo_highest_bit(uint64_t word) {
    return 63 - (unsigned)__builtin_clzll(word);
}
