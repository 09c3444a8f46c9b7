#include "output.h"

#include "png_encoder.h"
#include "progress.h"
#include "whole_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

typedef struct output_state {
    const char *path; /* NULL for standard output */
    whole_file file;
    bool is_terminal;
    uint64_t written;
    png_encoder *png;
} output_state;

static const struct {
    const char *name;
    lo_format format;
    const char *extension; /* of a file that gets this format unless another is named */
} FORMATS[] = {{"text", LO_FORMAT_TEXT},           {"grid", LO_FORMAT_GRID},
               {"count", LO_FORMAT_COUNT},         {"list", LO_FORMAT_LIST},
               {"first-row", LO_FORMAT_FIRST_ROW}, {"json", LO_FORMAT_JSON},
               {"pbm", LO_FORMAT_PBM, ".pbm"},     {"png", LO_FORMAT_PIXMAP, ".png"},
               {"svg", LO_FORMAT_SVG, ".svg"}};

enum { FORMAT_COUNT = sizeof FORMATS / sizeof FORMATS[0] };

static char failed_name[512] = "standard output";

const char *output_failed_name(void) {
    return failed_name;
}

void output_blame(const char *name) {
    strncpy(failed_name, name, sizeof failed_name - 1);
}

static bool write_all(void *context, const void *bytes, size_t size) {
    output_state *state = context;
    if (state->is_terminal)
        progress_clear();
    else if ((state->written += size) > 1 << 26)
        progress_bytes("writing", state->written, 0);
    if (whole_file_write(&state->file, bytes, size))
        return true;
    output_blame(state->path ? state->path : "standard output");
    return false;
}

bool output_open_file(output *out, const char *path) {
    output_state *state = calloc(1, sizeof *state);
    *out = (output){{state, write_all}};
    if (!state)
        return complain("out of memory");
    state->file.descriptor = STDOUT_FILENO;
    state->path = path && strcmp(path, "-") != 0 ? path : NULL;
    if (state->path && !whole_file_open(&state->file, path)) {
        complain("%s: cannot write: %s", path, strerror(errno));
        free(state);
        return false;
    }
    state->is_terminal = isatty(state->file.descriptor);
    out->state = state;
    return true;
}

static bool lists_word(const char *list, const char *word) {
    size_t length = strlen(word);
    for (const char *at = list; (at = strcasestr(at, word)); at += length)
        if ((at == list || at[-1] == ' ') && (!at[length] || at[length] == ' '))
            return true;
    return false;
}

static bool is_chosen(size_t index, const settings *given, const char *formats) {
    const char *name = FORMATS[index].name,
               *extension = given->output ? strrchr(given->output, '.') : NULL;
    if (given->format)
        return strcasecmp(given->format, name) == 0;
    for (size_t i = 0; extension && i < FORMAT_COUNT; i++)
        if (FORMATS[i].extension && strcasecmp(extension, FORMATS[i].extension) == 0)
            return i == index;
    return strncmp(formats, name, strlen(name)) == 0;
}

static bool choose_style(const settings *given, const char *formats, lo_style *style) {
    const char *extension = given->output && !given->format ? strrchr(given->output, '.') : NULL;
    if (extension && lists_word(".jpg .jpeg .gif .bmp .webp .pdf", extension))
        return complain("this command cannot write %s; its formats are: %s", extension, formats);
    size_t index = 0;
    while (index < FORMAT_COUNT && !is_chosen(index, given, formats))
        index++;
    if (index == FORMAT_COUNT || !lists_word(formats, FORMATS[index].name))
        return complain("this command cannot write '%s'; its formats are: %s",
                        index == FORMAT_COUNT ? given->format : FORMATS[index].name, formats);
    style->format = FORMATS[index].format;
    const char *when = given->color ? given->color : "auto", *veto = getenv("NO_COLOR"),
               *term = getenv("TERM");
    style->colour = strcasecmp(when, "always") == 0 ||
                    (strcasecmp(when, "auto") == 0 && !given->output && !(veto && *veto) &&
                     !(term && strcmp(term, "dumb") == 0) && isatty(STDOUT_FILENO));
    return lists_word("auto always never", when) ||
           complain("--color is auto, always or never, not '%s'", when);
}

bool output_open(output *out, const settings *given, const char *formats) {
    lo_style style = {0};
    *out = (output){0};
    if (!choose_style(given, formats, &style) || !output_open_file(out, given->output))
        return false;
    out->style = style;
    if (style.format != LO_FORMAT_PIXMAP && style.format != LO_FORMAT_PBM)
        return true;
    if (out->state->is_terminal)
        return complain("a picture would garble the terminal; name a file with -o");
    if (style.format == LO_FORMAT_PBM)
        return true;
    out->state->png = png_encoder_new(&out->bytes);
    out->bytes = (lo_output){out->state->png, png_encoder_write};
    return out->state->png || complain("out of memory");
}

int output_close(output *out, int status) {
    output_state *state = out->state;
    if (!state)
        return status;
    bool keep = status != STATUS_BAD_INPUT;
    if (state->png)
        png_encoder_free(state->png);
    if (state->path && !whole_file_close(&state->file, keep) && keep) {
        complain("%s: cannot write: %s", state->path, strerror(errno));
        status = STATUS_BAD_INPUT;
    }
    free(state);
    out->state = NULL;
    return status;
}
