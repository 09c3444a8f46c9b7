#include "checkpoint.h"

#include <limits.h>

extern const command solve_command;

/* Merging is solving, with the work of the shards already done. */
static int run(const settings *given) {
    settings solving = *given;
    solving.operand_count =
        !given->fill && given->operand_count > 1 && !is_checkpoint_file(given->operands[0]);
    solving.parts = given->operands + solving.operand_count;
    solving.part_count = given->operand_count - solving.operand_count;
    return solve_command.run(&solving);
}

const command merge_command = {
    "merge",
    "[FILE] PART...",
    "the answer from the shards of one search",
    "Combines the checkpoints that 'solve --shard I/N --checkpoint PART' left, does what\n"
    "remains of the search, and prints the answer as solve does. Give the board and the\n"
    "puzzle as the shards had them. If a part is missing or unfinished, the answer is\n"
    "not proved and the status is 3.\n\n"
    "Example:\n"
    "  parallel lightsout solve board.txt --time-limit none \\\n"
    "      --shard {}/4 --checkpoint part{} ::: 1 2 3 4\n"
    "  lightsout merge board.txt part1 part2 part3 part4\n",
    TAKES_PUZZLE | TAKES_TEXT | TAKES_FILL | TAKES_GOAL | TAKES_SEARCH | TAKES_LIMITS |
        TAKES_FORMAT | TAKES_OUTPUT | TAKES_CHECKPOINT | TAKES_SHARD,
    .min_operands = 1,
    .max_operands = INT_MAX,
    .run = run};
