/* The terminal at standard output, and its keyboard, for a tool that fills the screen. */
#ifndef BOARDTOOLS_CLI_TERMINAL_H
#define BOARDTOOLS_CLI_TERMINAL_H

#include <stdbool.h>

struct terminal_size {
    int columns, rows;
};

struct terminal_size terminal_size(void); /* 80 by 24 if it will not say */
bool terminal_is_dumb(void);              /* It cannot move its cursor. */
bool terminal_has_utf8(void);
bool terminal_has_true_colour(void);

/* Turns to the alternate screen, hides the cursor and takes keys as they are pressed. All that is
 * undone when the tool fails, is killed or is suspended. Flush the output before either call. */
void terminal_take(void);
void terminal_give_back(void); /* does nothing if it is not taken */

enum terminal_event { /* Any other event is the character of a key. */
                      TERMINAL_TIMEOUT = 256,
                      TERMINAL_READABLE,
                      TERMINAL_CHANGED, /* resized or resumed, so its contents are lost */
                      TERMINAL_GONE,
                      TERMINAL_UP,
                      TERMINAL_DOWN,
                      TERMINAL_RIGHT,
                      TERMINAL_LEFT,
};

/* Waits for an event, or until `descriptor` can be read. Either argument may be -1 for none. */
int terminal_wait(int descriptor, double seconds);

#endif
