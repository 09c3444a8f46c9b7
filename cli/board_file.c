#include "board_file.h"

#include <stdlib.h>
#include <string.h>

bool board_file_open(board_file *file, const char *path, const lo_reading *reading,
                     const settings *given) {
    lo_error error;
    *file = (board_file){0};
    if (!input_open(&file->in, path, given->encoding))
        return false;
    if (!input_is_json(&file->in))
        return (file->reader = lo_reader_new(&file->in.bytes, reading, &error)) ||
               complain_about(NULL, &error);
    const lo_rules *rules = &reading->rules;
    if (reading->puzzle || rules->wrap || given->pattern)
        return complain(
            "%s: a JSON puzzle has its own wiring, so it takes no wrap, pattern, preset or graph",
            file->in.name);
    return json_puzzle_read(&file->json, &file->in, (unsigned)given->states.value) &&
           (!rules->shape.dimensions ||
            lo_shape_equal(&rules->shape, lo_puzzle_lights(file->json.entry.puzzle)) ||
            complain("%s: --size is not that of the JSON puzzle", file->in.name));
}

bool board_file_next(board_file *file, const lo_entry **entry) {
    lo_error error;
    if (file->reader)
        return lo_read(file->reader, entry, &error) || complain_about(file->in.name, &error);
    *entry = file->has_ended ? NULL : &file->json.entry;
    file->has_ended = true;
    return true;
}

bool board_file_only(board_file *file, const lo_entry **entry) {
    const lo_entry *first, *second;
    if (!board_file_next(file, &first))
        return false;
    if (!first)
        return complain("%s: there is no board in the input", file->in.name);
    file->only = *first;
    lo_puzzle_share(first->puzzle);
    lo_board_share(first->board);
    if (first->title && !(file->only.title = file->only_title = strdup(first->title)))
        return complain("out of memory");
    *entry = &file->only;
    return board_file_next(file, &second) &&
           (!second || complain("%s:%llu: a second board starts here, where only one is wanted",
                                file->in.name, (unsigned long long)second->line));
}

void board_file_close(board_file *file) {
    lo_puzzle_free((lo_puzzle *)file->only.puzzle);
    lo_board_free((lo_board *)file->only.board);
    free(file->only_title);
    lo_reader_free(file->reader);
    json_puzzle_clear(&file->json);
    input_close(&file->in);
}
