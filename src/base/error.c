#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

void lo_error_set(lo_error *error, lo_status status, uint64_t line, const char *format, ...) {
    if (!error)
        return;
    error->status = status;
    error->line = line;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}
