#pragma once

#include <stdint.h>

/* base^exponent, for estimates of cost. It may be infinite. */
static inline double lo_power(double base, uint64_t exponent) {
    double power = 1;
    for (; exponent; exponent >>= 1) {
        if (exponent & 1)
            power *= base;
        base *= base;
    }
    return power;
}
