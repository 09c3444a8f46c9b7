#pragma once

#include "algebra/poly.h"

/* The nullity of the classic square board. It leaves nothing in the pool, which may fail. */
uint32_t lo_square_nullity(lo_pool *pool, size_t side, lo_wrap wrap);
