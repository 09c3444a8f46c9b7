/* The commands that write text: the same as the program prints. */
#include "bridge.h"

static const lo_style JSON = {LO_FORMAT_JSON};

static const char *const FORMAT_NAMES[] = {
    [LO_FORMAT_TEXT] = "text", [LO_FORMAT_GRID] = "grid",           [LO_FORMAT_COUNT] = "count",
    [LO_FORMAT_LIST] = "list", [LO_FORMAT_FIRST_ROW] = "first-row", [LO_FORMAT_JSON] = "json"};

EXPORT(bool, solve, void) {
    const lo_solver *solver = request_solver();
    lo_writer *writer = solver ? lo_writer_new(&REQUEST_OUTPUT, &JSON, &request.error) : NULL;
    lo_answer answer = {0};
    bool done = writer &&
                lo_solve(solver, request.entry.board, &request.goal, &request.options, &answer,
                         &request.error) &&
                lo_write_answer(writer, &request.entry, &request.goal, &request.options, &answer,
                                &request.error) &&
                lo_writer_flush(writer, &request.error);
    lo_answer_clear(&answer);
    lo_writer_free(writer);
    return done;
}

EXPORT(bool, solve_all, const char *format_name) {
    int format = request_choice("format", format_name, FORMAT_NAMES, LO_FORMAT_JSON + 1);
    if (format < 0)
        return false;
    lo_writer *writer = lo_writer_new(&REQUEST_OUTPUT, &(lo_style){format}, &request.error);
    lo_tally tally = {0};
    bool done = writer && lo_solve_all(request.reader, writer, &request.goal, &request.options,
                                       &tally, &request.error);
    lo_writer_free(writer);
    return done;
}

/* A negative par asks for any solvable boards. */
EXPORT(bool, generate, uint64_t seed, uint32_t count, double par, bool up_to_symmetry,
       const char *symmetry_name) {
    const char *names[LO_SYMMETRY_COUNT];
    for (int index = 0; index < LO_SYMMETRY_COUNT; index++)
        names[index] = lo_symmetry_name((lo_symmetry)index);
    int symmetry = request_choice("symmetry", symmetry_name, names, LO_SYMMETRY_COUNT);
    const lo_solver *solver = symmetry >= 0 ? request_solver() : NULL;
    if (!solver)
        return false;
    lo_recipe recipe = {.seed = seed,
                        .count = count,
                        .has_par = par >= 0,
                        .par = par >= 0 ? (uint64_t)par : 0,
                        .up_to_symmetry = up_to_symmetry,
                        .symmetric = (lo_symmetry)symmetry};
    lo_levels *levels =
        lo_generate(solver, &request.goal, &recipe, &request.options, &request.error);
    bool done =
        levels && lo_levels_write(levels, &REQUEST_OUTPUT, &JSON, &request.options, &request.error);
    lo_levels_free(levels);
    return done;
}

EXPORT(bool, analyze, void) {
    const lo_solver *solver = request_solver();
    return solver && lo_write_analysis(solver, &request.goal, &REQUEST_OUTPUT, &JSON,
                                       &request.options, &request.error);
}

EXPORT(bool, explain, const char *method, const char *first_row) {
    lo_lesson lesson = {.first_row = first_row, .style = JSON};
    return (!method || lo_method_named(method, &lesson.method, &request.error)) &&
           lo_explain(&request.entry, &request.goal, &lesson, &request.options, &REQUEST_OUTPUT,
                      NULL, &request.error);
}

EXPORT(bool, compare, void) {
    return lo_compare(&request.entry, &request.goal, &(lo_comparing){.style = JSON},
                      &request.options, &REQUEST_OUTPUT, NULL, &request.error);
}
