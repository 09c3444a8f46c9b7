#include "format/prose.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

lo_phrase lo_phrase_of(const char *format, ...) {
    lo_phrase phrase;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(phrase.text, sizeof phrase.text, format, arguments);
    va_end(arguments);
    return phrase;
}

lo_phrase lo_grouped(uint64_t number) {
    if (number < 1000)
        return lo_phrase_of("%u", (unsigned)number);
    return lo_phrase_of("%s,%03u", lo_grouped(number / 1000).text, (unsigned)(number % 1000));
}

lo_phrase lo_counted(uint64_t count, const char *one, const char *many) {
    return lo_phrase_of("%s %s", lo_grouped(count).text, count == 1 ? one : many);
}

void lo_put_wrapped(lo_sink *sink, const char *text, size_t indent) {
    for (size_t column = indent; *text; text += strspn(text, " ")) {
        size_t word = strcspn(text, " ");
        if (column > indent && column + 1 + word > LO_PROSE_WIDTH) {
            lo_put_char(sink, '\n');
            lo_put_repeated(sink, " ", column = indent);
        } else if (column > indent) {
            lo_put_char(sink, ' ');
            column++;
        }
        lo_put_bytes(sink, text, word);
        column += word;
        text += word;
    }
    lo_put_char(sink, '\n');
}

void lo_put_json_text(lo_sink *sink, const char *before, const char *text) {
    lo_put(sink, before);
    if (text)
        lo_put_json_string(sink, text);
    else
        lo_put(sink, "null");
}
