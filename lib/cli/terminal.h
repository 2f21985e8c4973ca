/* The terminal, its keyboard and its mouse, for a tool that fills the screen. */
#ifndef BOARDTOOLS_CLI_TERMINAL_H
#define BOARDTOOLS_CLI_TERMINAL_H

#include <stdbool.h>
#include <stddef.h>

struct terminal_size {
    int columns, rows;
};

/* The screen is standard output's, unless this makes it the controlling terminal's. False if there
 * is none, or the tool is in the background. */
bool terminal_open_controlling(void);
void terminal_send(const char *text);

struct terminal_size terminal_size(void); /* 80 by 24 if it will not say */
bool terminal_is_dumb(void);              /* It cannot move its cursor. */
bool terminal_has_utf8(void);
bool terminal_has_true_colour(void);
bool terminal_allows_colour(void); /* NO_COLOR is not set. */

/* Turns to the alternate screen, hides the cursor and takes keys as they are pressed. All that is
 * undone when the tool fails, is killed or is suspended. Flush the output before either call. */
void terminal_enter_fullscreen(bool with_mouse);
void terminal_restore(void); /* does nothing if it is not taken */

/* Any other event is the character of a key. */
enum terminal_event {
    TERMINAL_TIMEOUT = 256, /* or a deferred signal */
    TERMINAL_READABLE,
    TERMINAL_CHANGED, /* resized or resumed, so its contents are lost */
    TERMINAL_GONE,
    TERMINAL_UP,
    TERMINAL_DOWN,
    TERMINAL_RIGHT,
    TERMINAL_LEFT,
    TERMINAL_HOME,
    TERMINAL_END,
    TERMINAL_BACKTAB,
    TERMINAL_DELETE,
    TERMINAL_CLICK,
    TERMINAL_MOTION,
    TERMINAL_WHEEL_UP,
    TERMINAL_WHEEL_DOWN,
    TERMINAL_OTHER, /* a sequence that means none of these */
};

enum { TERMINAL_ESCAPE = 0x1B };

/* Waits for an event, or until `descriptor` can be read. Either argument may be -1 for none. */
int terminal_wait(int descriptor, double seconds);

struct terminal_place {
    int column, row; /* from 0 */
};
struct terminal_place terminal_mouse(void); /* at its last event */

#endif
