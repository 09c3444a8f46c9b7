/* The command's unpacking of a JSON puzzle, and sizes as options give them. */
#include "../../cli/json_puzzle.h"
#include "fuzz/fuzz.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    lo_span text = {(const char *)data, (const char *)data + size};
    json_puzzle puzzle;
    if (json_puzzle_read(&puzzle, &(input){"input", {&text, read_span}}, 0)) {
        lo_answer answer = {0};
        lo_solve_by(LO_METHOD_AUTO, puzzle.entry.puzzle, puzzle.entry.board, &puzzle.goal,
                    &(lo_options){.any = true, .threads = 1}, &answer, NULL, NULL);
        lo_answer_clear(&answer);
    }
    json_puzzle_clear(&puzzle);

    char *string = strndup((const char *)data, size);
    if (string)
        lo_shape_parse(string, &(lo_shape){0}, &(lo_error){0});
    free(string);
    return 0;
}
