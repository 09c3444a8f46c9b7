/* What an audit keeps for each puzzle in its pack: how to solve its boards, and which it has seen.
 */
#pragma once

#include "levels/catalog.h"
#include "levels/classes.h"

enum { LO_CHECKER_RUN = 512 };

#define LO_NO_LEVEL UINT32_MAX

/* What is known of a level after its check. */
typedef struct lo_check {
    uint32_t original; /* the earliest level that it copies, or LO_NO_LEVEL */
    bool mirrored;
} lo_check;

/* The first level with some board. Those of one class form a chain after the earliest. */
typedef struct lo_sighting {
    uint32_t level;
    uint32_t next; /* in `later`, or LO_NO_LEVEL */
    uint16_t pose;
    uint16_t poses; /* for the earliest: bit p % 16 for each pose p in the chain */
} lo_sighting;

typedef struct lo_sightings {
    lo_sighting *items;
    size_t count, capacity;
} lo_sightings;

/* Start with the puzzle, which it then owns, and an empty catalog for it. */
typedef struct lo_checker {
    lo_puzzle *puzzle;
    lo_catalog classes;
    lo_sightings earliest; /* for each class */
    lo_sightings later;

    /* These are made on demand, and can be dropped. */
    lo_solver *solver;
    lo_batch *batch;
    lo_classifier classifier;
} lo_checker;

void lo_checker_drop_tables(lo_checker *checker);
void lo_checker_clear(lo_checker *checker);

/* Checks up to LO_CHECKER_RUN packed boards, of levels `first` and on. The boards are overwritten.
 */
bool lo_checker_run(lo_checker *checker, const lo_goal *goal, uint64_t *boards, size_t count,
                    uint32_t first, lo_result *results, lo_check *checks, lo_job *job);

/* A hash of all that makes the puzzle what it is, for up to LO_MAX_WIRED_CELLS. */
enum { LO_FINGERPRINT_WORDS = 2 };
bool lo_puzzle_fingerprint(const lo_puzzle *puzzle, uint64_t *print, lo_error *error);
