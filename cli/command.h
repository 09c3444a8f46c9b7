/* What a command is, and what it is given. */
#pragma once

#include "lightsout.h"

/* Exit statuses. Where several apply, 2 outranks 1, and 1 outranks 3. */
enum { STATUS_DONE, STATUS_NO_SOLUTION, STATUS_BAD_INPUT, STATUS_UNPROVED };

/* The groups of options that a command takes. */
enum {
    TAKES_PUZZLE = 1 << 0,     /* --size --states --wrap --pattern --preset --puzzle --graph */
    TAKES_TEXT = 1 << 1,       /* --lit --encoding */
    TAKES_FILL = 1 << 2,       /* --fill */
    TAKES_GOAL = 1 << 3,       /* --goal */
    TAKES_SEARCH = 1 << 4,     /* --any --max-presses */
    TAKES_LIMITS = 1 << 5,     /* --time-limit --threads --memory */
    TAKES_FORMAT = 1 << 6,     /* --format --color */
    TAKES_OUTPUT = 1 << 7,     /* -o */
    TAKES_METHOD = 1 << 8,     /* --method */
    TAKES_CHECKPOINT = 1 << 9, /* --checkpoint */
    TAKES_SHARD = 1 << 10,     /* --shard */
    TAKES_SEED = 1 << 11,      /* --seed */
    TAKES_PAR = 1 << 12,       /* --par */
    TAKES_GENERATE = 1 << 13,  /* --count --distinct --symmetric */
    TAKES_AUDIT = 1 << 14,     /* --board-column --par-column --name-column */
    TAKES_COMPARE = 1 << 15,   /* --random */
    TAKES_JUDGE = 1 << 16,     /* --generate */
    TAKES_SEQUENCE = 1 << 17,  /* --wrap --save */
    TAKES_FIRST_ROW = 1 << 18  /* --first-row */
};

typedef struct number {
    bool given;
    uint64_t value;
} number;

typedef struct shard {
    unsigned index, count; /* part `index`, from 1, of `count`; both 0 where not given */
} shard;

/* The command line, checked for form but not yet for sense. A text that was not given is NULL. */
typedef struct settings {
    char **operands;
    int operand_count;

    lo_shape size;
    number states;
    lo_wrap wrap;
    const char *pattern, *preset, *puzzle, *graph;
    const char *lit, *encoding;
    const char *fill, *goal;

    bool any;
    number max_presses, threads, memory;
    double time_limit; /* the command's default where not given; 0 for none */
    const char *format, *color, *output;
    const char *method, *first_row, *checkpoint;
    shard shard;
    char **parts; /* the checkpoints that merge was given */
    int part_count;

    number seed, par, count, random, generate;
    const char *distinct, *symmetric;
    const char *board_column, *par_column, *name_column;
    const char *save;
} settings;

typedef struct command {
    const char *name;
    const char *operands; /* for the usage line */
    const char *summary;  /* one line */
    const char *details;  /* for --help: a paragraph, then "Example:" and one or two of them */
    unsigned takes;
    int min_operands, max_operands;
    double time_limit;
    int (*run)(const settings *given); /* returns the exit status */
} command;

/* Prints "lightsout: " and the message on standard error. */
__attribute__((format(printf, 1, 2))) void print_message(const char *format, ...);

/* The same for an error from the library, with its line. `file` may be NULL. */
void print_failure(const char *file, const lo_error *error);

static inline bool complained(void) {
    return false;
}

/* Those two as expressions that are false, where the analyser can see it, for a chain of steps. */
#define complain(...) (print_message(__VA_ARGS__), complained())
#define complain_about(file, error) (print_failure(file, error), complained())

static inline const char *first_operand(const settings *given) {
    return given->operand_count ? given->operands[0] : NULL;
}

/* The library's options, with progress shown on a terminal once work has lasted a second. */
lo_options solving_options(const settings *given);

int status_of(const lo_tally *tally);
