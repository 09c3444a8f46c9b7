/* Euclid's algorithm. The top 2k bits of two polynomials settle the steps that shorten them by k
 * bits, so those steps are found on the tops alone and then applied to the rest as one matrix: by a
 * kernel for k of one word, and by recursion for larger k (the half-gcd). */
#include "algebra/poly.h"

#include "simd/polynomials.h"

#include <string.h>

/* Two polynomials that are changed in place. Each has room for the longer. */
typedef struct pair {
    lo_poly first, second;
} pair;

/* The remainders, and the columns of cofactors that follow them through the same steps. */
typedef struct euclid {
    lo_pool *pool;
    const struct lo_polynomial_kernels *kernels;
    pair remainders;
    size_t stop; /* the work is done when the second remainder has no more bits than this */
    size_t columns;
    pair cofactors[2];
} euclid;

static size_t pair_words(const pair *both) {
    return lo_words(lo_max(both->first.bits, both->second.bits));
}

static void measure(pair *both, size_t words) {
    both->first = lo_poly_in(both->first.words, words);
    both->second = lo_poly_in(both->second.words, words);
}

static void transform(const euclid *run, pair *both, const lo_word_matrix *steps) {
    size_t words = pair_words(both);
    run->kernels->transform(both->first.words, both->second.words, words, steps);
    measure(both, words + 1);
}

static void step_by_word(euclid *run) {
    pair *both = &run->remainders;
    lo_word_matrix steps = run->kernels->leading_steps(both->first.words, both->second.words,
                                                       both->first.bits, run->stop);
    transform(run, both, &steps);
    for (size_t i = 0; i < run->columns; i++)
        transform(run, &run->cofactors[i], &steps);
}

/* (a, b) becomes (b, a + multiple). The words stay where they are, since a caller may own them. */
static void exchange(pair *both, lo_poly multiple) {
    size_t words = lo_max(pair_words(both), lo_words(multiple.bits));
    lo_poly_add_to(both->first.words, multiple);
    for (size_t i = 0; i < words; i++) {
        uint64_t word = both->first.words[i];
        both->first.words[i] = both->second.words[i];
        both->second.words[i] = word;
    }
    measure(both, words);
}

/* One step whose quotient is too long for the tops to settle. */
static void step_by_division(euclid *run) {
    lo_pool *pool = run->pool;
    pair *both = &run->remainders;
    lo_poly_division division = lo_poly_divide(pool, both->first, both->second);
    exchange(both, lo_poly_add(pool, both->first, division.remainder));
    for (pair *column = run->cofactors; column < run->cofactors + run->columns; column++)
        exchange(column, lo_poly_multiply(pool, division.quotient, column->second));
}

/* Multiplies the first `words` of a pair by a matrix, and adds the rest unchanged. */
static void transform_below(lo_pool *pool, pair *both, size_t words, const pair matrix[2]) {
    const lo_pool_block *mark = pool->newest;
    size_t length = lo_max(pair_words(both), words);
    lo_poly parts[2] = {lo_poly_copy(pool, both->first.words, words, 0),
                        lo_poly_copy(pool, both->second.words, words, 0)};
    memset(both->first.words, 0, 8 * words);
    memset(both->second.words, 0, 8 * words);
    for (size_t i = 0; i < 2; i++) {
        lo_poly first = lo_poly_multiply(pool, matrix[i].first, parts[i]);
        lo_poly second = lo_poly_multiply(pool, matrix[i].second, parts[i]);
        lo_poly_add_to(both->first.words, first);
        lo_poly_add_to(both->second.words, second);
        length = lo_max(length, pair_words(&(pair){first, second}));
    }
    measure(both, length);
    lo_pool_release(pool, mark, NULL, 0);
}

/* A column of the identity matrix. */
static pair unit_column(lo_pool *pool, size_t index, size_t room) {
    const uint64_t first = index == 0, second = index == 1;
    return (pair){lo_poly_copy(pool, &first, 1, room), lo_poly_copy(pool, &second, 1, room)};
}

static void advance(euclid *run);

/* Shortens the remainders by `fall` bits. The inner run works on their tops where they lie. */
static void step_by_recursion(euclid *run, size_t fall) {
    lo_pool *pool = run->pool;
    pair *both = &run->remainders;
    size_t below = (both->first.bits - 2 * fall) / 64, cut = 64 * below;
    euclid top = {pool,
                  run->kernels,
                  {{both->first.words + below, both->first.bits - cut},
                   {both->second.words + below, both->second.bits - cut}},
                  .stop = both->first.bits - fall - cut,
                  .columns = 2,
                  .cofactors = {unit_column(pool, 0, fall), unit_column(pool, 1, fall)}};
    while (!pool->failed && top.remainders.second.bits > top.stop)
        advance(&top);
    transform_below(pool, both, below, top.cofactors);
    for (pair *column = run->cofactors; column < run->cofactors + run->columns; column++)
        transform_below(pool, column, pair_words(column), top.cofactors);
}

static void advance(euclid *run) {
    size_t bits = run->remainders.first.bits, lead = bits - run->remainders.second.bits;
    bool small = bits <= 64 * run->kernels->euclid_words;
    if (small && lead < 32) {
        step_by_word(run);
        return;
    }
    /* An inner run has half of its bits to lose, and loses them in two equal parts. */
    size_t left = bits - run->stop, fall = left <= bits / 3 + 128 ? left : bits / 4;
    const lo_pool_block *mark = run->pool->newest;
    if (small || lead >= fall)
        step_by_division(run);
    else if (lo_pool_poll(run->pool))
        step_by_recursion(run, fall);
    lo_pool_release(run->pool, mark, NULL, 0);
}

lo_poly lo_poly_gcd(lo_pool *pool, lo_poly a, lo_poly b, lo_poly *cofactor) {
    bool swapped = a.bits < b.bits;
    lo_poly longer = swapped ? b : a, shorter = swapped ? a : b;
    const lo_pool_block *mark = pool->newest;
    euclid run = {pool,
                  lo_polynomial_kernels(),
                  {lo_poly_copy(pool, longer.words, lo_words(longer.bits), 0),
                   lo_poly_copy(pool, shorter.words, lo_words(shorter.bits), longer.bits)},
                  .columns = cofactor != NULL};
    if (cofactor)
        run.cofactors[0] = unit_column(pool, swapped, b.bits);
    double done_before = pool->progress.done;
    while (!pool->failed && run.remainders.second.bits) {
        advance(&run);
        double left = (double)run.remainders.second.bits / (double)shorter.bits;
        pool->progress.done = done_before + pool->gcd_share * (1 - left * left);
    }
    lo_poly results[2] = {run.remainders.first, run.cofactors[0].first};
    if (pool->failed)
        results[0] = results[1] = (lo_poly){0};
    lo_pool_release(pool, mark, results, 2);
    if (cofactor)
        *cofactor = results[1];
    return results[0];
}
