/* The terminal as a game needs it: single keys, and a screen of its own. It is put back as it was
 * on closing, on any signal that ends the program, and while the program is suspended. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Beyond the characters. */
enum { KEY_UP = 256, KEY_DOWN, KEY_RIGHT, KEY_LEFT, KEY_REDRAW, KEY_HANG_UP };

bool terminal_open(void);
void terminal_close(void);

typedef struct screen_size {
    size_t rows, columns;
} screen_size;

screen_size terminal_size(void);

/* Waits for a key. A new size, or a return from suspension, is KEY_REDRAW. */
int terminal_key(void);
