#include "simd/chase.h"

#include "simd/vector.h"

/* The rows of a board in memory follow each other, and are asked for this many bytes early. */
enum { LOOK_AHEAD = 6144 };

/* A macro, so that it serves both words and vectors. */
#define EFFECT(before, here, after)                                                                \
    ((here) ^ (here) << 1 ^ (before) >> 63 ^ (here) >> 1 ^ (after) << 63)

/* The vector that starts `at` words into `low`, and goes on into `high`. Loading it again from the
 * row would cross a cache line, and would halve the pace at which lights come from memory. */
#if LO_VECTOR_BYTES == 64
#define ACROSS(low, high, at)                                                                      \
    __builtin_shufflevector(low, high, at, (at) + 1, (at) + 2, (at) + 3, (at) + 4, (at) + 5,       \
                            (at) + 6, (at) + 7)
#elif LO_VECTOR_BYTES == 32
#define ACROSS(low, high, at) __builtin_shufflevector(low, high, at, (at) + 1, (at) + 2, (at) + 3)
#else
#define ACROSS(low, high, at) __builtin_shufflevector(low, high, at, (at) + 1)
#endif

LO_INLINE void step_vector(uint64_t *sum, const uint64_t *lights, vec_u64 before, vec_u64 here,
                           vec_u64 after) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the address may lie past the board. */
    __builtin_prefetch((const void *)((uintptr_t)lights + LOOK_AHEAD));
    vec_u64 left = ACROSS(before, here, LO_VECTOR_WORDS - 1), right = ACROSS(here, after, 1);
    vec_store(sum, vec_load(sum) ^ vec_load(lights) ^ EFFECT(left, here, right));
}

static void step(uint64_t *sum, const uint64_t *presses, const uint64_t *lights, size_t words) {
    size_t i = 0, whole = words - words % LO_VECTOR_WORDS;
    if (whole) {
        vec_u64 before = {0}, here = vec_load(presses);
        for (; i + LO_VECTOR_WORDS < whole; i += LO_VECTOR_WORDS) {
            vec_u64 after = vec_load(presses + i + LO_VECTOR_WORDS);
            step_vector(sum + i, lights + i, before, here, after);
            before = here;
            here = after;
        }
        step_vector(sum + i, lights + i, before, here,
                    (vec_u64){whole < words ? presses[whole] : 0});
    }
    for (i = whole; i < words; i++) {
        uint64_t before = i ? presses[i - 1] : 0, after = i + 1 < words ? presses[i + 1] : 0;
        sum[i] ^= lights[i] ^ EFFECT(before, presses[i], after);
    }
}

LO_DEFINE_KERNELS(lo_chase_kernels) = {step};
