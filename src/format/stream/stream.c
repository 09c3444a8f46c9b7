#include "format/stream/stream.h"

#include "base/memory.h"
#include "engine/solver.h"

enum {
    RUN_STREAK = 16,          /* records in a row, after which a run is likely */
    QUICK_SOLUTIONS = 1 << 20 /* with more, one board may need all the threads and its time limit */
};

static void forget(lo_prepared *prepared) {
    lo_phrasebook_free(prepared->book);
    lo_batch_free(prepared->batch);
    lo_solver_free(prepared->solver);
    *prepared = (lo_prepared){0};
}

static bool is_quick(const lo_options *options, const lo_solver *solver) {
    return (options->any && !options->has_max_presses) ||
           lo_factors_value(&solver->quiet_patterns) <= QUICK_SOLUTIONS;
}

static lo_prepared *prepare(lo_stream *stream, const lo_kind *kind, lo_error *error) {
    lo_prepared *prepared = &stream->prepared[kind - stream->reader->kinds];
    if (prepared->solver && lo_solver_puzzle(prepared->solver) == kind->puzzle)
        return prepared;
    forget(prepared);
    if (!(prepared->solver = lo_solver_new(kind->puzzle, &stream->options, error)))
        return NULL;
    prepared->is_quick = is_quick(&stream->options, prepared->solver);
    return prepared;
}

static bool answer_entry(const lo_stream *stream, const lo_solver *solver,
                         const lo_options *options, uint64_t index, const lo_entry *entry,
                         lo_sink *sink, lo_tally *tally, lo_error *error) {
    lo_answer answer;
    if (!lo_solve(solver, entry->board, stream->goal, options, &answer, error))
        return false;
    lo_report report = {index, entry, stream->goal, options, &answer};
    bool ok = stream->brief
                  ? lo_put_brief(sink, stream->brief, index, entry->puzzle, &answer, error)
                  : lo_put_report(sink, &stream->style, &report, error);
    tally->boards[answer.verdict]++;
    lo_answer_clear(&answer);
    return ok;
}

/* Quick boards are shared out between threads, so each is solved on one. */
static lo_options packed_options(const lo_stream *stream, const lo_prepared *prepared) {
    lo_options options = stream->options;
    if (prepared->is_quick) {
        options.threads = 1;
        options.progress = NULL;
    }
    return options;
}

static void count_verdicts(lo_tally *tally, const lo_result *results, size_t count) {
    enum { BITS = 12, MOST = (1 << BITS) - 1 }; /* five counters in one register */
    for (size_t done = 0; done < count;) {
        uint64_t counters = 0;
        for (size_t end = (size_t)lo_min(count, done + MOST); done < end; done++)
            counters += UINT64_C(1) << BITS * results[done].verdict;
        for (unsigned verdict = 0; verdict <= LO_UNKNOWN; verdict++)
            tally->boards[verdict] += counters >> BITS * verdict & MOST;
    }
}

bool lo_answer_piece(const lo_stream *stream, const lo_prepared *prepared, const lo_piece *piece,
                     lo_sink *sink, lo_tally *tally, lo_error *error) {
    if (stream->brief) {
        uint64_t *presses = stream->brief->body == LO_BRIEF_COUNT ? NULL : piece->presses;
        if (!lo_batch_solve(prepared->batch, piece->boards, piece->count, piece->results, presses,
                            error))
            return false;
        count_verdicts(tally, piece->results, piece->count);
        return lo_put_results(sink, prepared->book, piece->index, piece->results, presses,
                              piece->count, error);
    }
    const lo_puzzle *puzzle = lo_solver_puzzle(prepared->solver);
    size_t words = lo_packed_words(&puzzle->light_shape, puzzle->states);
    lo_options options = packed_options(stream, prepared);
    bool ok = true;
    for (size_t i = 0; ok && i < piece->count; i++) {
        lo_board *board =
            lo_board_unpack(&puzzle->light_shape, puzzle->states, piece->boards + i * words, error);
        ok = board && answer_entry(stream, prepared->solver, &options, piece->index + i,
                                   &(lo_entry){puzzle, board}, sink, tally, error);
        lo_board_free(board);
    }
    return ok;
}

static bool prepare_tables(const lo_stream *stream, lo_prepared *prepared, lo_error *error) {
    if (!stream->brief || prepared->book)
        return true;
    lo_options options = packed_options(stream, prepared);
    return (prepared->batch = lo_batch_new(prepared->solver, stream->goal, &options, error)) &&
           (prepared->book =
                lo_phrasebook_new(stream->brief, lo_solver_puzzle(prepared->solver), error));
}

static bool answer_packed(lo_stream *stream, const lo_kind *kind, uint64_t *packed, uint64_t most,
                          lo_error *error) {
    uint64_t presses[LO_MAX_RECORD_WORDS];
    lo_result result;
    lo_piece piece = {stream->answered++, 1, packed, presses, &result};
    lo_prepared *prepared = prepare(stream, kind, error);
    if (!prepared || !prepare_tables(stream, prepared, error) ||
        !lo_answer_piece(stream, prepared, &piece, stream->sink, &stream->tally, error))
        return false;
    stream->streak = kind == stream->last_kind ? stream->streak + 1 : 0;
    stream->last_kind = kind;
    if (stream->streak < RUN_STREAK || most == 1 || !prepared->is_quick)
        return true;
    stream->streak = 0;
    return lo_answer_run(stream, kind, prepared, most - 1, error);
}

static bool answer_next(lo_stream *stream, lo_error *error) {
    const lo_entry *entry;
    stream->streak = 0;
    if (!lo_read(stream->reader, &entry, error))
        return false;
    if (!entry)
        return true;
    const lo_prepared *prepared = prepare(stream, stream->reader->kind, error);
    bool ok =
        prepared && answer_entry(stream, prepared->solver, &stream->options, stream->answered++,
                                 entry, stream->sink, &stream->tally, error);
    if (!ok && error && !error->line && error->status <= LO_TOO_LARGE)
        error->line = entry->line;
    return ok;
}

bool lo_stream_step(lo_stream *stream, uint64_t most, lo_error *error) {
    lo_reader *reader = stream->reader;
    uint64_t packed[LO_MAX_RECORD_WORDS];
    uint64_t before = stream->answered;
    const lo_kind *kind = lo_read_known(reader, packed);
    if (!(kind ? answer_packed(stream, kind, packed, most, error) : answer_next(stream, error)))
        return false;
    /* Someone may be waiting for this answer: before they send more, or after a long search. */
    bool is_awaited =
        (!reader->scanner.input.read_at && lo_scanner_buffered(&reader->scanner) <= 2) ||
        (reader->kind && !stream->prepared[reader->kind - reader->kinds].is_quick);
    return !is_awaited || stream->answered == before || lo_sink_flush(stream->sink, error);
}

bool lo_stream_finish(lo_stream *stream, bool ok, lo_error *error) {
    for (size_t i = 0; i < stream->reader->kind_count; i++)
        forget(&stream->prepared[i]);
    return lo_sink_flush(stream->sink, ok ? error : NULL) && ok;
}

bool lo_solve_all(lo_reader *reader, lo_writer *writer, const lo_goal *goal,
                  const lo_options *options, lo_tally *tally, lo_error *error) {
    lo_stream stream = {reader,         &writer->sink,
                        writer->style,  lo_brief_of(writer->style.format),
                        goal,           options ? *options : (lo_options){0},
                        writer->written};
    stream.options.stream = true;
    bool ok;
    do {
        writer->written = stream.answered;
        ok = lo_stream_step(&stream, UINT64_MAX, error);
    } while (ok && stream.answered > writer->written);
    if (tally)
        *tally = stream.tally;
    return lo_stream_finish(&stream, ok, error);
}
