#include "base/utf8.h"

/* The first character that needs each number of continuation bytes. */
static const uint32_t LEAST[] = {0, 0x80, 0x800, 0x10000};

uint32_t lo_utf8_next(const char **at, const char *end) {
    uint32_t character = (uint8_t) * (*at)++;
    if (character < 0x80)
        return character;
    if (character < 0xc0 || character >= 0xf8)
        return LO_NOT_UTF8;
    unsigned more = 1u + (character >= 0xe0) + (character >= 0xf0);
    character &= 0x3fu >> more;
    for (unsigned i = 0; i < more; i++, ++*at) {
        if (*at == end || ((uint8_t) * *at & 0xc0) != 0x80)
            return LO_NOT_UTF8;
        character = character << 6 | ((uint8_t) * *at & 0x3f);
    }
    int is_surrogate = character >= 0xd800 && character <= 0xdfff;
    return character < LEAST[more] || character > LO_NOT_UTF8 || is_surrogate ? LO_NOT_UTF8
                                                                              : character;
}

lo_utf8 lo_utf8_encode(uint32_t character) {
    static const uint8_t LEAD[] = {0, 0xc0, 0xe0, 0xf0};
    lo_utf8 bytes = {""};
    unsigned more = 3;
    while (character < LEAST[more])
        more--;
    for (unsigned i = more; i; i--, character >>= 6)
        bytes.text[i] = (char)(0x80 | (character & 0x3f));
    bytes.text[0] = (char)(LEAD[more] | character);
    return bytes;
}

size_t lo_utf8_length(const char *text) {
    size_t length = 0;
    for (; *text; text++)
        length += ((uint8_t)*text & 0xc0) != 0x80;
    return length;
}
