/* Level packs: tables, their pars and names, and boards with titles. */
#include "lightsout.h"

#include <string.h>

typedef struct bytes {
    const uint8_t *at;
    size_t left;
} bytes;

static ptrdiff_t give(void *context, void *buffer, size_t size) {
    bytes *rest = context;
    size = size < rest->left ? size : rest->left;
    memcpy(buffer, rest->at, size);
    rest->at += size;
    rest->left -= size;
    return (ptrdiff_t)size;
}

static bool discard(void *context, const void *written, size_t size) {
    (void)context, (void)written, (void)size;
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!size)
        return 0;
    lo_reading reading = {.rules.states = data[0] & 1 ? 3 : 2};
    lo_headings columns = {data[0] & 2 ? "b" : NULL, data[0] & 4 ? "p" : NULL};
    lo_style style = {data[0] & 8 ? LO_FORMAT_JSON : LO_FORMAT_TEXT};
    lo_options options = {.time_limit = 0.001, .threads = 1, .memory_limit = 1 << 24};
    lo_error error;
    lo_audit *audit = lo_audit_new(&reading, NULL, &options, &error);
    lo_input input = {&(bytes){data + 1, size - 1}, give};
    if (audit && lo_audit_read(audit, &input, &columns, &error))
        lo_audit_write(audit, &(lo_output){.write = discard}, &style, &error);
    lo_audit_free(audit);
    return 0;
}
