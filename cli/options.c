#include "options.h"

#include <errno.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct option_row option_row;
typedef bool parser(const option_row *row, const char *text, void *field);

struct option_row {
    const char *name;
    const char *value; /* its name in the help; NULL for a flag, and in brackets where optional */
    unsigned groups;
    parser *parse;
    size_t field;
    const char *help;
    uint64_t least, most; /* for a number; 0 and 0 for any */
    bool lists_values;    /* its help is nothing but those */
};

bool parse_number(const char *text, uint64_t *value) {
    char *end;
    errno = 0;
    *value = strtoull(text, &end, 10);
    return *text >= '0' && *text <= '9' && !*end && !errno;
}

static bool as_flag(const option_row *row, const char *text, void *field) {
    (void)row, (void)text;
    *(bool *)field = true;
    return true;
}

static bool as_text(const option_row *row, const char *text, void *field) {
    *(const char **)field = text;
    return *text || complain("--%s needs a value", row->name);
}

static bool as_number(const option_row *row, const char *text, void *field) {
    number *to = field;
    to->given = true;
    if (!parse_number(text, &to->value))
        return complain("--%s takes a whole number, not '%s'", row->name, text);
    return !row->most || (to->value >= row->least && to->value <= row->most) ||
           complain("--%s runs from %llu to %llu, not %s", row->name,
                    (unsigned long long)row->least, (unsigned long long)row->most, text);
}

static bool as_size(const option_row *row, const char *text, void *field) {
    lo_error error;
    return lo_shape_parse(text, field, &error) || complain("--%s: %s", row->name, error.message);
}

static bool as_wrap(const option_row *row, const char *text, void *field) {
    lo_wrap *wrap = field, named = LO_WRAP_ALL;
    if (text && strcasecmp(text, "rows") == 0)
        named = LO_WRAP_ROWS;
    else if (text && strcasecmp(text, "columns") == 0)
        named = LO_WRAP_COLUMNS;
    else if (text)
        return complain("--%s takes =rows, =columns or nothing, not '%s'", row->name, text);
    *wrap = *wrap && *wrap != named ? LO_WRAP_ALL : named;
    return true;
}

static bool as_seconds(const option_row *row, const char *text, void *field) {
    double *seconds = field;
    char *end;
    *seconds = strtod(text, &end);
    if (strcasecmp(text, "none") == 0)
        *seconds = 0;
    else if (end == text || *end || !(*seconds >= 0))
        return complain("--%s takes seconds or 'none', not '%s'", row->name, text);
    else if (*seconds == 0)
        *seconds = 1e-9; /* to the library, 0 is no limit */
    return true;
}

static bool as_bytes(const option_row *row, const char *text, void *field) {
    char *end;
    double amount = strtod(text, &end);
    const char *units = "KMGT", *unit = *end ? strchr(units, *end & ~0x20) : units + 1;
    bool is_clean = unit && *unit && (!*end || !end[1] || strcasecmp(end + 1, "B") == 0);
    double bytes = is_clean ? amount * (double)(UINT64_C(1024) << 10 * (unit - units)) : 0;
    if (!(bytes >= 1 << 20 && bytes < 1e18))
        return complain("--%s takes a size from 1M up, such as 512M or 4G, not '%s'", row->name,
                        text);
    *(number *)field = (number){true, (uint64_t)bytes};
    return true;
}

static bool as_shard(const option_row *row, const char *text, void *field) {
    enum { MAX_SHARDS = 1000000 };
    char *slash;
    uint64_t index = strtoull(text, &slash, 10), count = 0;
    if (*slash != '/' || !parse_number(slash + 1, &count) || !index || index > count ||
        count > MAX_SHARDS)
        return complain("--%s takes I/N with I from 1 to N, such as 2/8, not '%s'", row->name,
                        text);
    *(shard *)field = (shard){(unsigned)index, (unsigned)count};
    return true;
}

#define AT(member) offsetof(settings, member)

static const option_row OPTIONS[] = {
    {"size", "RxC", TAKES_PUZZLE, as_size, AT(size),
     "rows and columns; or layers, rows and columns"},
    {"states", "K", TAKES_PUZZLE, as_number, AT(states), "a press adds 1 modulo K (default 2)", 2,
     LO_MAX_STATES},
    {"wrap", "[=rows|columns]", TAKES_PUZZLE | TAKES_SEQUENCE, as_wrap, AT(wrap),
     "a torus, or a cylinder"},
    {"pattern", "NAME|FILE", TAKES_PUZZLE, as_text, AT(pattern),
     "plus, neighbours, x, square, knight, lines, hex, cube", .lists_values = true},
    {"preset", "NAME", TAKES_PUZZLE, as_text, AT(preset),
     "classic, mini, 2000, deluxe, cube, merlin, xl25, alien", .lists_values = true},
    {"puzzle", "FILE", TAKES_PUZZLE, as_text, AT(puzzle),
     "take the wiring of a JSON puzzle, game ID or board"},
    {"graph", "FILE", TAKES_PUZZLE, as_text, AT(graph), "take the wiring from a list of edges"},
    {"fill", "on|off|N", TAKES_FILL, as_text, AT(fill), "a board with every light in that state"},
    {"goal", "GOAL", TAKES_GOAL, as_text, AT(goal),
     "off (default), on, uniform, a state, or a file"},
    {"lit", "CHARS", TAKES_TEXT, as_text, AT(lit), "the symbols that mean lit"},
    {"encoding", "NAME", TAKES_TEXT, as_text, AT(encoding),
     "of the input, such as UTF-16 or GBK (default UTF-8)"},
    {"method", "NAME", TAKES_METHOD, as_text, AT(method),
     "auto, brute, cells, rows, rolling, columns, pruned, gauss, meet", .lists_values = true},
    {"first-row", "DIGITS", TAKES_FIRST_ROW, as_text, AT(first_row), "chase only this first row"},
    {"random", "N", TAKES_COMPARE, as_number, AT(random), "compare on N random boards"},
    {"generate", "SEED", TAKES_JUDGE, as_number, AT(generate), "write a test input for the judge"},
    {"par", "N", TAKES_PAR, as_number, AT(par), "boards whose fewest presses are exactly N"},
    {"count", "N", TAKES_GENERATE, as_number, AT(count), "this many different boards"},
    {"distinct", "boards|symmetry", TAKES_GENERATE, as_text, AT(distinct),
     "whether mirror images count as different"},
    {"symmetric", "KIND", TAKES_GENERATE, as_text, AT(symmetric),
     "mirror, flip, diagonal, half-turn, quarter-turn, all", .lists_values = true},
    {"seed", "N", TAKES_SEED, as_number, AT(seed), "the same seed gives the same boards"},
    {"board-column", "HEADING", TAKES_AUDIT, as_text, AT(board_column),
     "the column that holds the boards"},
    {"par-column", "HEADING", TAKES_AUDIT, as_text, AT(par_column),
     "the column that holds the pars"},
    {"name-column", "HEADING", TAKES_AUDIT, as_text, AT(name_column),
     "the column that holds the names"},
    {"save", "FOLDER", TAKES_SEQUENCE, as_text, AT(save), "keep each press pattern there, as PBM"},
    {"any", NULL, TAKES_SEARCH, as_flag, AT(any), "take any solution, and skip the search"},
    {"max-presses", "N", TAKES_SEARCH, as_number, AT(max_presses),
     "look only for answers this short"},
    {"time-limit", "SECONDS|none", TAKES_LIMITS, as_seconds, AT(time_limit),
     "for the search on one board"},
    {"threads", "N", TAKES_LIMITS | TAKES_JUDGE, as_number, AT(threads),
     "default: every core at hand", 1, 4096},
    {"memory", "SIZE", TAKES_LIMITS | TAKES_JUDGE, as_bytes, AT(memory),
     "for a search or an elimination (default 1G)"},
    {"checkpoint", "FILE", TAKES_CHECKPOINT, as_text, AT(checkpoint),
     "save the search there, and resume from it"},
    {"shard", "I/N", TAKES_SHARD, as_shard, AT(shard), "do only part I of N"},
    {"format", "NAME", TAKES_FORMAT, as_text, AT(format),
     "text, grid, count, list, first-row, json, pbm, png, svg", .lists_values = true},
    {"color", "WHEN", TAKES_FORMAT, as_text, AT(color), "auto (default), always or never"},
    /* Last, where -o finds it. */
    {"output", "FILE", TAKES_OUTPUT, as_text, AT(output), "write this file, whole or not at all"},
};

enum { OPTION_COUNT = sizeof OPTIONS / sizeof OPTIONS[0], FIRST_CODE = 256 };

void options_print(const command *chosen, FILE *to) {
    for (const option_row *row = OPTIONS; row < OPTIONS + OPTION_COUNT; row++) {
        char usage[64];
        const char *value = row->value ? row->value : "";
        snprintf(usage, sizeof usage, "%s--%s%s%s", row->groups == TAKES_OUTPUT ? "-o, " : "",
                 row->name, *value == '[' ? "" : " ", value);
        if (row->groups & chosen->takes)
            fprintf(to, "  %-26s %s\n", usage, row->help);
    }
}

static void print_words(const char *list) {
    for (size_t length; *(list += strspn(list, ", ")); list += length) {
        length = strcspn(list, ", ");
        printf("%.*s\n", (int)length, list);
    }
}

void options_complete(const command *chosen, const char *previous, const char *current) {
    for (const option_row *row = OPTIONS; row < OPTIONS + OPTION_COUNT; row++) {
        if (!(row->groups & chosen->takes))
            continue;
        if (*current == '-')
            printf("--%s\n", row->name);
        else if (strncmp(previous, "--", 2) == 0 && strcmp(previous + 2, row->name) == 0)
            print_words(row->lists_values ? row->help : "");
    }
}

static void describe_to_getopt(struct option *list) {
    for (int i = 0; i < OPTION_COUNT; i++) {
        const char *value = OPTIONS[i].value;
        list[i] = (struct option){OPTIONS[i].name,
                                  !value          ? no_argument
                                  : *value == '[' ? optional_argument
                                                  : required_argument,
                                  NULL, FIRST_CODE + i};
    }
    list[OPTION_COUNT] = (struct option){"help", no_argument, NULL, 'h'};
    list[OPTION_COUNT + 1] = (struct option){0};
}

static bool take_option(const command *chosen, int code, const char *word, settings *given) {
    if (code == ':')
        return complain("%s needs a value", word);
    if (code == '?' && optopt && optopt < FIRST_CODE)
        return complain("there is no option -%c; see 'lightsout %s --help'", optopt, chosen->name);
    if (code == '?')
        return complain(optopt ? "%s takes no value; see 'lightsout %s --help'"
                               : "there is no option %s; see 'lightsout %s --help'",
                        word, chosen->name);
    const option_row *row = &OPTIONS[code == 'o' ? OPTION_COUNT - 1 : code - FIRST_CODE];
    if (!(row->groups & chosen->takes))
        return complain("%s does not take --%s; see 'lightsout %s --help'", chosen->name, row->name,
                        chosen->name);
    return row->parse(row, optarg, (char *)given + row->field);
}

bool options_parse(const command *chosen, int count, char **arguments, settings *given,
                   bool *wants_help) {
    struct option list[OPTION_COUNT + 2];
    describe_to_getopt(list);
    *given = (settings){.time_limit = chosen->time_limit};
    for (int code; (code = getopt_long(count, arguments, ":ho:", list, NULL)) != -1;) {
        if ((*wants_help = code == 'h'))
            return true;
        if (!take_option(chosen, code, arguments[optind - 1], given))
            return false;
    }
    given->operands = arguments + optind;
    given->operand_count = count - optind;
    for (int i = 0; given->wrap && i < given->operand_count; i++)
        if (strcmp(given->operands[i], "rows") == 0 || strcmp(given->operands[i], "columns") == 0)
            return complain("for a cylinder, write --wrap=%s", given->operands[i]);
    return (given->operand_count >= chosen->min_operands &&
            given->operand_count <= chosen->max_operands) ||
           complain("usage: lightsout %s [OPTIONS] %s", chosen->name, chosen->operands);
}
