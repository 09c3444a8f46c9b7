#include "levels/audit.h"

#include "base/error.h"
#include "base/memory.h"

#include <string.h>

enum { QUEUE_WORDS = 1 << 14 };

lo_audit *lo_audit_new(const lo_reading *reading, const lo_goal *goal, const lo_options *options,
                       lo_error *error) {
    lo_audit *audit = lo_alloc(1, sizeof *audit, error);
    if (!audit)
        return NULL;
    audit->reading = reading ? *reading : (lo_reading){0};
    audit->goal = goal ? *goal : (lo_goal){0};
    audit->puzzles.words = LO_FINGERPRINT_WORDS;
    lo_job_start(&audit->job, options, error);
    lo_options *own = &audit->job.options;
    own->any = own->stream = own->has_max_presses = false;
    own->any_tie = true;
    audit->fields = lo_field_reader_new(&audit->reading, error);
    if (audit->fields)
        return audit;
    free(audit);
    return NULL;
}

void lo_audit_free(lo_audit *audit) {
    if (!audit)
        return;
    for (size_t i = 0; i < audit->checker_count; i++)
        lo_checker_clear(&audit->checkers[i]);
    lo_field_reader_free(audit->fields);
    lo_catalog_clear(&audit->puzzles);
    lo_puzzle_free(audit->puzzle);
    lo_labels_clear(&audit->labels);
    free(audit->checkers);
    free(audit->queue);
    free(audit->findings);
    free(audit->spread);
    free(audit);
}

/* ---- Checking the queue --------------------------------------------------------------------- */

static void record(lo_audit *audit, lo_finding_kind kind, lo_finding finding) {
    finding.kind = kind;
    audit->findings[audit->report.finding_count++] = finding;
    audit->report.found[kind]++;
}

static void count_par(lo_audit *audit, uint64_t par) {
    lo_par_count *spread = audit->spread;
    size_t count = audit->report.spread_count, at = 0;
    if (count && par >= spread[0].par) /* pars seldom leave gaps, so this is mostly the place */
        at = (size_t)lo_min(par - spread[0].par, count);
    while (at && spread[at - 1].par >= par)
        at--;
    if (at == count || spread[at].par != par) {
        memmove(spread + at + 1, spread + at, (count - at) * sizeof *spread);
        spread[at] = (lo_par_count){par};
        audit->report.spread_count++;
    }
    spread[at].levels++;
}

static void judge(lo_audit *audit, uint32_t level, uint32_t stated, lo_result result,
                  lo_check check) {
    bool proved = result.verdict == LO_FEWEST, has_par = stated != LO_NO_PAR;
    lo_finding finding = {0, proved, result.count, level, check.original, stated};
    if (result.verdict == LO_UNSOLVABLE) {
        record(audit, LO_FINDING_UNSOLVABLE, finding);
    } else {
        bool wrong = has_par && (proved ? stated != result.count : stated > result.count);
        audit->report.pars_checked += wrong || (has_par && proved);
        if (wrong || !proved)
            record(audit, wrong ? LO_FINDING_WRONG_PAR : LO_FINDING_UNPROVED, finding);
        if (proved)
            count_par(audit, result.count);
    }
    if (check.original != LO_NO_LEVEL)
        record(audit, check.mirrored ? LO_FINDING_MIRRORED : LO_FINDING_REPEAT, finding);
}

static bool check_queue(lo_audit *audit, lo_error *error) {
    size_t count = audit->queued;
    if (!count)
        return true;
    lo_result results[LO_CHECKER_RUN];
    lo_check checks[LO_CHECKER_RUN];
    const lo_audit_report *report = &audit->report;
    uint32_t first = (uint32_t)(report->levels - count);
    audit->queued = 0;
    audit->job.error = error;
    audit->job.started = lo_now();
    if (!lo_checker_run(audit->checker, &audit->goal, audit->queue, count, first, results, checks,
                        &audit->job)) {
        if (error && !error->line && error->status != LO_CANCELLED)
            error->line = lo_label_line(&audit->labels, first);
        return false;
    }
    if (!lo_reserve(&audit->findings, &audit->finding_capacity, report->finding_count + 2 * count,
                    sizeof *audit->findings, error) ||
        !lo_reserve(&audit->spread, &audit->spread_capacity, report->spread_count + count,
                    sizeof *audit->spread, error))
        return false;
    for (uint32_t i = 0; i < count; i++)
        judge(audit, first + i, audit->stated[i], results[i], checks[i]);
    return lo_job_step(&audit->job, "auditing", 0, 0);
}

const lo_audit_report *lo_audit_finish(lo_audit *audit, lo_error *error) {
    if (!check_queue(audit, error))
        return NULL;
    audit->report.findings = audit->findings;
    audit->report.spread = audit->spread;
    return &audit->report;
}

/* ---- Adding levels -------------------------------------------------------------------------- */

static void visit_checker(lo_audit *audit, size_t number) {
    audit->checker = &audit->checkers[number];
    if (audit->checker->batch)
        return;
    size_t *oldest = &audit->visited[audit->visits % LO_LENGTH(audit->visited)];
    if (audit->visits++ >= LO_LENGTH(audit->visited))
        lo_checker_drop_tables(&audit->checkers[*oldest]);
    *oldest = number;
}

static bool switch_puzzle(lo_audit *audit, const lo_puzzle *puzzle, uint64_t line,
                          lo_error *error) {
    if (lo_max(puzzle->lights, puzzle->buttons) > LO_MAX_AUDITED_CELLS) {
        lo_error_set(error, LO_TOO_LARGE, line, "a level is limited to %d cells",
                     LO_MAX_AUDITED_CELLS);
        return false;
    }
    uint64_t print[LO_FINGERPRINT_WORDS];
    uint32_t number;
    if (!check_queue(audit, error) || !lo_puzzle_fingerprint(puzzle, print, error) ||
        !lo_reserve(&audit->checkers, &audit->checker_capacity, audit->checker_count + 1,
                    sizeof *audit->checkers, error) ||
        !lo_catalog_add(&audit->puzzles, print, 1, &number, error))
        return false;
    if (number == audit->checker_count)
        audit->checkers[audit->checker_count++] =
            (lo_checker){lo_puzzle_share(puzzle), lo_catalog_for(puzzle)};
    visit_checker(audit, number);
    lo_puzzle_free(audit->puzzle);
    audit->puzzle = lo_puzzle_share(puzzle);
    audit->words = lo_packed_words(&puzzle->light_shape, puzzle->states);
    audit->queue_limit = (size_t)lo_min(lo_divide_up(QUEUE_WORDS, audit->words), LO_CHECKER_RUN);
    return lo_reserve(&audit->queue, &audit->queue_capacity, audit->queue_limit * audit->words,
                      sizeof *audit->queue, error);
}

uint64_t *lo_audit_queue(lo_audit *audit, const lo_puzzle *puzzle, uint32_t par, lo_span name,
                         uint64_t line, lo_error *error) {
    if (audit->report.levels == LO_MAX_CATALOG) {
        lo_error_set(error, LO_TOO_LARGE, line, "a pack is limited to %d levels", LO_MAX_CATALOG);
        return NULL;
    }
    if ((puzzle != audit->puzzle && !switch_puzzle(audit, puzzle, line, error)) ||
        (audit->queued == audit->queue_limit && !check_queue(audit, error)) ||
        !lo_labels_add(&audit->labels, name, line, error))
        return NULL;
    audit->report.levels++;
    audit->stated[audit->queued] = par;
    return audit->queue + audit->queued++ * audit->words;
}
