#include "simd/sieve.h"

#include "simd/vector_lanes.h"

/* A plane of a filter, in a form that the compiler keeps in registers where there are enough. */
typedef struct plane_vectors {
    vec_u64 vectors[LO_SIEVE_WIDTH / LO_VECTOR_BYTES];
} plane_vectors;

/* The byte of the plane at each index, which is below 64. */
LO_INLINE vec_u64 look_up(const plane_vectors *plane, vec_u64 indices) {
    const uint8_t *table = (const uint8_t *)plane->vectors;
#if defined(LO_SET_AVX512)
    return X86(permutexvar_epi8, indices, vec_load(table));
#elif defined(LO_SET_AVX2)
    __m256i quarters[4], fifth_bit = _mm256_slli_epi16((__m256i)indices, 3);
    UNROLLED for (unsigned i = 0; i < 4; i++) quarters[i] = _mm256_shuffle_epi8(
        _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)table + i)), (__m256i)indices);
    return (vec_u64)_mm256_blendv_epi8(_mm256_blendv_epi8(quarters[0], quarters[1], fifth_bit),
                                       _mm256_blendv_epi8(quarters[2], quarters[3], fifth_bit),
                                       _mm256_slli_epi16((__m256i)indices, 2));
#elif defined(LO_SET_NEON)
    return (vec_u64)vqtbl4q_u8(vld1q_u8_x4(table), (uint8x16_t)indices);
#elif defined(LO_SET_WASM)
    vec_u64 found = {0};
    UNROLLED for (unsigned i = 0; i < 4; i++) found |= (vec_u64)wasm_i8x16_swizzle(
        (v128_t)vec_load(table + 16 * i), (v128_t)((vec_u8)indices ^ (uint8_t)(16 * i)));
    return found;
#else
    vec_u64 found = {0};
    UNROLLED for (unsigned i = 0; i < LO_VECTOR_BYTES; i++) found[i / 8] |=
        (uint64_t)table[indices[i / 8] >> i % 8 * 8 & 0xff] << i % 8 * 8;
    return found;
#endif
}

LO_INLINE uint64_t passing_lanes(const plane_vectors *filter, const lo_planes *keys,
                                 const lo_probe *probe) {
    uint64_t lanes = 0;
    UNROLLED for (unsigned at = 0; at < LO_SIEVE_WIDTH; at += LO_VECTOR_BYTES) {
        vec_u64 common = ~(vec_u64){0};
        UNROLLED for (unsigned plane = 0; plane < LO_SIEVE_PLANES; plane++) common &=
            look_up(filter + plane,
                    (vec_u64)((vec_u32)vec_load(keys->bytes[plane] + at) ^ probe->key[plane]));
        if (__builtin_expect(vec_any(common), 0))
            lanes |= vec_top_bits((vec_u8)((vec_u8)common != 0)) << at;
    }
    return lanes;
}

static void sift(const lo_planes *filter, uint32_t bucket, const lo_key_blocks *keys,
                 const lo_probe *probes, size_t count, lo_passed_fn *passed, void *context) {
    const lo_key_blocks blocks = *keys;
    plane_vectors held[LO_SIEVE_PLANES];
    UNROLLED for (unsigned plane = 0; plane < LO_SIEVE_PLANES; plane++) {
        UNROLLED for (unsigned i = 0; i < LO_LENGTH(held->vectors); i++) held[plane].vectors[i] =
            vec_load(filter->bytes[plane] + i * LO_VECTOR_BYTES);
    }
    for (const lo_probe *probe = probes; probe < probes + count; probe++) {
        uint32_t block = probe->bucket ^ bucket;
        for (const lo_planes *planes = blocks.first + block;;
             planes = blocks.further + (block - blocks.buckets)) {
            uint64_t lanes = passing_lanes(held, planes, probe);
            if (__builtin_expect(lanes != 0, 0))
                passed(context, probe, block, lanes);
            if (__builtin_expect(!(block = blocks.next[block]), 1))
                break;
        }
    }
}

LO_DEFINE_KERNELS(lo_sieve_kernels) = {sift};
