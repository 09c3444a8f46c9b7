/* An audit from the inside. Levels wait in a queue, and are checked a run at a time. */
#pragma once

#include "format/field.h"
#include "levels/checker.h"
#include "levels/labels.h"

enum { LO_MAX_AUDITED_CELLS = 1 << 22 };

struct lo_audit {
    lo_reading reading;
    lo_goal goal;
    lo_job job;
    lo_field_reader *fields;

    lo_labels labels;

    lo_catalog puzzles; /* by fingerprint */
    lo_checker *checkers;
    size_t checker_count, checker_capacity;
    size_t visited[16], visits; /* only the latest checkers keep their tables */

    lo_puzzle *puzzle; /* of the queue */
    lo_checker *checker;
    size_t words, queued, queue_limit;
    uint64_t *queue;
    size_t queue_capacity;
    uint32_t stated[LO_CHECKER_RUN];

    lo_audit_report report;
    lo_finding *findings;
    lo_par_count *spread;
    size_t finding_capacity, spread_capacity;
};

/* Adds a level, and gives the place for its packed board. */
uint64_t *lo_audit_queue(lo_audit *audit, const lo_puzzle *puzzle, uint32_t par, lo_span name,
                         uint64_t line, lo_error *error);
