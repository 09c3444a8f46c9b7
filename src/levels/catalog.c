#include "levels/catalog.h"

#include "base/error.h"
#include "base/memory.h"

/* A key's slots are fetched from memory this many keys before they are needed. */
enum { AHEAD = 16 };

lo_catalog lo_catalog_for(const lo_puzzle *puzzle) {
    const lo_shape *shape = lo_puzzle_lights(puzzle);
    unsigned states = lo_puzzle_states(puzzle);
    return (lo_catalog){lo_packed_words(shape, states),
                        .is_narrow = lo_shape_cells(shape) <= lo_cells_per_word(states) / 2};
}

void lo_catalog_clear(lo_catalog *catalog) {
    free(catalog->keys);
    free(catalog->slots);
    *catalog = (lo_catalog){0};
}

/* Each step for a narrow key can be undone. */
static uint64_t hash_of(const uint64_t *key, size_t words, bool is_narrow) {
    if (is_narrow) {
        uint32_t mixed = (uint32_t)*key * UINT32_C(0x9e3779b1);
        return (uint64_t)((mixed ^ mixed >> 15) * UINT32_C(0x85ebca6b)) << 32;
    }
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
    if (!catalog->is_narrow && !lo_reserve(&catalog->keys, &catalog->capacity, needed,
                                           catalog->words * sizeof(uint64_t), error))
        return false;
    unsigned bits = lo_highest_bit(needed + needed / 3 + 1) + 1;
    return bits <= catalog->bits || grow(catalog, bits, error);
}

static uint32_t add_one(lo_catalog *catalog, const uint64_t *key, uint64_t hash) {
    size_t words = catalog->words;
    uint64_t at = hash >> (64 - catalog->bits), last = lo_low_mask(catalog->bits);
    for (; catalog->slots[at]; at = (at + 1) & last) {
        uint64_t number = (catalog->slots[at] ^ hash) - 1;
        if (number < UINT32_MAX &&
            (catalog->is_narrow || !lo_packed_compare(catalog->keys + number * words, key, words)))
            return (uint32_t)number;
    }
    if (!catalog->is_narrow)
        lo_packed_copy(catalog->keys + catalog->count * words, key, words);
    catalog->slots[at] = hash | ++catalog->count;
    return (uint32_t)catalog->count - 1;
}

bool lo_catalog_add(lo_catalog *catalog, const uint64_t *keys, size_t count, uint32_t *numbers,
                    lo_error *error) {
    if (!lo_catalog_reserve(catalog, count, error))
        return false;
    lo_catalog local = *catalog; /* which no store through a pointer can change */
    uint64_t hashes[AHEAD];
    for (size_t i = 0; i < count + AHEAD; i++) {
        uint64_t *hash = &hashes[i % AHEAD];
        if (i >= AHEAD)
            numbers[i - AHEAD] = add_one(&local, keys + (i - AHEAD) * local.words, *hash);
        if (i < count) {
            *hash = hash_of(keys + i * local.words, local.words, local.is_narrow);
            uint64_t at = *hash >> (64 - local.bits);
            __builtin_prefetch(local.slots + at);
            __builtin_prefetch(local.slots + ((at + 3) & lo_low_mask(local.bits)));
        }
    }
    catalog->count = local.count;
    return true;
}
