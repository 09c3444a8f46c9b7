/* ---- Making levels -------------------------------------------------------------------------- */

/* What a board may be asked to survive unchanged. */
typedef enum lo_symmetry {
    LO_SYMMETRY_NONE,
    LO_SYMMETRY_MIRROR,   /* left to right */
    LO_SYMMETRY_FLIP,     /* top to bottom */
    LO_SYMMETRY_DIAGONAL, /* rows to columns */
    LO_SYMMETRY_HALF_TURN,
    LO_SYMMETRY_QUARTER_TURN,
    LO_SYMMETRY_ALL, /* every mirror and turn that the puzzle and its goal have */
    LO_SYMMETRY_COUNT
} lo_symmetry;

/* "none", "mirror", "flip", "diagonal", "half-turn", "quarter-turn" or "all". */
LO_API const char *lo_symmetry_name(lo_symmetry symmetry);

/* Zeroed, it asks for one solvable board. */
typedef struct lo_recipe {
    uint64_t seed;
    uint64_t count; /* of distinct boards; 0 for 1 */
    bool has_par;   /* only boards whose proved minimum is exactly `par` presses */
    uint64_t par;
    bool up_to_symmetry; /* no board is a mirrored or turned copy of another */
    lo_symmetry symmetric;
} lo_recipe;

typedef struct lo_levels lo_levels;

/* Draws uniformly from the boards that fit the recipe. A seed gives the same boards everywhere, and
 * a greater count only adds to them. Fails with LO_BAD_INPUT where it is proved that too few exist,
 * and with LO_TOO_LARGE once options.time_limit passes without a new board. The solver and the goal
 * must outlive the levels. */
LO_API lo_levels *lo_generate(const lo_solver *solver, const lo_goal *goal, const lo_recipe *recipe,
                              const lo_options *options, lo_error *error);
LO_API void lo_levels_free(lo_levels *levels);

LO_API size_t lo_levels_count(const lo_levels *levels);
LO_API lo_board *lo_levels_board(const lo_levels *levels, size_t index, lo_error *error);

/* Writes and flushes. LO_FORMAT_JSON gives one object a line:
 *
 *     {"board":[[0,1],[1,1]],"par":1,"proved":true,"solution":[[0,0],[0,1]]}
 *
 * The arrays are shaped like those of an answer. `proved` is false only without recipe.has_par,
 * where the time limit ended a search: `par` is then an upper bound. */
LO_API bool lo_levels_write(const lo_levels *levels, const lo_output *output, const lo_style *style,
                            const lo_options *options, lo_error *error);

/* ---- Analysing a puzzle --------------------------------------------------------------------- */

typedef struct lo_analysis {
    uint64_t lights, buttons; /* without missing cells and locked buttons */
    size_t generators;        /* independent quiet patterns: presses that change nothing */
    bool has_rank;            /* the number of states is prime, and `generators` is the nullity */
    uint64_t rank;
    lo_big_count solvable;  /* how many boards can be solved */
    lo_big_count one_in;    /* all boards, divided by that */
    lo_big_count solutions; /* of each solvable board */

    /* For small puzzles; otherwise NULL. */
    uint64_t *census; /* how many boards need each number of presses, from 0 to hardest_par */
    uint64_t hardest_par;
    lo_board *hardest, *hardest_presses;

    /* For small grids that can be chased; otherwise NULL. Both have one row for each entry. */
    lo_board *chart_bottoms; /* what a chase leaves in the bottom row, less the goal */
    lo_board *chart_tops;    /* what to press in the top row before chasing again */
    bool chart_is_whole;     /* otherwise the other entries are sums of these */
} lo_analysis;

/* Overwrites `analysis`. The census is left out if options.time_limit passes first. */
LO_API bool lo_analyze(const lo_solver *solver, const lo_goal *goal, const lo_options *options,
                       lo_analysis *analysis, lo_error *error);
LO_API void lo_analysis_clear(lo_analysis *analysis);

/* One of the analysis's generators, as presses. It may be streamed. */
LO_API lo_board *lo_quiet_pattern(const lo_solver *solver, size_t index, lo_error *error);

/* Analyses, writes text, JSON or SVG, and flushes. The JSON is one object on one line:
 *
 *     size                  the sides, such as [5,5]
 *     states, lights, buttons, generators
 *     rank, nullity         null unless the number of states is prime
 *     solvable_boards, solvable_one_in, solutions     strings, such as "4" or "2^128"
 *     quiet_patterns        arrays shaped like presses; for a large puzzle, the first few or none
 *     distribution          null, or how many boards need 0, 1, 2... presses
 *     hardest               null, or {"board":..., "par":15, "solution":...}
 *     chart                 null, or {"whole":true, "entries":[{"bottom":[...], "top":[...]}]} */
LO_API bool lo_write_analysis(const lo_solver *solver, const lo_goal *goal, const lo_output *output,
                              const lo_style *style, const lo_options *options, lo_error *error);
