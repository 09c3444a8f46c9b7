/* Two-state boards. Everything is inlined into a copy for each number of output words. */
#include "simd/batch.h"
#include "simd/vector.h"

/* Boards that are looked up before any is read back, so that the stores have left the queue. */
enum { CHUNK = 64, INDEX_BITS = LO_BATCH_MAX_GENERATORS };

_Static_assert(sizeof(lo_result) == sizeof(uint64_t), "a result is written as one word");

typedef struct chunk {
    uint64_t outputs[LO_BATCH_MAX_WORDS][CHUNK];
    uint64_t results[CHUNK];
} chunk;

LO_INLINE void look_up(const uint64_t *table, const uint8_t *board, size_t bytes, unsigned words,
                       chunk *work, size_t lane) {
    typedef uint64_t pair __attribute__((vector_size(16), aligned(8)));
    if (words == 1) {
        uint64_t sum = 0;
        for (size_t i = 0; i < bytes; i++)
            sum ^= table[i * 256 + board[i]];
        work->outputs[0][lane] = sum;
        return;
    }
    pair sums[LO_BATCH_MAX_WORDS / 2] = {0};
#pragma GCC unroll 4
    for (size_t i = 0; i < bytes; i++)
        for (unsigned word = 0; word < words; word += 2)
            sums[word / 2] ^= *(const pair *)&table[(i * 256 + board[i]) * words + word];
    for (unsigned word = 0; word < words; word++)
        work->outputs[word][lane] = sums[word / 2][word % 2];
}

/* All ones in the lanes that reach a goal, whose presses are then left in `outputs`. */
LO_INLINE vec_u64 choose_goal(const lo_batch_terms *terms, const lo_bit_tables *tables,
                              vec_u64 *outputs, unsigned words) {
    vec_u64 missed = ~(vec_u64){0};
    for (unsigned goal = 0; goal < terms->goals; goal++) {
        vec_u64 checks = {0};
        for (unsigned word = 0; word < words; word++) {
            if (goal)
                outputs[word] ^= missed & tables->next_goal[word];
            checks |= outputs[word] & ~tables->press_mask[word];
        }
        missed = (vec_u64)(checks != 0);
    }
    return ~missed;
}

LO_INLINE vec_u64 count_presses(const vec_u64 *presses, unsigned words) {
    vec_u64 count = {0};
    for (unsigned word = 0; word < words; word++)
        count += vec_word_popcounts(presses[word]);
    return count;
}

/* For lanes below 2^31. */
LO_INLINE vec_u64 least(vec_u64 a, vec_u64 b) {
#if defined(LO_SET_AVX512)
    return (vec_u64)_mm512_min_epi32((__m512i)a, (__m512i)b);
#elif defined(LO_SET_AVX2)
    return (vec_u64)_mm256_min_epi32((__m256i)a, (__m256i)b);
#else
    return a ^ ((a ^ b) & (vec_u64)((vec_i32)b < (vec_i32)a));
#endif
}

/* The solutions come in string order, so the least count and index together name the answer. */
LO_INLINE vec_u64 minimize(const lo_bit_tables *tables, vec_u64 *presses, unsigned words) {
    vec_u64 tried[LO_BATCH_MAX_WORDS], index = {0};
    for (unsigned word = 0; word < words; word++)
        tried[word] = presses[word];
    vec_u64 best = count_presses(tried, words) << INDEX_BITS;
    for (uint64_t i = 1, end = UINT64_C(1) << tables->generators; i < end; i++) {
        for (unsigned word = 0; word < words; word++)
            tried[word] ^= tables->steps[lo_lowest_bit(i)][word];
        index += 1;
        best = least(best, count_presses(tried, words) << INDEX_BITS | index);
    }
    for (unsigned bit = 0; bit < tables->generators; bit++)
        for (unsigned word = 0; word < words; word++)
            presses[word] ^= -(best >> bit & 1) & tables->basis[bit][word];
    return best >> INDEX_BITS;
}

LO_INLINE void answer_lanes(const lo_batch_terms *terms, const lo_bit_tables *tables, chunk *work,
                            size_t lane, unsigned words) {
    vec_u64 outputs[LO_BATCH_MAX_WORDS];
    for (unsigned word = 0; word < words; word++)
        outputs[word] = vec_load(&work->outputs[word][lane]);
    vec_u64 solvable = choose_goal(terms, tables, outputs, words);
    vec_u64 count = vec_any(solvable) ? minimize(tables, outputs, words) : solvable;
    vec_u64 answered = solvable & (((terms->max_presses - count) >> 63) - 1);
    vec_u64 verdict = (answered & (uint64_t)terms->verdict) |
                      (solvable & ~answered & LO_OVER_LIMIT) | (~solvable & LO_UNSOLVABLE);
    vec_store(&work->results[lane], (count & answered) | verdict << 32);
    for (unsigned word = 0; word < words; word++)
        vec_store(&work->outputs[word][lane], outputs[word] & answered);
}

LO_INLINE void solve_with(const lo_batch_terms *terms, const lo_bit_tables *tables,
                          const uint64_t *boards, size_t count, lo_result *results,
                          uint64_t *presses, size_t bytes, unsigned words) {
    _Alignas(LO_VECTOR_BYTES) chunk work;
    memset(work.outputs, 0, words * sizeof work.outputs[0]);
    size_t board_words = (bytes + 7) / 8, press_words = words == 1 ? 1 : terms->press_words;
    const uint64_t *table = tables->by_byte;
    for (size_t first = 0; first < count; first += CHUNK) {
        size_t lanes = (size_t)lo_min(CHUNK, count - first);
        for (size_t lane = 0; lane < lanes; lane++)
            look_up(table, (const uint8_t *)&boards[(first + lane) * board_words], bytes, words,
                    &work, lane);
        for (size_t lane = 0; lane < lanes; lane += LO_VECTOR_WORDS)
            answer_lanes(terms, tables, &work, lane, words);
        memcpy(results + first, work.results, lanes * sizeof *results);
        for (size_t word = 0; presses && word < press_words; word++)
            for (size_t lane = 0; lane < lanes; lane++)
                presses[(first + lane) * press_words + word] = work.outputs[word][lane];
    }
}

static void solve(const lo_batch_terms *terms, const lo_bit_tables *tables, const uint64_t *boards,
                  size_t count, lo_result *results, uint64_t *presses) {
#define SOLVE_WITH(bytes, words)                                                                   \
    solve_with(terms, tables, boards, count, results, presses, bytes, words)
    size_t bytes = lo_table_bytes(terms->lights);
    if (tables->words == 1 && bytes == 4)
        SOLVE_WITH(4, 1);
    else if (tables->words == 1 && bytes == 8)
        SOLVE_WITH(8, 1);
    else if (tables->words == 1)
        SOLVE_WITH(bytes, 1);
    else if (tables->words == 2)
        SOLVE_WITH(bytes, 2);
    else if (tables->words == 4)
        SOLVE_WITH(bytes, 4);
    else if (tables->words == 8)
        SOLVE_WITH(bytes, 8);
    else
        SOLVE_WITH(bytes, LO_BATCH_MAX_WORDS);
}

LO_DEFINE_KERNELS(lo_bit_batch_kernels) = {solve};
