#include "algebra/matrix.h"

#include "algebra/residues.h"
#include "base/memory.h"

#include <string.h>

uint64_t lo_matrix_bytes(uint64_t rows, uint64_t columns, unsigned modulus) {
    return lo_product(rows, lo_divide_up(columns, lo_strip_width(modulus)) * sizeof(lo_line));
}

bool lo_matrix_init(lo_matrix *matrix, size_t rows, size_t columns, unsigned modulus,
                    lo_error *error) {
    *matrix = (lo_matrix){
        .modulus = modulus,
        .rows = rows,
        .columns = columns,
        .strips = (size_t)lo_divide_up(columns, lo_strip_width(modulus)),
        .operations = modulus == 2 ? &lo_bit_line_kernels()->operations
                                   : &lo_residue_line_kernels()->operations,
        .lines = lo_alloc_vectors(lo_matrix_bytes(rows, columns, modulus), 1, error),
    };
    return matrix->lines != NULL;
}

void lo_matrix_clear(lo_matrix *matrix) {
    free(matrix->lines);
    *matrix = (lo_matrix){0};
}

void lo_matrix_put_row(lo_matrix *matrix, size_t row, const uint64_t *entries) {
    size_t words = lo_words((uint64_t)matrix->columns * (matrix->modulus == 2 ? 1 : 8));
    size_t whole = words / LO_LINE_WORDS;
    for (size_t strip = 0; strip < whole; strip++)
        memcpy(lo_matrix_strip(matrix, strip) + row, entries + strip * LO_LINE_WORDS,
               sizeof(lo_line));
    for (size_t word = whole * LO_LINE_WORDS; word < words; word++)
        lo_matrix_strip(matrix, whole)[row].words[word % LO_LINE_WORDS] = entries[word];
}

/* The low bit of each byte. */
static uint64_t parities(const lo_line *line) {
    uint64_t bits = 0;
    for (unsigned i = 0; i < LO_LINE_WORDS; i++) {
        uint64_t low = line->words[i] & UINT64_C(0x0101010101010101);
        bits |= low * UINT64_C(0x0102040810204080) >> 56 << 8 * i;
    }
    return bits;
}

bool lo_matrix_init_reduced(lo_matrix *matrix, const lo_matrix *from, unsigned divisor,
                            lo_error *error) {
    if (!lo_matrix_init(matrix, from->rows, from->columns, divisor, error))
        return false;
    lo_modulus modulus = lo_modulus_of(divisor);
    for (size_t strip = 0; strip < from->strips; strip++) {
        const lo_line *in = lo_matrix_strip(from, strip);
        lo_line *out = lo_matrix_strip(matrix, divisor == 2 ? strip / LO_LINE_WORDS : strip);
        for (size_t row = 0; row < from->rows; row++) {
            if (divisor == 2)
                out[row].words[strip % LO_LINE_WORDS] = parities(&in[row]);
            else
                for (unsigned i = 0; i < LO_LINE_BYTES; i++)
                    out[row].bytes[i] = lo_residue(in[row].bytes[i], modulus);
        }
    }
    return true;
}
