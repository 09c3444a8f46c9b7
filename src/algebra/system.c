#include "algebra/system.h"

#include "algebra/residues.h"
#include "base/memory.h"

#include <string.h>

static unsigned least_prime_power(unsigned number) {
    unsigned prime = lo_least_prime_factor(number), power = prime;
    while (number / power % prime == 0)
        power *= prime;
    return power;
}

uint64_t lo_system_bytes(uint64_t rows, uint64_t columns, unsigned modulus) {
    bool is_split = least_prime_power(modulus) < modulus;
    uint64_t bytes = is_split ? lo_matrix_bytes(rows, columns, modulus) : 0;
    for (unsigned rest = modulus; rest > 1; rest /= least_prime_power(rest)) {
        unsigned power = least_prime_power(rest);
        /* The multipliers fill the part of the matrix that is below its diagonal. */
        uint64_t rank = lo_min(rows, columns);
        bytes += lo_matrix_bytes(rows, columns, power) +
                 lo_matrix_bytes(rows - rank / 2, rank, power) + 2 * rows * sizeof(uint16_t);
    }
    return bytes;
}

static bool split(lo_system *system, lo_matrix *matrix, lo_error *error) {
    if (least_prime_power(matrix->modulus) == matrix->modulus) {
        system->parts[system->part_count++].matrix = *matrix;
        *matrix = (lo_matrix){0};
        return true;
    }
    bool ok = true;
    for (unsigned rest = matrix->modulus; ok && rest > 1; rest /= least_prime_power(rest))
        ok = lo_matrix_init_reduced(&system->parts[system->part_count++].matrix, matrix,
                                    least_prime_power(rest), error);
    lo_matrix_clear(matrix);
    return ok;
}

static bool list_generators(lo_system *system, lo_error *error) {
    size_t rows = system->part_count * system->rows;
    system->row_radices = lo_alloc(2 * (uint64_t)rows, sizeof(uint16_t), error);
    if (!system->row_radices)
        return false;
    system->radices = system->row_radices + rows;
    for (unsigned part = 0; part < system->part_count; part++)
        lo_echelon_row_radices(&system->parts[part], system->row_radices + part * system->rows);
    for (size_t row = 0; row < rows; row++)
        if (system->row_radices[row] > 1)
            system->radices[system->generators++] = system->row_radices[row];
    return true;
}

bool lo_system_init(lo_system *system, lo_matrix *matrix, lo_job *job) {
    *system = (lo_system){matrix->modulus, matrix->rows, matrix->columns};
    if (!split(system, matrix, job->error))
        return false;
    for (unsigned part = 0; part < system->part_count; part++)
        if (!lo_echelon_reduce(&system->parts[part], job))
            return false;
    return list_generators(system, job->error);
}

void lo_system_clear(lo_system *system) {
    for (unsigned part = 0; part < system->part_count; part++)
        lo_echelon_clear(&system->parts[part]);
    free(system->row_radices);
    *system = (lo_system){0};
}

/* The number that is 1 modulo the part's prime power, and 0 modulo the others. */
static unsigned part_unit(const lo_system *system, const lo_echelon *part) {
    unsigned power = part->matrix.modulus, others = system->modulus / power;
    return others * lo_inverse(others % power, power);
}

/* Adds to `x` what some weights on the rows of a part's form stand for. */
static void add_part(const lo_system *system, const lo_echelon *part, uint8_t *weights,
                     uint8_t *x) {
    lo_modulus modulus = lo_modulus_of(system->modulus);
    unsigned unit = part_unit(system, part);
    lo_echelon_pull_back(part, weights);
    for (size_t row = 0; row < system->rows; row++)
        x[row] = lo_residue(x[row] + unit * weights[row], modulus);
}

/* Zeroes `x`, and makes room for a vector of any part and for a weight on each row. */
static lo_line *start_sum(const lo_system *system, uint8_t *x, uint8_t **weights, lo_error *error) {
    memset(x, 0, system->rows);
    size_t vector_bytes = (size_t)lo_round_up(system->columns, sizeof(lo_line));
    lo_line *vector = lo_alloc((uint64_t)vector_bytes + system->rows, 1, error);
    *weights = vector ? (uint8_t *)vector + vector_bytes : NULL;
    return vector;
}

static void load_vector(const lo_echelon *part, const uint8_t *b, lo_line *vector) {
    lo_modulus power = lo_modulus_of(part->matrix.modulus);
    memset(vector, 0, part->matrix.strips * sizeof *vector);
    for (size_t column = 0; column < part->matrix.columns; column++)
        lo_vector_put(vector, power.value, column, lo_residue(b[column], power));
}

/* Makes `b` equal to the vector modulo the part's prime power, and keeps it modulo the others. */
static void store_vector(const lo_system *system, const lo_echelon *part, const lo_line *vector,
                         uint8_t *b) {
    lo_modulus modulus = lo_modulus_of(system->modulus);
    unsigned unit = part_unit(system, part);
    for (size_t column = 0; column < system->columns; column++) {
        unsigned change =
            lo_vector_get(vector, part->matrix.modulus, column) + modulus.value - b[column];
        b[column] = lo_residue(b[column] + unit * change, modulus);
    }
}

bool lo_system_solve(const lo_system *system, uint8_t *b, uint8_t *x, bool *solvable,
                     lo_error *error) {
    uint8_t *weights;
    lo_line *vector = start_sum(system, x, &weights, error);
    if (!vector)
        return false;
    *solvable = true;
    for (const lo_echelon *part = system->parts;
         *solvable && part < system->parts + system->part_count; part++) {
        load_vector(part, b, vector);
        *solvable = lo_echelon_express(part, vector, weights);
        if (*solvable) {
            add_part(system, part, weights, x);
        } else {
            memset(b, 0, system->columns);
            store_vector(system, part, vector, b);
        }
    }
    free(vector);
    return true;
}

bool lo_system_combine(const lo_system *system, const uint8_t *coefficients, uint8_t *x,
                       lo_error *error) {
    uint8_t *weights = lo_alloc(system->rows, 1, error);
    if (!weights)
        return false;
    memset(x, 0, system->rows);
    const uint16_t *radix = system->row_radices;
    for (unsigned part = 0; part < system->part_count; part++) {
        unsigned power = system->parts[part].matrix.modulus;
        for (size_t row = 0; row < system->rows; row++, radix++)
            weights[row] = *radix > 1 ? (uint8_t)(*coefficients++ * (power / *radix) % power) : 0;
        add_part(system, &system->parts[part], weights, x);
    }
    free(weights);
    return true;
}

bool lo_system_split(const lo_system *system, uint8_t *b, uint8_t *x, uint8_t *dividends,
                     lo_error *error) {
    uint8_t *weights;
    lo_line *vector = start_sum(system, x, &weights, error);
    if (!vector)
        return false;
    const uint16_t *radix = system->row_radices;
    for (const lo_echelon *part = system->parts; part < system->parts + system->part_count;
         part++) {
        load_vector(part, b, vector);
        lo_echelon_divide(part, vector, weights);
        store_vector(system, part, vector, b);
        for (size_t row = 0; row < system->rows; row++)
            if (*radix++ > 1) {
                *dividends++ = (uint8_t)(weights[row] * (system->modulus / part->matrix.modulus));
                weights[row] = 0;
            }
        add_part(system, part, weights, x);
    }
    free(vector);
    return true;
}

bool lo_system_correction(const lo_system *system, size_t generator, unsigned *divisor, uint8_t *x,
                          lo_error *error) {
    uint8_t *weights = lo_alloc(system->rows, 1, error);
    if (!weights)
        return false;
    size_t row = 0;
    while (system->row_radices[row] == 1 || generator--)
        row++;
    const lo_echelon *part = &system->parts[row / system->rows];
    *divisor = system->row_radices[row] * (system->modulus / part->matrix.modulus);
    weights[row % system->rows] = 1;
    memset(x, 0, system->rows);
    add_part(system, part, weights, x);
    free(weights);
    return true;
}
