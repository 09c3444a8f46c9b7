#include "levels/catalog.h"

#include "base/error.h"
#include "base/memory.h"

/* The slots of this many keys are fetched from memory together. */
enum { GROUP = 64 };

void lo_catalog_clear(lo_catalog *catalog) {
    free(catalog->keys);
    free(catalog->slots);
    *catalog = (lo_catalog){0};
}

static uint64_t hash_of(const uint64_t *key, size_t words) {
    uint64_t hash = 0;
    for (size_t i = 0; i < words; i++)
        hash = lo_mix(hash + key[i] + 1);
    return hash & ~(uint64_t)UINT32_MAX;
}

/* A key's place comes from the top of its hash, so growing walks both tables in order. */
static bool grow(lo_catalog *catalog, unsigned bits, lo_error *error) {
    uint64_t *slots = lo_alloc_vectors(UINT64_C(1) << bits, sizeof *slots, error);
    if (!slots)
        return false;
    for (size_t old = 0; catalog->slots && old < (size_t)1 << catalog->bits; old++) {
        uint64_t slot = catalog->slots[old], at = slot >> (64 - bits);
        if (!slot)
            continue;
        while (slots[at])
            at = (at + 1) & lo_low_mask(bits);
        slots[at] = slot;
    }
    free(catalog->slots);
    catalog->slots = slots;
    catalog->bits = bits;
    return true;
}

bool lo_catalog_reserve(lo_catalog *catalog, size_t more, lo_error *error) {
    uint64_t needed = (uint64_t)catalog->count + more;
    if (needed > LO_MAX_CATALOG)
        return LO_FAIL(error, LO_TOO_LARGE, "the limit is %d different boards", LO_MAX_CATALOG);
    if (!lo_reserve(&catalog->keys, &catalog->capacity, needed, catalog->words * sizeof(uint64_t),
                    error))
        return false;
    unsigned bits = lo_highest_bit(needed + needed / 3 + 1) + 1;
    return bits <= catalog->bits || grow(catalog, bits, error);
}

static uint32_t add_one(lo_catalog *catalog, const uint64_t *key, uint64_t hash) {
    size_t words = catalog->words;
    uint64_t at = hash >> (64 - catalog->bits);
    for (; catalog->slots[at]; at = (at + 1) & lo_low_mask(catalog->bits)) {
        uint64_t number = (catalog->slots[at] ^ hash) - 1;
        if (number < UINT32_MAX && !lo_packed_compare(catalog->keys + number * words, key, words))
            return (uint32_t)number;
    }
    lo_packed_copy(catalog->keys + catalog->count * words, key, words);
    catalog->slots[at] = hash | ++catalog->count;
    return (uint32_t)catalog->count - 1;
}

bool lo_catalog_add(lo_catalog *catalog, const uint64_t *keys, size_t count, uint32_t *numbers,
                    lo_error *error) {
    if (!lo_catalog_reserve(catalog, count, error))
        return false;
    for (size_t first = 0; first < count; first += GROUP) {
        uint64_t hashes[GROUP];
        size_t size = (size_t)lo_min(GROUP, count - first);
        for (size_t i = 0; i < size; i++) {
            hashes[i] = hash_of(keys + (first + i) * catalog->words, catalog->words);
            __builtin_prefetch(catalog->slots + (hashes[i] >> (64 - catalog->bits)));
        }
        for (size_t i = 0; i < size; i++) {
            uint64_t slot = catalog->slots[hashes[i] >> (64 - catalog->bits)] ^ hashes[i];
            __builtin_prefetch(catalog->keys + (slot - 1 < UINT32_MAX ? slot - 1 : 0) * catalog->words);
        }
        for (size_t i = 0; i < size; i++)
            numbers[first + i] = add_one(catalog, keys + (first + i) * catalog->words, hashes[i]);
    }
    return true;
}
