/* Polynomial arithmetic against NTL, up to sizes where both sides recurse deeply. */
#include <NTL/GF2X.h>

#include "support/test.h"

extern "C" {
#include "algebra/poly.h"
}

using NTL::GF2X;

static lo_pool pool = {&test_error};
static lo_random randomness = {17};

static lo_poly random_poly(size_t most_bits) {
    size_t bits = 1 + lo_random_below(&randomness, most_bits);
    lo_poly p = lo_poly_new(&pool, bits);
    for (size_t i = 0; i < lo_words(bits); i++)
        p.words[i] = lo_random_word(&randomness);
    p.words[(bits - 1) / 64] &= lo_last_mask(bits);
    lo_bit_put(p.words, bits - 1, true);
    return lo_poly_in(p.words, lo_words(bits));
}

static GF2X ntl(lo_poly p) {
    OK(!pool.failed);
    return NTL::GF2XFromBytes(reinterpret_cast<unsigned char *>(p.words), (long)(p.bits + 7) / 8);
}

TEST(arithmetic_agrees) {
    for (unsigned round = 0; round < rounds(45); round++) {
        size_t most_bits = size_t{16} << round % 15;
        lo_poly a = random_poly(most_bits), b = random_poly(most_bits);
        assert_true(ntl(lo_poly_multiply(&pool, a, b)) == ntl(a) * ntl(b));
        lo_poly_division division = lo_poly_divide(&pool, a, b);
        assert_true(ntl(division.quotient) == ntl(a) / ntl(b));
        assert_true(ntl(division.remainder) == ntl(a) % ntl(b));

        lo_poly common = random_poly(most_bits / 8), cofactor;
        a = lo_poly_multiply(&pool, a, common);
        b = lo_poly_multiply(&pool, b, common);
        GF2X gcd = ntl(lo_poly_gcd(&pool, a, b, &cofactor));
        assert_true(gcd == NTL::GCD(ntl(a), ntl(b)));
        assert_true(NTL::IsZero((ntl(cofactor) * ntl(a) + gcd) % ntl(b)));
        lo_pool_release(&pool, nullptr, nullptr, 0);
    }
}

int main() {
    RUN_TESTS(cmocka_unit_test(arithmetic_agrees));
}
