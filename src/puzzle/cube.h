/* Where the cells of a cube lie: about its centre, in half cells, along axes that point to the
 * back, down and to the right. */
#pragma once

#include <stdint.h>

void lo_cube_point(uint32_t side, uint32_t cell, int along[3]);
uint32_t lo_cube_cell(uint32_t side, const int along[3]);
