#include "checkpoint.h"

#include "output.h"
#include "whole_file.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

struct checkpoint {
    const char *path;
    bool is_saved;
    lo_progress_fn *show_progress;
    lo_checkpointing settings;
    lo_checkpoint parts[];
};

static atomic_int interruption;

/* An empty file gives no bytes. A failure leaves errno set. */
static bool map_file(const char *path, lo_checkpoint *contents) {
    struct stat facts;
    *contents = (lo_checkpoint){0};
    if (stat(path, &facts) != 0)
        return false;
    if (!S_ISREG(facts.st_mode)) {
        errno = S_ISDIR(facts.st_mode) ? EISDIR : ESPIPE;
        return false;
    }
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    bool ok = descriptor >= 0 && fstat(descriptor, &facts) == 0;
    if (ok && facts.st_size) {
        void *bytes = mmap(NULL, (size_t)facts.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0);
        if ((ok = bytes != MAP_FAILED))
            *contents = (lo_checkpoint){bytes, (size_t)facts.st_size};
    }
    int cause = errno;
    if (descriptor >= 0)
        close(descriptor);
    errno = cause;
    return ok;
}

static void unmap_file(const lo_checkpoint *contents) {
    if (contents->bytes)
        munmap((void *)contents->bytes, contents->size);
}

bool is_checkpoint_file(const char *path) {
    lo_checkpoint contents;
    bool is = map_file(path, &contents) && lo_checkpoint_recognise(&contents);
    unmap_file(&contents);
    return is;
}

static bool load(const char *path, bool is_required, lo_checkpoint *contents) {
    lo_checkpoint_info info;
    lo_error error;
    if (!map_file(path, contents))
        return (errno == ENOENT && !is_required) ||
               complain("%s: cannot read: %s", path, strerror(errno));
    return (!contents->bytes && !is_required) || lo_checkpoint_inspect(contents, &info, &error) ||
           complain_about(path, &error);
}

/* Where the parts do not fit together, each is tried against the first, to name the odd one. */
static bool load_parts(checkpoint *file, const settings *given) {
    unsigned missing = 0;
    lo_error error;
    for (int i = 0; i < given->part_count; i++)
        if (!load(given->parts[i], true, &file->parts[file->settings.part_count++]))
            return false;
    if (given->part_count &&
        !lo_checkpoint_find_missing(file->parts, file->settings.part_count, &missing, &error)) {
        for (int i = 1; i < given->part_count; i++)
            if (!lo_checkpoint_find_missing((lo_checkpoint[]){file->parts[0], file->parts[i]}, 2,
                                            &missing, &error))
                return complain("%s and %s: %s", given->parts[0], given->parts[i], error.message);
        return complain_about(NULL, &error);
    }
    if (missing)
        complain("shard %u is missing or unfinished, so the answer is not proved", missing);
    return true;
}

/* The bytes reach the disk before they replace the old ones, so that a crash leaves one or the
 * other. */
static bool save(void *context, const lo_checkpoint *contents) {
    checkpoint *file = context;
    whole_file draft;
    bool ok = whole_file_open(&draft, file->path);
    if (ok) {
        ok = whole_file_write(&draft, contents->bytes, contents->size) &&
             fsync(draft.descriptor) == 0;
        ok = whole_file_close(&draft, ok);
    }
    if (!ok)
        output_blame(file->path);
    return file->is_saved = ok;
}

static bool watch(void *context, const lo_progress *progress) {
    const checkpoint *file = context;
    return !interruption && (!file->show_progress || file->show_progress(NULL, progress));
}

static void note_interruption(int signal_number) {
    interruption = signal_number;
}

/* The caller sees that a signal ended the program, as it would have without the handler. */
static void end_by_signal(void) {
    if (interruption)
        raise(interruption);
}

/* A second interrupt ends the program at once. */
static void catch_interruptions(void) {
    static const int SIGNALS[] = {SIGHUP, SIGINT, SIGTERM};
    for (size_t i = 0; i < sizeof SIGNALS / sizeof SIGNALS[0]; i++) {
        struct sigaction old,
            action = {.sa_handler = note_interruption, .sa_flags = (int)SA_RESETHAND};
        if (sigaction(SIGNALS[i], NULL, &old) == 0 && old.sa_handler == SIG_DFL)
            sigaction(SIGNALS[i], &action, NULL);
    }
    atexit(end_by_signal);
}

checkpoint *checkpoint_open(const settings *given, lo_options *options) {
    if (given->shard.count && !given->checkpoint) {
        complain("--shard needs --checkpoint FILE, where it leaves its part for 'lightsout merge'");
        return NULL;
    }
    checkpoint *file = calloc(1, sizeof *file + (size_t)given->part_count * sizeof(lo_checkpoint));
    if (!file) {
        complain("out of memory");
        return NULL;
    }
    file->path = given->checkpoint;
    file->settings = (lo_checkpointing){.save = file->path ? save : NULL,
                                        .context = file,
                                        .shard = given->shard.index,
                                        .shards = given->shard.count,
                                        .parts = file->parts};
    if ((file->path && !load(file->path, false, &file->settings.resume)) ||
        !load_parts(file, given)) {
        checkpoint_close(file);
        return NULL;
    }
    options->checkpointing = &file->settings;
    if (file->path) {
        file->show_progress = options->progress;
        options->progress = watch;
        options->progress_context = file;
        catch_interruptions();
    }
    return file;
}

void checkpoint_close(checkpoint *file) {
    if (!file)
        return;
    if (interruption && file->is_saved)
        complain("the search is saved in %s; the same command resumes it", file->path);
    unmap_file(&file->settings.resume);
    for (size_t i = 0; i < file->settings.part_count; i++)
        unmap_file(&file->parts[i]);
    free(file);
}
