/* Boards in every form, through to their answers. The first byte picks the options. */
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const lo_reading READINGS[] = {
        {{.states = 2}},  {{.states = 3}},
        {{.states = 12}}, {.lit = "O1"},
        {{{2, {2, 3}}}},  {{{3, {2, 2, 2}}}},
        {{{1, {4}}}},     {{.wrap = LO_WRAP_ALL, LO_PATTERN_HEX}}};
    if (!size)
        return 0;
    lo_reader *reader =
        lo_reader_from_text((const char *)data + 1, size - 1, &READINGS[data[0] % 8], NULL);
    lo_writer *writer = lo_writer_new(&NOWHERE, &(lo_style){(lo_format)(data[0] / 8 % 9)}, NULL);
    if (reader && writer)
        lo_solve_all(reader, writer, NULL, &(lo_options){.any = true, .threads = 1}, NULL,
                     &(lo_error){0});
    lo_writer_free(writer);
    lo_reader_free(reader);
    return 0;
}
