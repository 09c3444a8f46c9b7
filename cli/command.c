#include "command.h"

#include "output.h"
#include "progress.h"

#include <stdarg.h>
#include <stdio.h>

bool complain(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    progress_clear();
    fputs("lightsout: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    return false;
}

bool complain_about(const char *file, const lo_error *error) {
    if (error->status == LO_WRITE_FAILED)
        return complain("%s: %s", output_failed_name(), error->message);
    if (file && error->line)
        return complain("%s:%llu: %s", file, (unsigned long long)error->line, error->message);
    if (file && error->status != LO_CANCELLED)
        return complain("%s: %s", file, error->message);
    return complain("%s", error->message);
}

lo_options solving_options(const settings *given) {
    return (lo_options){.any = given->any,
                        .has_max_presses = given->max_presses.given,
                        .max_presses = given->max_presses.value,
                        .time_limit = given->time_limit,
                        .threads = (unsigned)given->threads.value,
                        .memory_limit = given->memory.value,
                        .progress = progress_start() ? progress_show : NULL};
}

int status_of(const lo_tally *tally) {
    if (tally->boards[LO_UNSOLVABLE] || tally->boards[LO_OVER_LIMIT])
        return STATUS_NO_SOLUTION;
    return tally->boards[LO_UNPROVED] || tally->boards[LO_UNKNOWN] ? STATUS_UNPROVED : STATUS_DONE;
}
