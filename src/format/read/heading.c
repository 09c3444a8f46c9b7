/* What stands above a board. The danger here is a row that is taken for something else, which would
 * give a confident answer to another board; so whatever is in doubt is an error. */
#include "base/bits.h"
#include "base/error.h"
#include "format/read/reader.h"
#include "puzzle/shape.h"

#include <string.h>

enum { MAX_HEADING_LINES = 100 };

static const char *skip_digits(const char *at, const char *end) {
    while (at < end && *at >= '0' && *at <= '9')
        at++;
    return at;
}

/* "#12", "# 12", "12.", "12)" or "12:". */
static bool is_label(lo_span line) {
    line = lo_trimmed(line);
    if (lo_span_size(line) < 2 || lo_span_size(line) > 10)
        return false;
    if (*line.at == '#')
        return skip_digits(line.at + 1 + (line.at[1] == ' '), line.end) == line.end;
    return lo_set_has(".):", (uint8_t)line.end[-1]) &&
           skip_digits(line.at, line.end) == line.end - 1;
}

bool lo_parse_size_line(lo_span line, lo_shape *size) {
    char text[48];
    uint64_t sides[2];
    line = lo_trimmed(line);
    if (!lo_span_size(line) || lo_span_size(line) >= sizeof text || *line.at == '0')
        return false;
    int count = lo_parse_numbers(line, sides, 2);
    if (count > 0) {
        *size = lo_rectangle((size_t)lo_min(sides[0], SIZE_MAX),
                             (size_t)lo_min(sides[count - 1], SIZE_MAX));
        return lo_shape_check(size, NULL);
    }
    memcpy(text, line.at, lo_span_size(line));
    text[lo_span_size(line)] = '\0';
    return strlen(text) == lo_span_size(line) && lo_shape_parse(text, size, NULL);
}

typedef struct likeness {
    size_t cells, digits, symbols, lookalikes;
    size_t leading, trailing; /* cells of one family, at each end */
    bool has_lead_in;         /* the trailing ones follow a colon or an equals sign */
} likeness;

static likeness liken(lo_span line, const lo_dialect *dialect) {
    likeness like = {0};
    lo_tokens tokens = {dialect, line};
    int last_family = 0;
    for (lo_token token; (token = lo_next_token(&tokens)).kind;) {
        if (!lo_is_cell(token))
            continue;
        bool is_digit = token.kind != LO_TOKEN_SYMBOL;
        bool is_symbol =
            !is_digit && (lo_is_known_symbol(token.value) || lo_set_has(dialect->lit, token.value));
        int family = is_digit + 2 * is_symbol;
        like.trailing = family == last_family ? like.trailing + (family != 0) : family != 0;
        like.leading += like.leading == like.cells && like.trailing > like.cells;
        like.has_lead_in = family ? like.has_lead_in : token.value == ':' || token.value == '=';
        like.cells++;
        like.digits +=
            is_digit && (token.kind == LO_TOKEN_MISSING || token.value < dialect->states);
        like.symbols += is_symbol;
        like.lookalikes += !is_digit && lo_set_has("OoIil", token.value);
        last_family = family;
    }
    return like;
}

/* `of_digits` and `of_symbols` say which kinds of row it is compared with. */
static bool is_like_row(lo_span line, const lo_dialect *dialect, size_t width, bool of_digits,
                        bool of_symbols) {
    likeness like = liken(line, dialect);
    if (is_label(line) && like.cells != width)
        return false;
    bool misspelt_digits = like.digits || like.lookalikes == like.cells;
    size_t fitting =
        (size_t)lo_max(of_digits ? like.digits + (misspelt_digits ? like.lookalikes : 0) : 0,
                       of_symbols ? like.symbols : 0);
    bool is_mostly_cells = 2 * fitting > like.cells && like.cells + 1 >= lo_min(width, 5);
    bool is_one_off = like.cells == width && fitting + 1 >= width;
    bool holds_row =
        fitting >= width && width > 1 &&
        (like.leading == width || (like.trailing == width && (width > 4 || like.has_lead_in)));
    return is_mostly_cells || is_one_off || holds_row;
}

bool lo_is_nearly_row(lo_span line, const lo_dialect *dialect, size_t width) {
    return is_like_row(line, dialect, width, true, true);
}

typedef struct lookout {
    lo_span text;
    lo_survey survey;
    bool is_adjacent;
} lookout;

static bool next_filled_line(lo_reader *reader, lo_lookahead ahead, lookout *next,
                             lo_error *error) {
    *next = (lookout){.is_adjacent = true};
    for (unsigned lines = 0; lines < MAX_HEADING_LINES; lines++, next->is_adjacent = false) {
        if (!lo_peek_line(&reader->scanner, &ahead, &next->text, error))
            return false;
        next->survey = lo_survey_line(next->text, &reader->dialect);
        if (!next->text.at || next->survey.kind != LO_LINE_BLANK)
            break;
    }
    return true;
}

typedef enum role { BLANK, TITLE, SIZE, BODY } role;

/* A line of one or two numbers is a size if it cannot be a row of the board below it. */
static bool size_or_row(lo_reader *reader, const lo_survey *survey, const lo_shape *size,
                        lo_lookahead after, role *found, lo_error *error) {
    const lo_shape *given = &reader->rules.shape;
    bool is_valid_row = lo_is_row(survey) && survey->largest < reader->dialect.states;
    lookout next;
    *found = BODY;
    if (given->dimensions && is_valid_row &&
        (survey->cells == given->side[given->dimensions - 1] ||
         survey->cells == lo_shape_cells(given)))
        return true;
    if (!next_filled_line(reader, after, &next, error))
        return false;
    bool fits_below = !next.is_adjacent || !lo_is_row(&next.survey) ||
                      (next.survey.width == survey->cells && next.survey.rows == 1);
    bool measures_below =
        size->side[1] == next.survey.width || lo_shape_cells(size) == next.survey.cells;
    bool is_expected = !fits_below || reader->had_size_line || lo_shape_equal(size, given);
    if (next.text.at && (!is_valid_row || (measures_below && is_expected)))
        *found = SIZE;
    else
        reader->heading.first_row_as_size = *size;
    return true;
}

static lo_body body_of(lo_span line, const lo_dialect *dialect) {
    if (lo_is_flip_id(line))
        return LO_BODY_FLIP;
    return lo_list_start(line, dialect) ? LO_BODY_LIST : LO_BODY_ROWS;
}

/* May move the scanner's buffer, and with it the line. */
static bool find_role(lo_reader *reader, lo_span line, lo_lookahead after, role *found,
                      lo_error *error) {
    lo_heading *heading = &reader->heading;
    lo_survey survey = lo_survey_line(line, &reader->dialect);
    lo_shape size;
    if (survey.kind == LO_LINE_BINARY)
        return lo_fail_binary(reader->scanner.line + after.lines, error);
    heading->body = body_of(line, &reader->dialect);
    *found = survey.kind == LO_LINE_BLANK && heading->body == LO_BODY_ROWS ? BLANK : BODY;
    if (*found == BLANK || heading->body != LO_BODY_ROWS || reader->is_bare)
        return true;
    if (!heading->size.dimensions && lo_parse_size_line(line, &size)) {
        bool ok = size_or_row(reader, &survey, &size, after, found, error);
        if (*found == SIZE) {
            heading->size = size;
            heading->size_line = reader->scanner.line + after.lines;
        }
        return ok;
    }
    if (survey.kind == LO_LINE_TEXT || is_label(line)) {
        *found = TITLE;
    } else if (survey.kind == LO_LINE_SYMBOLS && !reader->dialect.lit && survey.rows == 1) {
        lookout next; /* such as a line of dashes above a board of digits */
        if (!next_filled_line(reader, after, &next, error))
            return false;
        *found = next.is_adjacent && next.survey.kind == LO_LINE_DIGITS ? TITLE : BODY;
    }
    return true;
}

static void set_title(lo_heading *heading, lo_span line) {
    line = lo_trimmed(line);
    size_t size = lo_span_size(line);
    if (size >= sizeof heading->title)
        for (size = sizeof heading->title - 1; size && ((uint8_t)line.at[size] & 0xc0) == 0x80;)
            size--;
    memcpy(heading->title, line.at, size);
    heading->title[size] = '\0';
}

/* Names the character at fault where there is one. */
static bool fail_nearly_row(lo_reader *reader, lo_span line, lo_error *error) {
    likeness like = liken(line, &reader->dialect);
    lo_tokens tokens = {&reader->dialect, line};
    for (lo_token token; (token = lo_next_token(&tokens)).kind;) {
        bool fits = like.digits >= like.symbols     ? token.kind != LO_TOKEN_SYMBOL
                    : token.kind == LO_TOKEN_SYMBOL ? lo_is_known_symbol(token.value)
                                                    : token.kind != LO_TOKEN_NUMBER;
        if (!fits)
            return lo_fail_stray(token.kind == LO_TOKEN_NUMBER ? '0' + token.value % 10
                                                               : token.value,
                                 reader->scanner.line, error);
    }
    return LO_FAIL_AT(error, reader->scanner.line,
                      "this line is nearly a row, so it cannot be a title");
}

/* Uses up the heading, now that the first line of the body, if there is one, shows what a row is.
 */
static bool take_heading(lo_reader *reader, lo_lookahead end, const lo_survey *body,
                         lo_error *error) {
    lo_scanner *scanner = &reader->scanner;
    lo_heading *heading = &reader->heading;
    bool is_rows = heading->body == LO_BODY_ROWS;
    uint64_t first = scanner->line + 1;
    for (uint64_t i = 0; i < end.lines; i++) {
        lo_span line;
        if (!lo_scan_line(scanner, &line, error))
            return false;
        if (scanner->line == heading->size_line ||
            (body->kind == LO_LINE_DIGITS && lo_is_frame(line)))
            continue;
        if (lo_survey_line(line, &reader->dialect).cells &&
            is_like_row(line, &reader->dialect, is_rows ? body->width : SIZE_MAX, true,
                        body->kind != LO_LINE_DIGITS || !is_rows))
            return fail_nearly_row(reader, line, error);
        if (!*heading->title)
            set_title(heading, line);
    }
    return !end.lines || heading->body != LO_BODY_NONE ||
           LO_FAIL_AT(error, first,
                      "no board follows '%.60s'; if that is a row, name its lit symbol with --lit",
                      heading->title);
}

static bool starts_pbm(lo_scanner *scanner, bool *is_pbm, lo_error *error) {
    *is_pbm = false;
    if (!lo_scanner_want(scanner, 1, error))
        return false;
    if (scanner->at == scanner->end || *scanner->at != 'P')
        return true;
    if (!lo_scanner_want(scanner, 4, error))
        return false;
    const char *at = scanner->at;
    *is_pbm = (at[1] == '1' || at[1] == '4') &&
              (!at[2] || lo_set_has(" \t\r\n#", (uint8_t)at[2])) && (at[2] != ' ' || at[3] < 'A');
    return true;
}

bool lo_read_heading(lo_reader *reader, lo_error *error) {
    lo_scanner *scanner = &reader->scanner;
    lo_heading *heading = &reader->heading;
    heading->size.dimensions = heading->first_row_as_size.dimensions = 0;
    heading->size_line = 0;
    heading->title[0] = '\0';
    lo_lookahead end = {0};
    lo_span line;
    for (role found = BLANK; found != BODY;) {
        bool is_pbm = false;
        if (!end.lines && !reader->is_bare && !starts_pbm(scanner, &is_pbm, error))
            return false;
        heading->body = is_pbm ? LO_BODY_PBM : LO_BODY_NONE;
        lo_lookahead after = end;
        if (is_pbm || !lo_peek_line(scanner, &after, &line, error))
            return is_pbm;
        if (!line.at || end.lines == MAX_HEADING_LINES)
            return take_heading(reader, end, &(lo_survey){0}, error);
        if (!find_role(reader, line, after, &found, error))
            return false;
        if (found == BLANK && !end.lines)
            lo_scanner_skip(scanner, after);
        else if (found != BODY)
            end = after;
    }
    if (!end.lines)
        return true;
    lo_lookahead after = end;
    if (!lo_peek_line(scanner, &after, &line, error))
        return false;
    lo_survey body = lo_survey_line(line, &reader->dialect);
    return take_heading(reader, end, &body, error);
}
