#include "input.h"

#include "command.h"
#include "progress.h"

#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct window {
    size_t start, end;
    char bytes[4096];
} window;

typedef struct input_state {
    int file;
    uint64_t origin, size; /* of a regular file: where the input starts in it, and its length */
    bool is_decoded;
    iconv_t decoder;
    window raw, ahead; /* before decoding; and after it, where it was read to be looked at */
} input_state;

static ptrdiff_t read_file_at(void *context, void *buffer, size_t size, uint64_t offset) {
    const input_state *state = context;
    ssize_t got;
    do
        got = pread(state->file, buffer, size, (off_t)(state->origin + offset));
    while (got < 0 && errno == EINTR);
    if (got > 0 && state->size > 1 << 26)
        progress_bytes("reading", offset, state->size);
    return got;
}

static ptrdiff_t read_file(const input_state *state, void *buffer, size_t size) {
    ssize_t got;
    do
        got = read(state->file, buffer, size);
    while (got < 0 && errno == EINTR);
    return got;
}

/* Adds to the `ahead` window, which has room for a character. Returns how much, or -1. */
static ptrdiff_t decode(input_state *state) {
    window *raw = &state->raw, *ahead = &state->ahead;
    for (size_t before = ahead->end;;) {
        char *from = raw->bytes, *to = ahead->bytes + ahead->end;
        size_t room = sizeof ahead->bytes - ahead->end;
        bool is_invalid =
            iconv(state->decoder, &from, &raw->end, &to, &room) == (size_t)-1 && errno == EILSEQ;
        memmove(raw->bytes, from, raw->end);
        ahead->end = sizeof ahead->bytes - room;
        if (ahead->end > before)
            return (ptrdiff_t)(ahead->end - before);
        ptrdiff_t got =
            is_invalid ? 0 : read_file(state, raw->bytes + raw->end, sizeof raw->bytes - raw->end);
        if (got == 0 && raw->end)
            errno = EILSEQ;
        if (got <= 0)
            return raw->end ? -1 : got;
        raw->end += (size_t)got;
    }
}

static ptrdiff_t read_ahead(input_state *state) {
    window *ahead = &state->ahead;
    if (state->is_decoded)
        return decode(state);
    ptrdiff_t got = read_file(state, ahead->bytes + ahead->end, sizeof ahead->bytes - ahead->end);
    ahead->end += got > 0 ? (size_t)got : 0;
    return got;
}

static ptrdiff_t read_text(void *context, void *buffer, size_t size) {
    input_state *state = context;
    window *ahead = &state->ahead;
    if (ahead->start == ahead->end) {
        ahead->start = ahead->end = 0;
        ptrdiff_t got = state->is_decoded ? decode(state) : read_file(state, buffer, size);
        if (got <= 0 || !state->is_decoded)
            return got;
    }
    size = size < ahead->end - ahead->start ? size : ahead->end - ahead->start;
    memcpy(buffer, ahead->bytes + ahead->start, size);
    ahead->start += size;
    return (ptrdiff_t)size;
}

static bool inspect(input *in, const char *encoding) {
    input_state *state = in->state;
    struct stat status;
    if (state->file < 0 || fstat(state->file, &status) != 0)
        return complain("%s: %s", in->name, strerror(errno));
    if (S_ISDIR(status.st_mode))
        return complain("%s: %s", in->name, strerror(EISDIR));
    if (encoding) {
        state->decoder = iconv_open("UTF-8", encoding);
        state->is_decoded = (intptr_t)state->decoder != -1;
        return state->is_decoded ||
               complain("there is no encoding '%s'; 'iconv --list' names them", encoding);
    }
    off_t origin = S_ISREG(status.st_mode) ? lseek(state->file, 0, SEEK_CUR) : -1;
    if (origin >= 0) {
        state->origin = (uint64_t)origin;
        state->size = (uint64_t)status.st_size;
        in->bytes.read_at = read_file_at;
    }
#ifdef F_SETPIPE_SZ
    if (S_ISFIFO(status.st_mode))
        fcntl(state->file, F_SETPIPE_SZ, 1 << 20); /* fewer, larger reads; a refusal does no harm */
#endif
    return true;
}

bool input_open(input *in, const char *path, const char *encoding) {
    bool is_standard = !path || strcmp(path, "-") == 0;
    input_state *state = calloc(1, sizeof *state);
    *in = (input){is_standard ? "<stdin>" : path, {state, read_text}, state};
    if (!state)
        return complain("out of memory");
    state->file = is_standard ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    if (inspect(in, encoding))
        return true;
    input_close(in);
    return false;
}

void input_close(input *in) {
    input_state *state = in->state;
    if (state && state->is_decoded)
        iconv_close(state->decoder);
    if (state && state->file > STDIN_FILENO)
        close(state->file);
    free(state);
    in->state = NULL;
}

/* The byte at that place, or 0 where there is none within sight. A failure will show again later.
 */
static char peek(input_state *state, size_t at) {
    enum { LONGEST_CHARACTER = 8 };
    while (at >= state->ahead.end)
        if (state->ahead.end + LONGEST_CHARACTER > sizeof state->ahead.bytes ||
            read_ahead(state) <= 0)
            return 0;
    return state->ahead.bytes[at];
}

static bool skip_to(input_state *state, size_t *at, char wanted) {
    for (char c; (c = peek(state, *at)) && strchr(" \t\r\n\xef\xbb\xbf", c);)
        ++*at;
    bool found = peek(state, *at) == wanted;
    *at += found;
    return found;
}

/* Nested lists may start with braces and strings too, so only a key with its colon tells. */
bool input_is_json(input *in) {
    input_state *state = in->state;
    size_t at = 0;
    skip_to(state, &at, '[');
    if (!skip_to(state, &at, '{') || !skip_to(state, &at, '"'))
        return false;
    while (peek(state, at) && peek(state, at) != '"')
        at++;
    return skip_to(state, &at, '"') && skip_to(state, &at, ':');
}
