/* Why a request failed. */
#include "bridge.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool request_fail(lo_status status, const char *format, ...) {
    request.error = (lo_error){.status = status};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(request.error.message, sizeof request.error.message, format, arguments);
    va_end(arguments);
    return false;
}

int request_choice(const char *what, const char *name, const char *const *names, int count) {
    for (int index = 0; index < count; index++)
        if (strcmp(name, names[index]) == 0)
            return index;
    request_fail(LO_BAD_INPUT, "the %s is none of", what);
    char *message = request.error.message;
    for (int index = 0; index < count; index++) {
        size_t used = strlen(message);
        snprintf(message + used, sizeof request.error.message - used, "%s %s", index ? "," : "",
                 names[index]);
    }
    return -1;
}

EXPORT(const char *, error_message, void) {
    return request.error.message;
}

EXPORT(double, error_line, void) {
    return (double)request.error.line;
}

EXPORT(const char *, error_code, void) {
    switch (request.error.status) {
    case LO_UNSUPPORTED:
        return "unsupported";
    case LO_TOO_LARGE:
        return "too-large";
    case LO_NO_MEMORY:
        return "no-memory";
    case LO_CANCELLED:
        return "cancelled";
    default:
        return "bad-input";
    }
}
