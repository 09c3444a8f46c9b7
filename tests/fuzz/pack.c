/* Level packs of every kind. The first byte chooses the options. */
#include "../../cli/audit_json.h"
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!size)
        return 0;
    lo_reading reading = {.rules.states = data[0] & 1 ? 3 : 2};
    lo_headings headings = {data[0] & 2 ? "b" : NULL, data[0] & 4 ? "p" : NULL};
    lo_style style = {data[0] & 8 ? LO_FORMAT_JSON : LO_FORMAT_TEXT};
    lo_options options = {.time_limit = 0.001, .threads = 1, .memory_limit = 1 << 24};
    lo_input input = {&(lo_span){(const char *)data + 1, (const char *)data + size}, read_span};
    lo_error error;
    lo_audit *audit = lo_audit_new(&reading, NULL, &options, &error);
    settings given = {.board_column = headings.board, .par_column = headings.par};
    if (audit && (data[0] & 16 ? audit_json(audit, &input, &given, &error)
                               : lo_audit_read(audit, &input, &headings, &error)))
        lo_audit_write(audit, &NOWHERE, &style, &error);
    lo_audit_free(audit);
    return 0;
}
