#include "audit_json.h"

#include <errno.h>
#include <inttypes.h>
#include <jansson.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

typedef struct pack {
    lo_audit *audit;
    const lo_headings *keys;
    lo_error *error;
    uint64_t levels;
    bool has_pars;

    const lo_input *bytes;
    char buffer[1 << 14];
    size_t used, size;
    uint64_t line;
    int read_error;
} pack;

__attribute__((format(printf, 3, 4))) static bool fail(pack *p, uint64_t line, const char *format,
                                                       ...) {
    va_list arguments;
    va_start(arguments, format);
    *p->error = (lo_error){LO_BAD_INPUT, line};
    vsnprintf(p->error->message, sizeof p->error->message, format, arguments);
    va_end(arguments);
    return false;
}

/* ---- Levels --------------------------------------------------------------------------------- */

static const json_t *member(const json_t *level, const char *asked, const char *const *usual) {
    const json_t *found = json_object_get(level, asked ? asked : *usual);
    while (!found && !asked && *++usual)
        found = json_object_get(level, *usual);
    return json_is_null(found) ? NULL : found;
}

/* A list of strings is a list of rows. */
static char *joined_rows(const json_t *rows) {
    size_t size = 1;
    for (size_t i = 0; i < json_array_size(rows); i++)
        size += json_string_length(json_array_get(rows, i)) + 1;
    char *text = calloc(size, 1), *end = text;
    for (size_t i = 0; text && i < json_array_size(rows); i++) {
        const char *row = json_string_value(json_array_get(rows, i));
        if (!row) {
            free(text);
            return json_dumps(rows, JSON_COMPACT);
        }
        end = stpcpy(stpcpy(end, i ? "\n" : ""), row);
    }
    return text;
}

/* The library reads nested lists and numbers itself, so it does all the checking. */
static bool as_text(pack *p, const json_t *value, char **text) {
    if (!value)
        return true;
    *text = json_is_string(value)  ? strdup(json_string_value(value))
            : json_is_array(value) ? joined_rows(value)
                                   : json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY);
    return *text || fail(p, 0, "out of memory");
}

/* A level inside a list has no line of its own, so messages give its number. */
static bool add_level(pack *p, const json_t *level, uint64_t line) {
    const json_t *board = json_is_object(level)
                              ? member(level, p->keys->board, (const char *[]){"board", NULL})
                              : level;
    const json_t *par = member(level, p->keys->par, (const char *[]){"par", NULL});
    const json_t *name =
        member(level, p->keys->name, (const char *[]){"name", "title", "level", "id", NULL});
    p->levels++;
    p->has_pars |= par != NULL;
    if (!board)
        return fail(p, line, "level %" PRIu64 " has no \"%s\" (see --board-column)", p->levels,
                    p->keys->board ? p->keys->board : "board");
    /* The generator marks a par that is only an upper bound. */
    if (json_is_false(json_object_get(level, "proved")))
        par = NULL;
    char *texts[3] = {0};
    lo_error error;
    bool ok =
        as_text(p, board, &texts[0]) && as_text(p, par, &texts[1]) && as_text(p, name, &texts[2]);
    if (ok && !lo_audit_add_text(p->audit, &(lo_level_text){texts[0], texts[1], texts[2], line},
                                 &error)) {
        *p->error = error;
        ok = !line && error.status == LO_BAD_INPUT &&
             fail(p, 0, "level %" PRIu64 ": %s", p->levels, error.message);
    }
    for (size_t i = 0; i < 3; i++)
        free(texts[i]);
    return ok;
}

static bool add_value(pack *p, const json_t *value, uint64_t line) {
    const json_t *list = json_is_array(value) ? value : json_object_get(value, "levels");
    if (!json_is_array(list))
        return add_level(p, value, line);
    for (size_t i = 0; i < json_array_size(list); i++)
        if (!add_level(p, json_array_get(list, i), 0))
            return false;
    return true;
}

/* ---- Bytes ---------------------------------------------------------------------------------- */

static bool has_byte(pack *p) {
    if (p->used == p->size) {
        ptrdiff_t size = p->bytes->read(p->bytes->context, p->buffer, sizeof p->buffer);
        p->read_error = size < 0 ? errno : p->read_error;
        p->used = 0;
        p->size = size < 0 ? 0 : (size_t)size;
    }
    return p->used < p->size;
}

/* One byte a call, so that Jansson takes nothing of the next value. */
static size_t give_byte(void *into, size_t room, void *context) {
    pack *p = context;
    if (!room || !has_byte(p))
        return 0;
    p->line += p->buffer[p->used] == '\n';
    *(char *)into = p->buffer[p->used++];
    return 1;
}

/* Skips white space and byte-order marks. */
static bool has_value(pack *p) {
    char skipped;
    while (has_byte(p) && p->buffer[p->used] && strchr(" \t\r\n\xEF\xBB\xBF", p->buffer[p->used]))
        give_byte(&skipped, 1, p);
    return p->used < p->size;
}

bool audit_json(lo_audit *audit, const lo_input *bytes, const lo_headings *keys, lo_error *error) {
    pack p = {audit, keys, error, .bytes = bytes, .line = 1};
    bool ok = true;
    while (ok && has_value(&p)) {
        uint64_t line = p.line;
        json_error_t fault;
        json_t *value = json_load_callback(give_byte, &p,
                                           JSON_DISABLE_EOF_CHECK | JSON_REJECT_DUPLICATES, &fault);
        ok = value ? add_value(&p, value, line) : fail(&p, p.line, "bad JSON: %s", fault.text);
        json_decref(value);
    }
    if (p.read_error)
        return fail(&p, 0, "cannot read: %s", strerror(p.read_error));
    return ok && (p.levels || fail(&p, 0, "the pack has no levels")) &&
           (p.has_pars || !keys->par || fail(&p, 0, "no level has a \"%s\"", keys->par));
}
