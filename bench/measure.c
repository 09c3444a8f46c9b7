/* measure RUNS INPUT OUTPUT COMMAND...
 *
 * Runs a command with its input from one file and its output to a new one. Prints the least
 * wall-clock seconds of those runs, the peak memory in MB, and the exit status. */
#include "base/job.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int count, char **arguments) {
    if (count < 5)
        return 2;
    const char *output = arguments[3];
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, arguments[2], O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, output, O_WRONLY | O_CREAT, 0666);

    double least = 1e99;
    struct rusage usage = {0};
    int status = 0;
    for (long runs = strtol(arguments[1], NULL, 10); runs > 0; runs--) {
        struct stat old;
        if (stat(output, &old) == 0 && S_ISREG(old.st_mode))
            unlink(output); /* so that no run pays for freeing the last one's pages */
        pid_t child;
        double started = lo_now();
        if (posix_spawnp(&child, arguments[4], &files, NULL, arguments + 4, environ) != 0 ||
            wait4(child, &status, 0, &usage) < 0 || !WIFEXITED(status)) {
            fprintf(stderr, "measure: %s did not run to its end\n", arguments[4]);
            return 1;
        }
        double seconds = lo_now() - started;
        least = seconds < least ? seconds : least;
    }
    printf("%.6f %.1f %d\n", least, (double)usage.ru_maxrss / 1024, WEXITSTATUS(status));
    return 0;
}
