#include "audit_json.h"

#include "audit_line.h"

#include <errno.h>
#include <inttypes.h>
#include <jansson.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { BOARD, PAR, NAME };
enum { PATTERNS = 8 }; /* since pars and names vary in length */

typedef struct pack {
    lo_audit *audit;
    const settings *given;
    lo_error *error;
    uint64_t levels;
    bool has_pars;

    const lo_input *bytes;
    char buffer[1 << 16];
    size_t used, size;
    size_t value_start; /* in the buffer; SIZE_MAX once that has been refilled */
    uint64_t line;
    int read_error;

    line_pattern patterns[PATTERNS];
    size_t learned;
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

static const char *key_like(const json_t *level, const char *wanted) {
    for (void *at = json_object_iter((json_t *)level); at;
         at = json_object_iter_next((json_t *)level, at))
        if (!strcasecmp(json_object_iter_key(at), wanted))
            return json_is_null(json_object_iter_value(at)) ? NULL : json_object_iter_key(at);
    return NULL;
}

/* The key that is asked for, or else the first of the usual ones that the level has. */
static const char *find_key(const json_t *level, const char *asked, const char *const *usual) {
    const char *found = key_like(level, asked ? asked : *usual);
    while (!found && !asked && *++usual)
        found = key_like(level, *usual);
    return found;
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
static char *as_text(const json_t *value) {
    return json_is_string(value)  ? strdup(json_string_value(value))
           : json_is_array(value) ? joined_rows(value)
                                  : json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY);
}

/* Whether a rule in the pack is the one that the options give. */
static bool follows_options(const settings *given, const char *rule, const json_t *value) {
    const char *text = json_string_value(value);
    if (!strcmp(rule, "states"))
        return json_number_value(value) ==
                   (double)(given->states.given ? given->states.value : 2) ||
               (!given->states.given && given->preset);
    if (!strcmp(rule, "wrap"))
        return (json_is_false(value) || (text && !strcmp(text, "none"))) == !given->wrap ||
               given->preset;
    bool is_goal = !strcmp(rule, "goal"), is_preset = !strcmp(rule, "preset");
    const char *option = is_goal ? given->goal : is_preset ? given->preset : given->pattern;
    const char *usual = is_goal ? "off" : is_preset ? "classic" : "plus";
    return text ? !strcmp(text, option ? option : usual) : option != NULL;
}

/* Rules come from the options, so a pack that states others must not pass under these. */
static bool check_rules(pack *p, const json_t *object, uint64_t line, bool *has_rules) {
    static const char *const RULES[] = {"states", "wrap", "goal", "pattern", "preset"};
    const settings *given = p->given;
    for (size_t i = 0; i < sizeof RULES / sizeof *RULES; i++) {
        const char *key = key_like(object, RULES[i]);
        if (!key || (given->board_column && !strcasecmp(key, given->board_column)) ||
            (given->par_column && !strcasecmp(key, given->par_column)))
            continue;
        *has_rules = true;
        if (!follows_options(given, RULES[i], json_object_get(object, key)))
            return fail(p, line,
                        "the pack has its own \"%s\"; give the same with --%s, or remove it", key,
                        RULES[i]);
    }
    return true;
}

/* A level inside a list has no line of its own, so messages give its number. */
static bool add_texts(pack *p, const char *const *texts, uint64_t line) {
    lo_error error;
    p->levels++;
    if (!texts[BOARD])
        return fail(p, line, "level %" PRIu64 " has no \"%s\" (see --board-column)", p->levels,
                    p->given->board_column ? p->given->board_column : "board");
    if (lo_audit_add_text(p->audit, &(lo_level_text){texts[BOARD], texts[PAR], texts[NAME], line},
                          &error))
        return true;
    *p->error = error;
    return !line && !error.line && error.status == LO_BAD_INPUT &&
           fail(p, 0, "level %" PRIu64 ": %s", p->levels, error.message);
}

static bool add_level(pack *p, const json_t *level, uint64_t line) {
    const char *keys[LEVEL_TEXTS] = {
        find_key(level, p->given->board_column, (const char *[]){"board", NULL}),
        find_key(level, p->given->par_column, (const char *[]){"par", NULL}),
        find_key(level, p->given->name_column,
                 (const char *[]){"name", "title", "level", "id", NULL})};
    p->has_pars |= keys[PAR] != NULL;
    /* The generator marks a par that is only an upper bound. */
    if (json_is_false(json_object_get(level, "proved")))
        keys[PAR] = NULL;
    char *texts[LEVEL_TEXTS] = {0};
    bool has_rules = false, ok = check_rules(p, level, line, &has_rules);
    for (size_t i = 0; i < LEVEL_TEXTS; i++) {
        const json_t *value = keys[i] ? json_object_get(level, keys[i]) : NULL;
        value = i == BOARD && !json_is_object(level) ? level : value;
        texts[i] = value ? as_text(value) : NULL;
        ok = ok && (texts[i] || !value || fail(p, 0, "out of memory"));
    }
    ok = ok && add_texts(p, (const char *const *)texts, line);
    if (ok && !has_rules && line == p->line && p->value_start != SIZE_MAX)
        pattern_learn(&p->patterns[p->learned++ % PATTERNS], p->buffer + p->value_start,
                      p->used - p->value_start, keys, texts);
    for (size_t i = 0; i < LEVEL_TEXTS; i++)
        free(texts[i]);
    return ok;
}

static bool add_value(pack *p, const json_t *value, uint64_t line) {
    const json_t *list = json_is_array(value) ? value : json_object_get(value, "levels");
    if (!json_is_array(list))
        return add_level(p, value, line);
    if (!check_rules(p, value, line, &(bool){false}))
        return false;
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
        p->value_start = SIZE_MAX;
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

static bool add_next(pack *p) {
    uint64_t line = p->line;
    for (size_t i = 0; i < PATTERNS; i++) {
        const char *texts[LEVEL_TEXTS];
        size_t size = pattern_match(&p->patterns[i], p->buffer + p->used, p->size - p->used, texts);
        p->used += size;
        if (size)
            return add_texts(p, texts, line);
    }
    json_error_t fault;
    p->value_start = p->used;
    json_t *value =
        json_load_callback(give_byte, p, JSON_DISABLE_EOF_CHECK | JSON_REJECT_DUPLICATES, &fault);
    bool ok = value ? add_value(p, value, line) : fail(p, p->line, "bad JSON: %s", fault.text);
    json_decref(value);
    return ok;
}

bool audit_json(lo_audit *audit, const lo_input *bytes, const settings *given, lo_error *error) {
    pack p = {audit, given, error, .bytes = bytes, .line = 1};
    bool ok = true;
    while (ok && has_value(&p))
        ok = add_next(&p);
    if (p.read_error)
        return fail(&p, 0, "cannot read: %s", strerror(p.read_error));
    return ok && (p.levels || fail(&p, 0, "the pack has no levels")) &&
           (p.has_pars || !given->par_column ||
            fail(&p, 0, "no level has a \"%s\"", given->par_column));
}
