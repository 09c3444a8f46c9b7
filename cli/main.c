/* Finds the command, and runs it or explains it. */
#include "options.h"
#include "progress.h"

#include <errno.h>
#include <signal.h>
#include <string.h>

extern const command solve_command, press_command, judge_command, analyze_command, sequence_command,
    generate_command, audit_command, play_command;
extern const command explain_command, compare_command, merge_command;

static const command *const COMMANDS[] = {&solve_command,    &press_command,   &judge_command,
                                          &explain_command,  &compare_command, &analyze_command,
                                          &sequence_command, &merge_command,   &generate_command,
                                          &audit_command,    &play_command};

enum { COMMAND_COUNT = sizeof COMMANDS / sizeof COMMANDS[0] };

static const command *command_named(const char *name) {
    for (size_t i = 0; i < COMMAND_COUNT; i++)
        if (strcmp(name, COMMANDS[i]->name) == 0)
            return COMMANDS[i];
    complain("there is no command '%s'; see 'lightsout --help'", name);
    return NULL;
}

static void print_overview(FILE *to) {
    fputs("The fewest presses for any Lights Out puzzle, with proof.\n\n"
          "Usage: lightsout COMMAND [OPTIONS] [FILE]\n\nCommands:\n",
          to);
    for (size_t i = 0; i < COMMAND_COUNT; i++)
        fprintf(to, "  %-10s %s\n", COMMANDS[i]->name, COMMANDS[i]->summary);
    fputs("\nExample:\n  echo 01010/10101/01110/10101/01010 | lightsout solve\n\n"
          "Exit status: 0 done, 1 no solution or a fault found, 2 bad input, 3 unproved.\n"
          "'lightsout COMMAND --help' lists the options of a command.\n",
          to);
}

static void print_help(const command *chosen) {
    printf("Usage: lightsout %s [OPTIONS] %s\n\n%s", chosen->name, chosen->operands,
           chosen->details);
    fputs(chosen->details[strlen(chosen->details) - 1] == '\n' ? "\nOptions:\n" : "\n\nOptions:\n",
          stdout);
    options_print(chosen, stdout);
}

/* The scripts in packaging/ pass the words of the command line, up to the one being typed. */
static int complete(int count, char **words) {
    for (size_t i = 0; count == 1 && i < COMMAND_COUNT; i++)
        puts(COMMANDS[i]->name);
    const command *chosen = count > 1 ? command_named(words[0]) : NULL;
    if (chosen)
        options_complete(chosen, words[count - 2], words[count - 1]);
    for (size_t i = 0; chosen == &judge_command && count == 2 && lo_judge_at(i); i++)
        puts(lo_judge_at(i)->name);
    if (chosen == &sequence_command && count == 2)
        puts("nullity\nfewest");
    return STATUS_DONE;
}

static int run(int count, char **arguments) {
    const char *first = count > 1 ? arguments[1] : NULL;
    if (!first) {
        print_overview(stderr);
        return STATUS_BAD_INPUT;
    }
    if (strcmp(first, "--version") == 0 || strcmp(first, "-V") == 0) {
        printf("lightsout %s (%s)\n", lo_version(), lo_instruction_set());
        return STATUS_DONE;
    }
    if (strcmp(first, "--complete") == 0)
        return complete(count - 2, arguments + 2);
    bool wants_help =
        strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0 || strcmp(first, "help") == 0;
    if (wants_help && count == 2) {
        print_overview(stdout);
        return STATUS_DONE;
    }
    settings given;
    const command *chosen = command_named(arguments[1 + wants_help]);
    if (!chosen ||
        (!wants_help && !options_parse(chosen, count - 1, arguments + 1, &given, &wants_help)))
        return STATUS_BAD_INPUT;
    if (!wants_help)
        return chosen->run(&given);
    print_help(chosen);
    return STATUS_DONE;
}

int main(int count, char **arguments) {
    /* A limit on file size should be a write error with a message, like a full disk. */
    signal(SIGXFSZ, SIG_IGN);
    int status = run(count, arguments);
    progress_clear();
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    complain("standard output: cannot write: %s", strerror(errno));
    return STATUS_BAD_INPUT;
}
