#include "progress.h"

#include <pthread.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static bool is_enabled, is_showing;
static double started, last_shown;

static double now(void) {
    struct timespec time = {0};
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

bool progress_start(void) {
    if (!is_enabled && isatty(STDERR_FILENO)) {
        is_enabled = true;
        started = now();
    }
    return is_enabled;
}

static void show(const char *line, double interval) {
    struct winsize window = {0};
    pthread_mutex_lock(&lock);
    double time = now();
    if (time >= started + 1 && time >= last_shown + interval) {
        ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
        fprintf(stderr, "\r%.*s\033[K", window.ws_col ? window.ws_col - 1 : 79, line);
        is_showing = true;
        last_shown = time;
    }
    pthread_mutex_unlock(&lock);
}

static void describe_time(char *text, size_t size, double seconds) {
    static const struct {
        double seconds;
        const char *name;
    } UNITS[] = {{31557600, "years"}, {86400, "days"}, {3600, "h"}, {60, "min"}, {1, "s"}};
    size_t unit = 0;
    while (UNITS[unit].seconds > 1 && seconds < 2 * UNITS[unit].seconds)
        unit++;
    double amount = seconds / UNITS[unit].seconds;
    snprintf(text, size, amount < 1e6 ? ", about %.0f %s left" : ", about %.1e %s left", amount,
             UNITS[unit].name);
}

bool progress_show(void *context, const lo_progress *progress) {
    (void)context;
    char share[16] = "", bounds[80] = "", left[48] = "", line[256];
    if (progress->done > 0)
        snprintf(share, sizeof share, " %.0f%%", 100 * progress->done);
    if (progress->upper_bound)
        snprintf(bounds, sizeof bounds, ": from %llu to %llu presses",
                 (unsigned long long)progress->lower_bound,
                 (unsigned long long)progress->upper_bound);
    if (progress->seconds_left > 0)
        describe_time(left, sizeof left, progress->seconds_left);
    snprintf(line, sizeof line, "%s%s%s%s", progress->stage, share, bounds, left);
    show(line, 0.05);
    return true;
}

void progress_bytes(const char *stage, uint64_t done, uint64_t total) {
    char line[96];
    if (!is_enabled)
        return;
    snprintf(line, sizeof line, total ? "%s: %.0f of %.0f MB" : "%s: %.0f MB", stage,
             (double)done / 1e6, (double)total / 1e6);
    show(line, 0.25);
}

void progress_clear(void) {
    if (!is_enabled)
        return;
    pthread_mutex_lock(&lock);
    if (is_showing)
        fputs("\r\033[K", stderr);
    is_showing = false;
    pthread_mutex_unlock(&lock);
}
