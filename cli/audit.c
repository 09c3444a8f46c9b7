#include "audit_json.h"
#include "boards.h"
#include "output.h"

static int status_of_report(const lo_audit_report *report) {
    if (report->found[LO_FINDING_UNSOLVABLE] || report->found[LO_FINDING_WRONG_PAR])
        return STATUS_NO_SOLUTION;
    return report->found[LO_FINDING_UNPROVED] ? STATUS_UNPROVED : STATUS_DONE;
}

static int audit_pack(const settings *given, const boards *source, input *in, const output *out) {
    lo_error error;
    lo_options options = solving_options(given);
    lo_headings columns = {given->board_column, given->par_column, given->name_column};
    lo_audit *audit = lo_audit_new(&source->reading, &source->goal, &options, &error);
    bool ok = audit && (input_is_json(in) ? audit_json(audit, &in->bytes, given, &error)
                                          : lo_audit_read(audit, &in->bytes, &columns, &error));
    const lo_audit_report *report = ok ? lo_audit_finish(audit, &error) : NULL;
    int status = STATUS_BAD_INPUT;
    if (report && lo_audit_write(audit, &out->bytes, &out->style, &error))
        status = status_of_report(report);
    else
        complain_about(report ? NULL : in->name, &error);
    lo_audit_free(audit);
    return status;
}

static int run(const settings *given) {
    boards source;
    input in = {0};
    output out = {0};
    int status = STATUS_BAD_INPUT;
    if (boards_describe(&source, given) && input_open(&in, first_operand(given), given->encoding) &&
        output_open(&out, given, "text json"))
        status = audit_pack(given, &source, &in, &out);
    input_close(&in);
    boards_close(&source);
    return output_close(&out, status);
}

const command audit_command = {
    .name = "audit",
    .operands = "[FILE]",
    .summary = "check a pack of levels",
    .details = "Reports unsolvable levels, wrong pars, repeats (mirrored and turned ones too)\n"
               "and the spread of difficulty. A pack is boards with names, JSON, or CSV or TSV\n"
               "with a column \"board\" and optionally \"par\". An unsolvable level or a wrong\n"
               "par gives status 1.\n"
               "\n"
               "Example:\n"
               "  lightsout audit levels.csv --par-column moves\n"
               "  lightsout generate --size 5 --count 1000 --format json | lightsout audit\n",
    .takes = TAKES_PUZZLE | TAKES_TEXT | TAKES_GOAL | TAKES_LIMITS | TAKES_FORMAT | TAKES_OUTPUT |
             TAKES_AUDIT,
    .max_operands = 1,
    .time_limit = 10,
    .run = run,
};
