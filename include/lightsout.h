/* lightsout: the fewest presses for any Lights Out puzzle, with proof.
 *
 * A puzzle says what each button does. A board gives each light a state. A solver is prepared once
 * for a puzzle, and turns boards into answers. examples/solve.c shows the whole path.
 *
 * Conventions
 * - A call that can fail returns NULL or false and fills its last argument, which may be NULL.
 * - A zeroed lo_rules, lo_goal or lo_options holds the defaults; so does a NULL goal or options.
 * - Each ..._free accepts NULL. Boards and puzzles count their references, and an object that needs
 *   one keeps its own, so they may be freed in any order.
 * - Puzzles, solvers and batches never change, and threads may share them. The same holds for a
 *   board that nobody sets.
 * - The library never prints, exits or aborts. */
#ifndef LIGHTSOUT_H
#define LIGHTSOUT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#define LO_API __attribute__((visibility("default")))
#else
#define LO_API
#endif

#define LO_VERSION "0.1.0"

/* The version of the library that is linked, which a shared build may make newer than LO_VERSION.
 */
LO_API const char *lo_version(void);

/* The vector kernels in use: "baseline", "avx2", "avx512", "neon" or "wasm-simd". The environment
 * variable LIGHTSOUT_SIMD picks a set, if the processor has it. */
LO_API const char *lo_instruction_set(void);

/* ---- Errors --------------------------------------------------------------------------------- */

typedef enum lo_status {
    LO_OK,
    LO_BAD_INPUT,   /* malformed text, or arguments that contradict each other */
    LO_UNSUPPORTED, /* the call makes no sense for this kind of puzzle */
    LO_TOO_LARGE,   /* past a stated limit on size, memory or time */
    LO_NO_MEMORY,
    LO_READ_FAILED,
    LO_WRITE_FAILED,
    LO_CANCELLED,     /* the progress callback asked to stop */
    LO_BAD_CHECKPOINT /* it is damaged, or belongs to another search */
} lo_status;

typedef struct lo_error {
    lo_status status;
    uint64_t line;     /* of the input, from 1; or 0 where no line is at fault */
    char message[320]; /* one sentence, with no capital or full stop */
} lo_error;

/* ---- Options -------------------------------------------------------------------------------- */

typedef struct lo_progress {
    const char *stage;    /* a few words on the work in hand */
    double done;          /* the share of the stage that is finished, from 0 to 1 */
    double seconds_left;  /* an estimate, or 0 where there is none */
    uint64_t lower_bound; /* in a search: no answer is shorter than this */
    uint64_t upper_bound; /* in a search: the best answer so far; otherwise 0 */
} lo_progress;

/* Called about ten times a second in long work, from any of its threads but never from two at once.
 * Returning false cancels the work. */
typedef bool lo_progress_fn(void *context, const lo_progress *progress);

typedef struct lo_checkpointing lo_checkpointing;

typedef struct lo_options {
    bool any;             /* take the first solution, and skip the search for the fewest presses */
    bool any_tie;         /* take any of the fewest-press answers, which can be quicker to prove */
    bool stream;          /* allow streamed, uncounted answers, for boards too large to hold */
    bool has_max_presses; /* look only for answers of at most max_presses; overrides `any` */
    uint64_t max_presses;
    double time_limit;     /* seconds of search for each board; 0 for no limit */
    unsigned threads;      /* 0 for every core at hand */
    uint64_t memory_limit; /* bytes for a search or an elimination; 0 for 1 GiB */
    lo_progress_fn *progress;
    void *progress_context;
    const lo_checkpointing *checkpointing;
} lo_options;

/* ---- Boards --------------------------------------------------------------------------------- */

enum { LO_MAX_DIMENSIONS = 8, LO_MAX_STATES = 256, LO_MAX_SIDE = 100000000 };

/* Sides from the outermost in: {2, {rows, columns}} or {3, {layers, rows, columns}}. The lights and
 * buttons of a free wiring have one dimension. Cells are numbered from 0, in reading order. */
typedef struct lo_shape {
    unsigned dimensions;
    size_t side[LO_MAX_DIMENSIONS];
} lo_shape;

/* Reads "5x6" or "4x4x4". A single number is a square. */
LO_API bool lo_shape_parse(const char *text, lo_shape *shape, lo_error *error);
LO_API uint64_t lo_shape_cells(const lo_shape *shape);
LO_API bool lo_shape_equal(const lo_shape *a, const lo_shape *b);

/* A value below `states` for each cell of a shape: lights, presses, a goal or a witness.
 *
 * A board is either held in memory or streamed: made row by row each time that it is read, so that
 * it may be larger than memory. Every call takes both kinds, unless it says otherwise. */
typedef struct lo_board lo_board;

/* A held board of zeros. */
LO_API lo_board *lo_board_new(const lo_shape *shape, unsigned states, lo_error *error);
/* A held board from one byte a cell. */
LO_API lo_board *lo_board_from_cells(const lo_shape *shape, unsigned states, const uint8_t *cells,
                                     lo_error *error);
/* A streamed board with one value in every cell. */
LO_API lo_board *lo_board_filled(const lo_shape *shape, unsigned states, unsigned value,
                                 lo_error *error);
/* A held board with the same cells: another reference to `board`, if that is held. */
LO_API lo_board *lo_board_hold(const lo_board *board, lo_error *error);
/* Another reference to the same board, to be freed like the first. NULL stays NULL. */
LO_API lo_board *lo_board_share(const lo_board *board);
LO_API void lo_board_free(lo_board *board);

LO_API const lo_shape *lo_board_shape(const lo_board *board);
LO_API unsigned lo_board_states(const lo_board *board);
/* For held boards. Gives -1 or false for a streamed board, or a cell or value out of range. */
LO_API int lo_board_get(const lo_board *board, uint64_t cell);
LO_API bool lo_board_set(lo_board *board, uint64_t cell, unsigned value);
/* Writes one byte a cell. */
LO_API bool lo_board_to_cells(const lo_board *board, uint8_t *cells, lo_error *error);
/* Overwrites a held board with another of its shape and states. */
LO_API bool lo_board_copy(lo_board *into, const lo_board *from, lo_error *error);
/* The sum of all cells: the number of presses, or of lit two-state lights. */
LO_API bool lo_board_sum(const lo_board *board, uint64_t *sum, lo_error *error);

/* A row is the cells along the last dimension, in whole 64-bit words that are padded with zeros.
 * With two states, column c is bit c % 64 of word c / 64. With more, it is byte c. */
LO_API size_t lo_row_words(size_t columns, unsigned states);

/* One pass over the rows of a board, from the top. Several may be open at once. */
typedef struct lo_pass lo_pass;

LO_API lo_pass *lo_pass_open(const lo_board *board, lo_error *error);
/* The next row, which lasts until the next call on this pass. */
LO_API const uint64_t *lo_pass_next(lo_pass *pass, lo_error *error);
LO_API void lo_pass_free(lo_pass *pass);

/* What makes the rows of a streamed board. `open` starts a pass and returns its state, which `next`
 * and `close` receive. `next` is called at most once for each row. */
typedef struct lo_row_source {
    void *(*open)(void *context, lo_error *error);
    const uint64_t *(*next)(void *state, lo_error *error);
    void (*close)(void *state);
    void (*release)(void *context); /* when the board is freed, or cannot be made; may be NULL */
} lo_row_source;

LO_API lo_board *lo_board_streamed(const lo_shape *shape, unsigned states,
                                   const lo_row_source *source, void *context, lo_error *error);

/* ---- Puzzles -------------------------------------------------------------------------------- */

/* The lights that a press reaches. A light that is reached twice changes once. */
typedef enum lo_pattern {
    LO_PATTERN_PLUS,       /* the cell, and its neighbours along each axis */
    LO_PATTERN_NEIGHBOURS, /* the same, without the cell */
    LO_PATTERN_X,          /* the cell, and its diagonal neighbours */
    LO_PATTERN_SQUARE,     /* the cell, and all that touch it */
    LO_PATTERN_KNIGHT,     /* the cell, and those a knight's move away */
    LO_PATTERN_LINES,      /* the whole row and column */
    LO_PATTERN_HEX,        /* the cell and six neighbours, with every second row shifted right */
    LO_PATTERN_CUBE,       /* plus, on 6 x n x n faces: up, left, front, right, back, down */
    LO_PATTERN_COUNT
} lo_pattern;

LO_API const char *lo_pattern_name(lo_pattern pattern);

typedef enum lo_wrap {
    LO_WRAP_NONE,
    LO_WRAP_ROWS,    /* the two ends of each row meet */
    LO_WRAP_COLUMNS, /* the two ends of each column meet */
    LO_WRAP_ALL      /* along every axis: a torus */
} lo_wrap;

/* A puzzle on a grid, with a button at each light. */
typedef struct lo_rules {
    lo_shape shape;
    unsigned states; /* 0 for 2 */
    lo_wrap wrap;
    lo_pattern pattern;
    const lo_board *stencil; /* replaces the pattern: what a press at its centre adds */
    const lo_board *missing; /* two states: 1 where a cell has neither light nor button */
} lo_rules;

/* A puzzle with any wiring, given as lists or as a matrix. */
typedef struct lo_wiring {
    unsigned states; /* 0 for 2 */
    size_t lights, buttons;
    const size_t *starts;    /* button b turns targets[starts[b]] up to targets[starts[b + 1]] */
    const uint32_t *targets; /* lights, from 0; a button names each at most once */
    const uint8_t *steps;    /* what a press adds to each target; NULL for 1 */
    const lo_board *matrix;  /* replaces the lists: buttons x lights, what each press adds */
    const bool *locked;      /* for each button: it cannot be pressed; NULL for none */
    lo_shape shape;          /* lays both lights and buttons on a grid; zeroed for none */
} lo_wiring;

typedef struct lo_puzzle lo_puzzle;

LO_API lo_puzzle *lo_puzzle_from_rules(const lo_rules *rules, lo_error *error);
LO_API lo_puzzle *lo_puzzle_from_wiring(const lo_wiring *wiring, lo_error *error);
LO_API lo_puzzle *lo_puzzle_share(const lo_puzzle *puzzle);
LO_API void lo_puzzle_free(lo_puzzle *puzzle);

LO_API unsigned lo_puzzle_states(const lo_puzzle *puzzle);
/* The shape of its boards, and the shape of its presses. Both count missing cells. */
LO_API const lo_shape *lo_puzzle_lights(const lo_puzzle *puzzle);
LO_API const lo_shape *lo_puzzle_buttons(const lo_puzzle *puzzle);
/* The rules of a grid puzzle, or NULL for a wiring. */
LO_API const lo_rules *lo_puzzle_rules(const lo_puzzle *puzzle);
/* False for a missing cell, and for a locked button. */
LO_API bool lo_puzzle_has_light(const lo_puzzle *puzzle, uint64_t light);
LO_API bool lo_puzzle_has_button(const lo_puzzle *puzzle, uint64_t button);

/* The board that is left after those presses. It is streamed where either argument is, and the
 * puzzle allows it. */
LO_API lo_board *lo_press(const lo_puzzle *puzzle, const lo_board *board, const lo_board *presses,
                          lo_error *error);

typedef struct lo_goal {
    unsigned state;          /* every light in this state */
    bool uniform;            /* or: every light in the same state, whichever is nearest */
    const lo_board *pattern; /* or: this board */
} lo_goal;

/* A well-known game. */
typedef struct lo_preset {
    const char *name;
    const char *description;
    lo_rules rules;
    const char *effects; /* replaces the pattern: for each button in turn, a digit for each light */
    const char *goal;    /* a digit for each light; NULL for all off */
} lo_preset;

/* The presets in order, and NULL after the last. */
LO_API const lo_preset *lo_preset_at(size_t index);
LO_API const lo_preset *lo_preset_named(const char *name, lo_error *error);
LO_API lo_puzzle *lo_preset_puzzle(const lo_preset *preset, lo_error *error);
LO_API lo_board *lo_preset_goal(const lo_preset *preset, lo_error *error);

/* ---- Solving -------------------------------------------------------------------------------- */

typedef enum lo_verdict {
    LO_FEWEST,     /* the presses are proved fewest, and least as a string among equals */
    LO_UNPROVED,   /* the presses work, but the search was skipped or ran out of time */
    LO_UNSOLVABLE, /* the witness shows why */
    LO_OVER_LIMIT, /* it is proved that no answer is within max_presses */
    LO_UNKNOWN     /* no answer within max_presses was found, nor ruled out */
} lo_verdict;

#define LO_UNCOUNTED UINT64_MAX

/* An exact count: in decimal below 2^64, and otherwise as prime powers, such as "2^70*3^5". */
typedef struct lo_big_count {
    char text[128];
} lo_big_count;

typedef struct lo_answer {
    lo_verdict verdict;
    lo_board *presses;    /* for LO_FEWEST and LO_UNPROVED: how often to press each button */
    uint64_t count;       /* their sum; only with options.stream may it be LO_UNCOUNTED */
    uint64_t lower_bound; /* no answer is shorter; LO_UNCOUNTED where it is such a count */
    lo_big_count solutions;
    /* For LO_UNSOLVABLE: a weight for each light. No press changes the weighted sum of the lights,
     * modulo the number of states, and the board's sum is not the goal's. */
    lo_board *witness;
} lo_answer;

/* Frees the boards of an answer, and zeroes it. */
LO_API void lo_answer_clear(lo_answer *answer);

typedef struct lo_solver lo_solver;

/* Does the work that all boards of a puzzle share. Uses the threads, memory and progress options.
 */
LO_API lo_solver *lo_solver_new(const lo_puzzle *puzzle, const lo_options *options,
                                lo_error *error);
LO_API void lo_solver_free(lo_solver *solver);
LO_API const lo_puzzle *lo_solver_puzzle(const lo_solver *solver);

/* Overwrites `answer`. An unsolvable board and a search that runs out of time are answers, not
 * failures. */
LO_API bool lo_solve(const lo_solver *solver, const lo_board *board, const lo_goal *goal,
                     const lo_options *options, lo_answer *answer, lo_error *error);

/* ---- Batches of packed boards --------------------------------------------------------------- */

/* A packed board is all its cells as one row (see lo_row_words), so a 5x5 board of two states is
 * one word with the cell at row r and column c in bit 5r + c. */
LO_API size_t lo_packed_words(const lo_shape *shape, unsigned states);
LO_API bool lo_board_pack(const lo_board *board, uint64_t *packed, lo_error *error);
LO_API lo_board *lo_board_unpack(const lo_shape *shape, unsigned states, const uint64_t *packed,
                                 lo_error *error);

typedef struct lo_result {
    uint32_t count;   /* of presses, for LO_FEWEST and LO_UNPROVED; otherwise 0 */
    uint32_t verdict; /* an lo_verdict */
} lo_result;

/* Tables that answer a small board in a few look-ups. Other puzzles work too, at the pace of
 * lo_solve. The solver must outlive the batch. */
typedef struct lo_batch lo_batch;

LO_API lo_batch *lo_batch_new(const lo_solver *solver, const lo_goal *goal,
                              const lo_options *options, lo_error *error);
LO_API void lo_batch_free(lo_batch *batch);

/* Answers `count` packed boards that lie end to end, on the calling thread. `presses` may be NULL;
 * otherwise it receives the packed presses of each, or zeros where there are none. */
LO_API bool lo_batch_solve(const lo_batch *batch, const uint64_t *boards, size_t count,
                           lo_result *results, uint64_t *presses, lo_error *error);

/* ---- Checkpoints ---------------------------------------------------------------------------- */

/* The bytes of a checkpoint. They are versioned and checksummed, are tied to one puzzle, board and
 * goal, and may move between machines. */
typedef struct lo_checkpoint {
    const void *bytes; /* aligned, as by malloc */
    size_t size;
} lo_checkpoint;

/* Lets one call of lo_solve be saved and resumed, or be split into shards and merged. */
struct lo_checkpointing {
    lo_checkpoint resume; /* what this call last saved; no bytes for a fresh start */

    /* Called at the start, from time to time, and at the end, cancelled or not,
     * from any thread of the search but never from two at once. Returning false, with errno set,
     * fails the call. May be NULL. */
    bool (*save)(void *context, const lo_checkpoint *checkpoint);
    void *context;
    double interval; /* in seconds; 0 for one that grows from a second to a minute */

    /* Does only part `shard`, from 1, of `shards`, so that the answer is seldom proved. Both are 0
     * for the whole search. */
    unsigned shard, shards;

    /* The last checkpoint of every shard. The search goes on from their sum. If one is missing or
     * unfinished, its work is left undone and the answer is not proved. */
    const lo_checkpoint *parts;
    size_t part_count;
};

typedef struct lo_checkpoint_info {
    uint64_t problem;       /* a hash of the puzzle, board, goal and max_presses */
    unsigned shard, shards; /* 1 of 1 for a whole search */
    bool finished;          /* the call ran to its end */
} lo_checkpoint_info;

/* Whether the bytes, which may be only the first few, start as a checkpoint does. */
LO_API bool lo_checkpoint_recognise(const lo_checkpoint *checkpoint);

/* Fails on a checkpoint that is damaged, or of another version. */
LO_API bool lo_checkpoint_inspect(const lo_checkpoint *checkpoint, lo_checkpoint_info *info,
                                  lo_error *error);

/* Sets `missing` to the first shard that has no finished part, or to 0. Fails unless there are
 * parts, all from one split of one search. */
LO_API bool lo_checkpoint_find_missing(const lo_checkpoint *parts, size_t count, unsigned *missing,
                                       lo_error *error);

/* ---- Sequences ------------------------------------------------------------------------------ */

/* The sides of square boards under the classic rules, from `first` to `last`. Both are from 1 to
 * LO_MAX_SIDE, and the range is empty where `last` is less than `first`. */
typedef struct lo_sides {
    size_t first, last;
} lo_sides;

/* Receives the nullities of `count` consecutive sides. Returning false cancels the work. */
typedef bool lo_nullities_fn(void *context, size_t first, const uint32_t *nullities, size_t count);

/* Passes on the nullity of each board, in order and as soon as it is known, from any of its threads
 * but never from two at once. Uses the threads and progress options. */
LO_API bool lo_nullity_sequence(lo_sides sides, lo_wrap wrap, const lo_options *options,
                                lo_nullities_fn *receive, void *context, lo_error *error);

typedef enum lo_sequence {
    LO_SEQUENCE_NULLITY,
    LO_SEQUENCE_FEWEST /* presses for the all-lit board */
} lo_sequence;

/* Narrows `sides` to part `index`, from 1, of `count` consecutive parts that take about equally
 * long. A part may be empty. The parts are the same on every machine. */
LO_API bool lo_sequence_shard(lo_sequence sequence, lo_wrap wrap, unsigned index, unsigned count,
                              lo_sides *sides, lo_error *error);

/* ---- Input and output ----------------------------------------------------------------------- */

/* Where bytes come from. Each callback returns how many it stored: 0 at the end, and -1 with errno
 * set on failure. `read_at` is NULL for a pipe; with it, large boards are streamed and not held, so
 * the input must outlive them. */
typedef struct lo_input {
    void *context;
    ptrdiff_t (*read)(void *context, void *buffer, size_t size);
    ptrdiff_t (*read_at)(void *context, void *buffer, size_t size, uint64_t offset);
} lo_input;

/* Where bytes go. `write` takes them all, or returns false with errno set. */
typedef struct lo_output {
    void *context;
    bool (*write)(void *context, const void *bytes, size_t size);
} lo_output;

/* ---- Reading boards ------------------------------------------------------------------------- */

/* What is known before reading. Zeroed, each board is a plain two-state grid of its own size. */
typedef struct lo_reading {
    lo_rules rules;          /* a zeroed shape takes that of each board */
    const lo_puzzle *puzzle; /* replaces the rules: every board belongs to this puzzle */
    const char *lit;         /* the symbols that mean lit, in UTF-8, where they are ambiguous */
} lo_reading;

/* One board, with what it belongs to. */
typedef struct lo_entry {
    const lo_puzzle *puzzle;
    const lo_board *board;
    const char *title;               /* NULL for none */
    uint64_t line;                   /* where it starts in the input */
    const char *const *light_names;  /* for a wiring; NULL to number them */
    const char *const *button_names; /* likewise */
} lo_entry;

/* Reads every form in docs/formats.md but the JSON puzzle, telling them apart by content. */
typedef struct lo_reader lo_reader;

LO_API lo_reader *lo_reader_new(const lo_input *input, const lo_reading *reading, lo_error *error);
/* The text must outlive the reader and its streamed boards. */
LO_API lo_reader *lo_reader_from_text(const char *text, size_t size, const lo_reading *reading,
                                      lo_error *error);
LO_API void lo_reader_free(lo_reader *reader);

/* Changes the size that the boards after this must have, in a reader that was given no puzzle. */
LO_API bool lo_reader_expect(lo_reader *reader, const lo_shape *shape, lo_error *error);

/* The next entry, which lasts until the next call, or NULL at the end. An input with no board at
 * all is an error. Boards of one puzzle that follow each other share one lo_puzzle. */
LO_API bool lo_read(lo_reader *reader, const lo_entry **entry, lo_error *error);

/* A graph as a list of edges: each vertex is a light, whose button also turns its neighbours. */
LO_API lo_puzzle *lo_read_graph(const lo_input *input, unsigned states, lo_error *error);

/* ---- Writing answers ------------------------------------------------------------------------ */

typedef enum lo_format {
    LO_FORMAT_TEXT,
    LO_FORMAT_GRID,
    LO_FORMAT_COUNT,
    LO_FORMAT_LIST,
    LO_FORMAT_FIRST_ROW,
    LO_FORMAT_JSON,
    LO_FORMAT_PBM,
    LO_FORMAT_SVG,
    LO_FORMAT_PIXMAP /* a picture in binary Netpbm (P6, or P4 when large), for an image encoder */
} lo_format;

typedef struct lo_style {
    lo_format format;
    bool colour; /* text may use terminal colours */
} lo_style;

/* Collects what it is given, and passes it on in large pieces. */
typedef struct lo_writer lo_writer;

LO_API lo_writer *lo_writer_new(const lo_output *output, const lo_style *style, lo_error *error);
/* Does not flush. */
LO_API void lo_writer_free(lo_writer *writer);
LO_API bool lo_writer_flush(lo_writer *writer, lo_error *error);

/* `goal` and `options` are those that the answer was found with. */
LO_API bool lo_write_answer(lo_writer *writer, const lo_entry *entry, const lo_goal *goal,
                            const lo_options *options, const lo_answer *answer, lo_error *error);
LO_API bool lo_write_board(lo_writer *writer, const lo_entry *entry, lo_error *error);

/* How many boards got each verdict. */
typedef struct lo_tally {
    uint64_t boards[LO_UNKNOWN + 1];
} lo_tally;

/* Reads, solves and writes every board, in flat memory, and flushes. Runs of small boards that are
 * laid out alike go through vector kernels, on all threads. */
LO_API bool lo_solve_all(lo_reader *reader, lo_writer *writer, const lo_goal *goal,
                         const lo_options *options, lo_tally *tally, lo_error *error);

/* ---- Online judges -------------------------------------------------------------------------- */

typedef struct lo_judge {
    const char *name;
    const char *description;
} lo_judge;

/* The judges in order, and NULL after the last. */
LO_API const lo_judge *lo_judge_at(size_t index);
LO_API const lo_judge *lo_judge_named(const char *name, lo_error *error);

/* Reads and writes exactly as that judge does. */
LO_API bool lo_judge_run(const lo_judge *judge, const lo_input *input, const lo_output *output,
                         const lo_options *options, lo_error *error);

/* Writes a valid input within the judge's own limits, edge cases included. */
LO_API bool lo_judge_generate(const lo_judge *judge, uint64_t seed, const lo_output *output,
                              lo_error *error);

/* ---- Textbook methods ----------------------------------------------------------------------- */

/* `cells` to `pruned` need a rectangle of two states and the plus pattern, with no wrap or missing
 * cell. The others serve every puzzle. */
typedef enum lo_method {
    LO_METHOD_AUTO,    /* the engine: lo_solve */
    LO_METHOD_BRUTE,   /* every set of presses */
    LO_METHOD_CELLS,   /* every first row, chased cell by cell */
    LO_METHOD_ROWS,    /* the same, on an array of rows that are integers */
    LO_METHOD_ROLLING, /* the same, in two variables */
    LO_METHOD_COLUMNS, /* rolling, on the transposed board */
    LO_METHOD_PRUNED,  /* rolling, without mirror images or tries that grow too long */
    LO_METHOD_GAUSS,   /* elimination on the whole system */
    LO_METHOD_MEET,    /* breadth-first search from both the board and the goal */
    LO_METHOD_COUNT
} lo_method;

LO_API const char *lo_method_name(lo_method method);
LO_API bool lo_method_named(const char *name, lo_method *method, lo_error *error);

/* What a method did. The engine has only its time measured. */
typedef struct lo_effort {
    uint64_t tries;       /* candidates that were tested */
    uint64_t winning_try; /* the one that gave the answer, from 1; 0 for none */
    uint64_t operations;  /* lo_compare says what one is, for each method */
    uint64_t bytes;       /* working memory, beyond the puzzle and the answer */
    double seconds;
} lo_effort;

/* Answers as lo_solve does. A method that does not suit the puzzle fails with LO_UNSUPPORTED, and
 * one that would pass the limit on time or memory fails at once with LO_TOO_LARGE and its estimate.
 * Only `gauss` has a search to skip for options.any. `effort` may be NULL. */
LO_API bool lo_solve_by(lo_method method, const lo_puzzle *puzzle, const lo_board *board,
                        const lo_goal *goal, const lo_options *options, lo_answer *answer,
                        lo_effort *effort, lo_error *error);

typedef struct lo_lesson {
    lo_method method;      /* LO_METHOD_AUTO: `rolling` where it suits, and otherwise `gauss` */
    const char *first_row; /* digits such as "101001": chase only this row; NULL for all */
    lo_style style;        /* LO_FORMAT_TEXT, LO_FORMAT_SVG or LO_FORMAT_JSON */
} lo_lesson;

/* Works one board step by step. `verdict`, which may be NULL, is that of the board. The JSON is
 *
 *   {"method": "rolling", "solvable": true, "count": 15, "solutions": "1", "steps": [STEP, ...]}
 *   STEP    {"kind": "chase", "title": "...", "text": ["a paragraph", ...],
 *            "lines": ["of a table, for a fixed-width font", ...], "figures": [FIGURE, ...]}
 *   FIGURE  {"caption": "Row 2", "note": "3 presses", "board": [[0, 1], [1, 0]],
 *            "marks": [[0, 0], [0, 1]], "mark": "press" or "witness", "row": 2}
 *
 * where a count, caption, note, board, marks or row (from 1) that does not apply is null. The kinds
 * are "board", "chase", "tries", "recurrence", "system", "echelon", "quiet", "search" and
 * "conclusion". A chase has a figure for each row, with the lights before that row is pressed and
 * its presses as marks, and then one of the lights that are left. With a first row, the steps are
 * its "chase", its "recurrence" and a "conclusion". */
LO_API bool lo_explain(const lo_entry *entry, const lo_goal *goal, const lo_lesson *lesson,
                       const lo_options *options, const lo_output *output, lo_verdict *verdict,
                       lo_error *error);

typedef struct lo_comparing {
    uint64_t random; /* this many random boards replace the entry's, which may then be NULL */
    uint64_t seed;
    unsigned methods; /* bit m runs method m; 0 for all. The engine always runs */
    lo_style style;   /* LO_FORMAT_TEXT or LO_FORMAT_JSON */
} lo_comparing;

/* Runs the methods side by side. The time limit holds for each method over all boards, and one that
 * would pass it is skipped. `agreed`, which may be NULL, says whether all that ran gave the
 * engine's answers. The JSON is
 *
 *   {"boards": 1, "solvable": 1, "agreed": true, "methods": [METHOD, ...]}
 *   METHOD  {"name": "rows", "complexity": "O(2^C R)", "operation": "what one operation is",
 *            "skipped": null or "the reason", "disagreements": 0, "first_disagreement": null or
 *            a board, "winning_try": 38, "tries": SPREAD, "operations": SPREAD, "bytes": SPREAD,
 *            "seconds": SPREAD}
 *   SPREAD  {"mean": 38, "worst": 38}
 *
 * where a figure that was not measured is null. */
LO_API bool lo_compare(const lo_entry *entry, const lo_goal *goal, const lo_comparing *comparing,
                       const lo_options *options, const lo_output *output, bool *agreed,
                       lo_error *error);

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

/* ---- Auditing a level pack ------------------------------------------------------------------ */

#define LO_NO_PAR UINT32_MAX

typedef enum lo_finding_kind {
    LO_FINDING_UNSOLVABLE,
    LO_FINDING_WRONG_PAR,
    LO_FINDING_UNPROVED, /* time ran out, and the stated par may be right or wrong */
    LO_FINDING_REPEAT,
    LO_FINDING_MIRRORED, /* a repeat only after a mirror or a turn */
    LO_FINDING_KINDS
} lo_finding_kind;

/* Levels are numbered from 0, in the order that they were added. */
typedef struct lo_finding {
    lo_finding_kind kind;
    bool proved;  /* `par` is the minimum; otherwise it is the best that was found */
    uint32_t par; /* of a solvable level */
    uint32_t level;
    uint32_t original; /* for a repeat: the earliest level that it copies */
    uint32_t stated;   /* the par that the pack gives, or LO_NO_PAR */
} lo_finding;

typedef struct lo_par_count {
    uint64_t par, levels;
} lo_par_count;

typedef struct lo_audit_report {
    uint64_t levels;
    uint64_t pars_checked; /* stated pars that were confirmed or proved wrong */
    uint64_t found[LO_FINDING_KINDS];
    const lo_finding *findings; /* in the order of their levels */
    size_t finding_count;
    const lo_par_count *spread; /* the proved pars that occur, rising */
    size_t spread_count;
} lo_audit_report;

typedef struct lo_audit lo_audit;

/* Levels may differ in size. Whatever the arguments point to must outlive the audit. After a failed
 * call, it can only be freed. */
LO_API lo_audit *lo_audit_new(const lo_reading *reading, const lo_goal *goal,
                              const lo_options *options, lo_error *error);
LO_API void lo_audit_free(lo_audit *audit);

/* One level, with the par that its pack states, or LO_NO_PAR. */
LO_API bool lo_audit_add(lo_audit *audit, const lo_entry *entry, uint32_t par, lo_error *error);

/* The same from texts. Each but the board may be NULL, and the line may be 0. */
typedef struct lo_level_text {
    const char *board, *par, *name;
    uint64_t line;
} lo_level_text;

LO_API bool lo_audit_add_text(lo_audit *audit, const lo_level_text *level, lo_error *error);

/* The headings of a table. NULL looks for "board", for "par", and for "name", "title", "level" or
 * "id"; the last two columns are then optional. */
typedef struct lo_headings {
    const char *board, *par, *name;
} lo_headings;

/* Adds a whole pack: CSV or TSV if one of its first lines is a header, and otherwise boards as
 * lo_read takes them. `columns` may be NULL. */
LO_API bool lo_audit_read(lo_audit *audit, const lo_input *input, const lo_headings *columns,
                          lo_error *error);

/* Finishes the levels so far. The report lasts until the next one is added. */
LO_API const lo_audit_report *lo_audit_finish(lo_audit *audit, lo_error *error);

/* Finishes, writes the report as text or JSON, and flushes. */
LO_API bool lo_audit_write(lo_audit *audit, const lo_output *output, const lo_style *style,
                           lo_error *error);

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

#ifdef __cplusplus
}
#endif

#endif
