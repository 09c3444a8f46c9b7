#include "simd/chase.h"

#include "simd/vector.h"

/* A macro, so that it serves both words and vectors. */
#define EFFECT(before, here, after)                                                                \
    ((here) ^ (here) << 1 ^ (before) >> 63 ^ (here) >> 1 ^ (after) << 63)

LO_INLINE vec_u64 vector_at(const uint64_t *sum, const uint64_t *presses, const uint64_t *lights,
                            size_t i) {
    vec_u64 here = vec_load(presses + i);
    return vec_load(sum + i) ^ vec_load(lights + i) ^
           EFFECT(vec_load(presses + i - 1), here, vec_load(presses + i + 1));
}

static void step_by_words(uint64_t *sum, const uint64_t *presses, const uint64_t *lights,
                          size_t words) {
    uint64_t before = 0, here = presses[0];
    for (size_t i = 0; i < words; i++) {
        uint64_t after = i + 1 < words ? presses[i + 1] : 0;
        sum[i] ^= lights[i] ^ EFFECT(before, here, after);
        before = here;
        here = after;
    }
}

/* The two end words lack a neighbour, and go alone. The vectors next to them overlap those of the
 * loop, which keeps the loop aligned; they are computed first, from the old sum, and stored last.
 */
static void step(uint64_t *sum, const uint64_t *presses, const uint64_t *lights, size_t words) {
    if (words < LO_VECTOR_WORDS + 2) {
        step_by_words(sum, presses, lights, words);
        return;
    }
    size_t last = words - 1, tail_at = last - LO_VECTOR_WORDS;
    vec_u64 head = vector_at(sum, presses, lights, 1);
    vec_u64 tail = vector_at(sum, presses, lights, tail_at);
    for (size_t i = LO_VECTOR_WORDS; i < tail_at; i += LO_VECTOR_WORDS)
        vec_store(sum + i, vector_at(sum, presses, lights, i));
    vec_store(sum + 1, head);
    vec_store(sum + tail_at, tail);
    sum[0] ^= lights[0] ^ EFFECT(UINT64_C(0), presses[0], presses[1]);
    sum[last] ^= lights[last] ^ EFFECT(presses[last - 1], presses[last], UINT64_C(0));
}

LO_DEFINE_KERNELS(lo_chase_kernels) = {step};
