/* Polynomial arithmetic against the same done a bit at a time. */
#include "support/test.h"

#include "algebra/chebyshev.h"

static lo_pool pool = {&test_error};
static lo_random randomness = {5};

static void end_round(void) {
    OK(!pool.failed);
    lo_pool_release(&pool, NULL, NULL, 0);
}

/* Some are sparse, since those give Euclid's algorithm long quotients. */
static lo_poly random_poly(size_t bits) {
    lo_poly p = lo_poly_new(&pool, bits);
    uint64_t spacing = lo_random_below(&randomness, 3) ? 2 : 2 + lo_random_below(&randomness, 300);
    for (size_t i = 0; i < bits; i++)
        lo_bit_put(p.words, i, i + 1 == bits || lo_random_below(&randomness, spacing) == 0);
    return lo_poly_in(p.words, lo_words(bits));
}

/* Every scale, and often at the edge of a word. */
static size_t random_length(unsigned scales) {
    size_t bits = lo_random_below(&randomness, 2U << lo_random_below(&randomness, scales));
    return lo_random_below(&randomness, 3) ? bits : lo_round_up(bits + 1, 64) - 1 + bits % 3;
}

static void add_shifted(uint64_t *sum, lo_poly a, size_t places) {
    for (size_t i = 0; i < lo_words(a.bits); i++)
        lo_bits_xor(sum, places + 64 * i, a.words[i], 64);
}

static lo_poly naive_product(lo_poly a, lo_poly b) {
    lo_poly product = lo_poly_new(&pool, a.bits + b.bits);
    for (size_t i = 0; i < b.bits; i++)
        if (lo_bit(b.words, i))
            add_shifted(product.words, a, i);
    return lo_poly_in(product.words, lo_words(a.bits + b.bits));
}

static lo_poly copy_of(lo_poly a) {
    return lo_poly_copy(&pool, a.words, lo_words(a.bits), 0);
}

static void reduce_in_place(lo_poly *a, lo_poly b) {
    while (a->bits >= b.bits) {
        add_shifted(a->words, b, a->bits - b.bits);
        *a = lo_poly_in(a->words, lo_words(a->bits));
    }
}

static lo_poly naive_gcd(lo_poly a, lo_poly b) {
    lo_poly both[2] = {copy_of(a), copy_of(b)};
    size_t i = 0;
    for (; both[1 - i].bits; i = 1 - i)
        reduce_in_place(&both[i], both[1 - i]);
    return both[i];
}

static void assert_same(lo_poly a, lo_poly b) {
    assert_int_equal(a.bits, b.bits);
    assert_memory_equal(a.words, b.words, 8 * lo_words(a.bits));
}

TEST(products_match_shifts_and_sums) {
    for (unsigned round = 0; round < rounds(400); round++) {
        lo_poly a = random_poly(random_length(15)), b = random_poly(random_length(15));
        assert_same(lo_poly_multiply(&pool, a, b), naive_product(a, b));
        assert_same(lo_poly_square(&pool, b), lo_poly_multiply(&pool, b, b));
        end_round();
    }
}

TEST(division_undoes_a_product) {
    for (unsigned round = 0; round < rounds(400); round++) {
        lo_poly b = random_poly(1 + random_length(14)), quotient = random_poly(random_length(14));
        lo_poly remainder = random_poly(lo_random_below(&randomness, b.bits));
        lo_poly a = lo_poly_add(&pool, naive_product(quotient, b), remainder);
        lo_poly_division division = lo_poly_divide(&pool, a, b);
        assert_same(division.quotient, quotient);
        assert_same(division.remainder, remainder);
        end_round();
    }
}

static void check_gcd(lo_poly a, lo_poly b) {
    lo_poly cofactor, gcd = lo_poly_gcd(&pool, a, b, &cofactor);
    assert_same(gcd, naive_gcd(a, b));
    assert_same(gcd, lo_poly_gcd(&pool, b, a, NULL));
    lo_poly multiple = lo_poly_add(&pool, lo_poly_multiply(&pool, cofactor, a), gcd);
    if (b.bits)
        reduce_in_place(&multiple, b);
    assert_int_equal(multiple.bits, 0);
    end_round();
}

TEST(gcds_match_plain_euclid) {
    for (unsigned round = 0; round < rounds(300); round++) {
        lo_poly common = random_poly(1 + random_length(12));
        size_t bits = round % 75 ? random_length(13) : 15000 + random_length(14);
        size_t other = round % 2 ? random_length(13) : bits;
        check_gcd(lo_poly_multiply(&pool, common, random_poly(bits)),
                  lo_poly_multiply(&pool, common, random_poly(other)));
    }
}

/* Runs Euclid's algorithm backwards, so that long quotients turn up deep in the recursion. */
TEST(gcds_survive_quotients_of_every_length) {
    for (unsigned round = 0; round < rounds(4); round++) {
        lo_poly a = random_poly(1 + random_length(10)), b = lo_poly_new(&pool, 0);
        while (a.bits < 36000) {
            lo_poly quotient = random_poly(2 + random_length(7 + 2 * (round % 4)));
            lo_poly next = lo_poly_add(&pool, lo_poly_multiply(&pool, quotient, a), b);
            b = a;
            a = next;
        }
        check_gcd(a, b);
    }
}

TEST(chebyshev_polynomials_follow_their_recurrence) {
    lo_poly x = lo_poly_of_word(&pool, 2), none = lo_poly_new(&pool, 0);
    lo_poly at = lo_poly_of_word(&pool, 1), before = none, sum = none;
    enum { TERMS = 1100 };
    lo_poly chosen = random_poly(TERMS);
    for (size_t k = 0; k < TERMS; k++) {
        lo_chebyshev_pair u = lo_chebyshev(&pool, k, x, 0, none);
        assert_same(u.at, at);
        assert_same(u.before, before);

        if (lo_bit(chosen.words, k))
            sum = lo_poly_add(&pool, sum, at);
        lo_poly changed = lo_poly_copy(&pool, sum.words, lo_words(sum.bits), k + 1);
        lo_chebyshev_from_powers(changed.words, lo_words(k + 1));
        for (size_t i = 0; i < 64 * lo_words(k + 1); i++)
            assert_int_equal(lo_bit(changed.words, i), i <= k && lo_bit(chosen.words, i));
        lo_chebyshev_to_powers(changed.words, lo_words(k + 1));
        assert_same(changed, sum);

        at = lo_poly_add(&pool, naive_product(at, x), before);
        before = u.at;
    }
    end_round();
}

int main(void) {
    RUN_TESTS(cmocka_unit_test(products_match_shifts_and_sums),
              cmocka_unit_test(division_undoes_a_product),
              cmocka_unit_test(gcds_match_plain_euclid),
              cmocka_unit_test(gcds_survive_quotients_of_every_length),
              cmocka_unit_test(chebyshev_polynomials_follow_their_recurrence));
}
