#include "generate.h"

#include "boards.h"
#include "output.h"

#include <string.h>
#include <sys/random.h>
#include <time.h>

static bool read_symmetry(const char *name, lo_symmetry *symmetry) {
    for (*symmetry = LO_SYMMETRY_NONE; name && *symmetry < LO_SYMMETRY_COUNT; ++*symmetry)
        if (!strcmp(name, lo_symmetry_name(*symmetry)))
            return true;
    return !name || complain("--symmetric takes mirror, flip, diagonal, half-turn, quarter-turn or "
                             "all, not \"%s\"",
                             name);
}

/* Short enough to type in again. */
static uint64_t fresh_seed(void) {
    uint32_t seed;
    return getrandom(&seed, sizeof seed, 0) == sizeof seed ? seed : (uint64_t)time(NULL);
}

bool read_recipe(const settings *given, lo_recipe *recipe) {
    *recipe = (lo_recipe){given->seed.given ? given->seed.value : fresh_seed(), given->count.value,
                          given->par.given, given->par.value};
    if (given->count.given && !given->count.value)
        return complain("--count must be at least 1");
    recipe->up_to_symmetry = given->distinct && !strcmp(given->distinct, "symmetry");
    if (given->distinct && !recipe->up_to_symmetry && strcmp(given->distinct, "boards") != 0)
        return complain("--distinct takes boards or symmetry, not \"%s\"", given->distinct);
    return read_symmetry(given->symmetric, &recipe->symmetric);
}

static bool generate(const settings *given, const lo_puzzle *puzzle, const lo_goal *goal,
                     const lo_recipe *recipe, const output *out) {
    lo_format format = out->style.format;
    if (recipe->count > 1 && (format == LO_FORMAT_SVG || format == LO_FORMAT_PIXMAP))
        return complain("a picture holds one board, so it cannot go with --count");
    lo_error error;
    lo_options options = solving_options(given);
    lo_solver *solver = lo_solver_new(puzzle, &options, &error);
    lo_levels *levels = solver ? lo_generate(solver, goal, recipe, &options, &error) : NULL;
    bool ok = levels && lo_levels_write(levels, &out->bytes, &out->style, &options, &error);
    lo_levels_free(levels);
    lo_solver_free(solver);
    return ok || complain_about(NULL, &error);
}

static int run(const settings *given) {
    boards source;
    output out = {0};
    const lo_entry *entry;
    lo_recipe recipe;
    bool ok = boards_puzzle(&source, given, first_operand(given), &entry) &&
              read_recipe(given, &recipe) &&
              output_open(&out, given, "grid text json pbm png svg") &&
              generate(given, entry->puzzle, &source.goal, &recipe, &out);
    boards_close(&source);
    return output_close(&out, ok ? STATUS_DONE : STATUS_BAD_INPUT);
}

const command generate_command = {
    .name = "generate",
    .operands = "[FILE]",
    .summary = "make solvable boards, at random or with an exact par",
    .details = "Draws distinct boards uniformly from those that can be solved, or from those\n"
               "whose proved minimum is --par. One seed gives the same boards on every\n"
               "machine. A board in FILE lends its size and missing cells. JSON carries each\n"
               "par and solution.\n"
               "\n"
               "Example:\n"
               "  lightsout generate --size 5 --par 8 --count 50 --distinct symmetry\n"
               "  lightsout generate --preset 2000 --symmetric mirror --format json\n",
    .takes = TAKES_PUZZLE | TAKES_TEXT | TAKES_GOAL | TAKES_LIMITS | TAKES_FORMAT | TAKES_OUTPUT |
             TAKES_SEED | TAKES_PAR | TAKES_GENERATE,
    .max_operands = 1,
    .time_limit = 10,
    .run = run,
};
