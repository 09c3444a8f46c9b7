/* A set of packed boards, numbered from 0 in the order that they came. */
#pragma once

#include "base/random.h"
#include "levels/packed.h"

enum { LO_MAX_CATALOG = 1 << 30 };

/* Start with (lo_catalog){.words = ...}, or with lo_catalog_for. */
typedef struct lo_catalog {
    size_t words, count;
    bool is_narrow; /* keys have at most 32 bits, so their hashes tell them apart */
    uint64_t *keys; /* otherwise */
    size_t capacity;
    struct lo_bucket *buckets;
    unsigned bits; /* there are 2^bits of them */
} lo_catalog;

lo_catalog lo_catalog_for(const lo_puzzle *puzzle);
void lo_catalog_clear(lo_catalog *catalog);

/* Makes room for `more` keys. */
bool lo_catalog_reserve(lo_catalog *catalog, size_t more, lo_error *error);

/* Gives the number of each key, adding those that are new. */
bool lo_catalog_add(lo_catalog *catalog, const uint64_t *keys, size_t count, uint32_t *numbers,
                    lo_error *error);
