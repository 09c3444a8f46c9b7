#include "audit_line.h"

#include <string.h>

/* A byte, so that the loops below are vectorised. */
static unsigned char is_digit(char c) {
    return (unsigned char)(c - '0') < 10;
}

/* Where the value after the only mention of "key" starts, past any quote. */
static const char *value_after(const char *line, const char *key) {
    size_t size = strlen(key);
    const char *found = NULL;
    for (const char *at = line; (at = strchr(at, '"')); at++) {
        if (strncmp(at + 1, key, size) != 0 || at[size + 1] != '"')
            continue;
        if (found)
            return NULL;
        found = at + size + 2;
    }
    found = found ? found + strspn(found, " :") : NULL;
    return found && *found == '"' ? found + 1 : found;
}

/* Where the text ends in the line, which may have more spaces; or NULL. */
static const char *end_of_copy(const char *at, const char *text) {
    for (; *text; at++)
        if (*at == *text)
            text++;
        else if (*at != ' ')
            return NULL;
    return is_digit(*at) || *at == 'e' || *at == 'E' ? NULL : at;
}

/* Digits in a key or an escape could change what the line means. */
static bool has_plain_keys(const char *line) {
    for (const char *open = strchr(line, '"'), *close; open; open = strchr(close + 1, '"')) {
        close = strchr(open + 1, '"');
        if (!close || (close[1 + strspn(close + 1, " \t")] == ':' &&
                       open + strcspn(open, "0123456789") < close))
            return false;
    }
    return !strchr(line, '\\');
}

void pattern_learn(line_pattern *pattern, const char *line, size_t size, const char *const *keys,
                   char *const *texts) {
    pattern->size = 0;
    if (size > MAX_LEVEL_LINE)
        return;
    memcpy(pattern->text, line, size);
    pattern->text[size] = '\0';
    if (!has_plain_keys(pattern->text))
        return;
    for (size_t i = 0; i < LEVEL_TEXTS; i++) {
        const char *start = texts[i] ? value_after(pattern->text, keys[i]) : pattern->text;
        const char *end = texts[i] && start ? end_of_copy(start, texts[i]) : start;
        if (!end)
            return;
        pattern->places[i].start = (size_t)(start - pattern->text);
        pattern->places[i].end = (size_t)(end - pattern->text);
    }
    pattern->size = size;
}

/* Lines agree where both have a digit, or the same byte. But outside quotes, a 0 that leads other
 * digits is not JSON. */
static bool agrees(const char *known, const char *line, size_t size) {
    unsigned char differs = 0, has_leading_zero = 0;
    for (size_t i = 0; i < size; i++)
        differs |= (line[i] != known[i]) & !(is_digit(line[i]) & is_digit(known[i]));
    if (differs)
        return false;
    for (size_t i = 1; i + 1 < size; i++)
        has_leading_zero |= (line[i] == '0') & !is_digit(line[i - 1]) & is_digit(line[i + 1]);
    bool same = true;
    bool quoted = false;
    for (size_t i = 1; same && has_leading_zero && i + 1 < size; i++) {
        quoted ^= line[i] == '"';
        same = quoted || line[i] != '0' || is_digit(line[i - 1]) || !is_digit(line[i + 1]);
    }
    return same;
}

size_t pattern_match(line_pattern *pattern, const char *bytes, size_t size, const char **texts) {
    if (!pattern->size || pattern->size > size || !agrees(pattern->text, bytes, pattern->size))
        return 0;
    for (size_t i = 0; i < LEVEL_TEXTS; i++) {
        size_t length = pattern->places[i].end - pattern->places[i].start;
        memcpy(pattern->values[i], bytes + pattern->places[i].start, length);
        pattern->values[i][length] = '\0';
        texts[i] = length ? pattern->values[i] : NULL;
    }
    return pattern->size;
}
