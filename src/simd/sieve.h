/* A kernel that tests 64 keys at once against a small set, which stays in registers.
 *
 * A key is LO_SIEVE_PLANES numbers below 64. The set is a Bloom filter: a member sets the same one
 * of eight bits in the byte that it names in each plane, and a key passes if some bit is set in all
 * of its bytes. Every member passes, and about one other key in 50,000 where there are 64 members.
 */
#pragma once

#include "simd/dispatch.h"

#include <stddef.h>
#include <stdint.h>

enum { LO_SIEVE_PLANES = 6, LO_SIEVE_WIDTH = 64 };

/* Either a filter, or 64 keys side by side. */
typedef struct lo_planes {
    uint8_t bytes[LO_SIEVE_PLANES][LO_SIEVE_WIDTH];
} lo_planes;

/* Block b holds keys of bucket b. Any more are in a chain of further blocks, numbered on from
 * there. */
typedef struct lo_key_blocks {
    lo_planes *first, *further;
    uint32_t *next; /* for each block, or 0 */
    uint32_t buckets;
} lo_key_blocks;

/* What to XOR with a bucket's number and with each key. */
typedef struct lo_probe {
    uint32_t bucket;
    uint32_t key[LO_SIEVE_PLANES]; /* in each of the four bytes */
    uint64_t word;                 /* for the caller */
} lo_probe;

typedef void lo_passed_fn(void *context, const lo_probe *probe, uint32_t block, uint64_t lanes);

struct lo_sieve_kernels {
    /* For each probe, tests the keys that it moves into the filter's bucket. */
    void (*sift)(const lo_planes *filter, uint32_t bucket, const lo_key_blocks *keys,
                 const lo_probe *probes, size_t count, lo_passed_fn *passed, void *context);
};

LO_DECLARE_KERNELS(lo_sieve_kernels);
