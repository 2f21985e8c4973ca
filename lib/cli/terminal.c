#include "cli/terminal.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/select.h>
#include <termios.h>
#include <unistd.h>

#include "base/macros.h"
#include "cli/signals.h"

enum { SIDE_LIMIT = 2048 };

static const int watched[] = {SIGTSTP, SIGCONT, SIGWINCH};

static struct sigaction earlier_actions[COUNT_OF(watched)];
static struct termios usual_mode;
static atomic_int screen = STDOUT_FILENO, keyboard = -1;
static atomic_bool entered, changed, wants_mouse;
static bool taken;
static struct terminal_place mouse;

bool terminal_open_controlling(void)
{
    int descriptor = open("/dev/tty", O_WRONLY | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    screen = descriptor;
    return tcgetpgrp(descriptor) == getpgrp();
}

struct terminal_size terminal_size(void)
{
    struct winsize size;
    if (ioctl(screen, TIOCGWINSZ, &size) != 0 || !size.ws_col || !size.ws_row)
        return (struct terminal_size){80, 24};
    return (struct terminal_size){MIN(size.ws_col, SIDE_LIMIT), MIN(size.ws_row, SIDE_LIMIT)};
}

bool terminal_is_dumb(void)
{
    const char *name = getenv("TERM");
    return name && strcmp(name, "dumb") == 0;
}

/* The name says what the terminal speaks, even where that locale is not installed. */
bool terminal_has_utf8(void)
{
    static const char *const variables[] = {"LC_ALL", "LC_CTYPE", "LANG"};
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        const char *locale = getenv(variables[i]);
        if (locale && *locale)
            return strcasestr(locale, "UTF-8") || strcasestr(locale, "UTF8");
    }
    return false;
}

bool terminal_has_true_colour(void)
{
    const char *claim = getenv("COLORTERM");
    return claim && (strcmp(claim, "truecolor") == 0 || strcmp(claim, "24bit") == 0);
}

bool terminal_allows_colour(void)
{
    const char *refusal = getenv("NO_COLOR");
    return !refusal || !*refusal;
}

/* The next four run in signal handlers too. */

void terminal_send(const char *text)
{
    for (ssize_t sent = 1; *text && sent > 0; text += MAX(sent, 0))
        sent = write(screen, text, strlen(text));
}

/* If resumed in the background, the tool stops at tcsetattr until it is in the foreground. */
static void enter(void)
{
    struct termios mode = usual_mode;
    mode.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
    mode.c_cc[VMIN] = 1;
    mode.c_cc[VTIME] = 0;
    if (keyboard >= 0)
        tcsetattr(keyboard, TCSANOW, &mode);
    entered = true;
    terminal_send("\033[?1049h\033[?25l");
    if (wants_mouse) /* buttons and all motion, in SGR's form */
        terminal_send("\033[?1000h\033[?1003h\033[?1006h");
}

static void leave(void)
{
    if (!entered)
        return;
    if (wants_mouse)
        terminal_send("\033[?1006l\033[?1003l\033[?1000l");
    terminal_send("\033[?2026l\033[m\033[?25h\033[?1049l");
    if (keyboard >= 0)
        tcsetattr(keyboard, TCSAFLUSH, &usual_mode);
    entered = false;
}

static void handle(int number)
{
    int earlier_errno = errno;
    if (number == SIGTSTP) {
        struct sigaction ours;
        leave();
        sigaction(SIGTSTP, &(struct sigaction){.sa_handler = SIG_DFL}, &ours);
        raise(SIGTSTP);
        sigaction(SIGTSTP, &ours, NULL);
        enter();
    }
    changed = true;
    errno = earlier_errno;
}

/* A tool that starts in the background, as under timeout(1), plays without keys. */
static int open_keyboard(void)
{
    int descriptor = open("/dev/tty", O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0 || (descriptor < FD_SETSIZE && tcgetpgrp(descriptor) == getpgrp() &&
                           tcgetattr(descriptor, &usual_mode) == 0))
        return descriptor;
    close(descriptor);
    return -1;
}

void terminal_enter_fullscreen(bool with_mouse)
{
    struct sigaction action = {.sa_handler = handle, .sa_flags = SA_RESTART | SA_NODEFER};
    keyboard = open_keyboard();
    wants_mouse = with_mouse;
    signals_hold(true);
    for (size_t i = 0; i < COUNT_OF(watched); i++)
        if (sigaction(watched[i], NULL, &earlier_actions[i]) == 0 &&
            earlier_actions[i].sa_handler != SIG_IGN)
            sigaction(watched[i], &action, NULL);
    cli_on_abort(leave);
    enter();
    taken = true;
    signals_hold(false);
}

void terminal_restore(void)
{
    if (!taken)
        return;
    signals_hold(true);
    leave();
    cli_on_abort(NULL);
    for (size_t i = 0; i < COUNT_OF(watched); i++)
        sigaction(watched[i], &earlier_actions[i], NULL);
    if (keyboard >= 0)
        close(keyboard);
    keyboard = -1;
    taken = false;
    signals_hold(false);
}

static int next_byte(void)
{
    unsigned char byte;
    ssize_t size = read(keyboard, &byte, 1);
    return size == 1 ? byte : size < 0 && errno == EAGAIN ? 0 : TERMINAL_GONE;
}

/* The rest of a sequence may lag over a network, and must not be taken for keys. */
static int next_byte_soon(void)
{
    enum { PATIENCE_MILLISECONDS = 50 };
    poll(&(struct pollfd){.fd = keyboard, .events = POLLIN}, 1, PATIENCE_MILLISECONDS);
    return next_byte();
}

/* The parameters are the button, the column and the row. */
static int mouse_event(const int *parameters)
{
    enum { LEFT = 0, MODIFIERS = 28, MOVING = 32, WHEEL_UP = 64, WHEEL_DOWN = 65 };
    int button = parameters[0] & ~MODIFIERS;
    mouse = (struct terminal_place){parameters[1] - 1, parameters[2] - 1};
    switch (button) {
    case LEFT: return TERMINAL_CLICK;
    case WHEEL_UP: return TERMINAL_WHEEL_UP;
    case WHEEL_DOWN: return TERMINAL_WHEEL_DOWN;
    default: return button & MOVING ? TERMINAL_MOTION : TERMINAL_OTHER;
    }
}

static int key_event(int final, int parameter)
{
    if (final >= 'A' && final <= 'D')
        return TERMINAL_UP + (final - 'A');
    if (final == 'H' || (final == '~' && (parameter == 1 || parameter == 7)))
        return TERMINAL_HOME;
    if (final == 'F' || (final == '~' && (parameter == 4 || parameter == 8)))
        return TERMINAL_END;
    if (final == '~' && parameter == 3)
        return TERMINAL_DELETE;
    return final == 'Z' ? TERMINAL_BACKTAB : TERMINAL_OTHER;
}

/* A control sequence is taken whole, whether it is known or not. */
static int read_key(void)
{
    int byte = next_byte(), parameters[3] = {0};
    size_t index = 0;
    bool from_mouse = false;
    if (byte != TERMINAL_ESCAPE)
        return byte;
    while ((byte = next_byte_soon()) == TERMINAL_ESCAPE)
        continue;
    if (byte != '[' && byte != 'O')
        return byte ? byte : TERMINAL_ESCAPE;
    while ((byte = next_byte_soon()) >= ' ' && byte < '@') {
        from_mouse |= byte == '<';
        index += byte == ';';
        if (byte >= '0' && byte <= '9' && index < COUNT_OF(parameters))
            parameters[index] = MIN(10 * parameters[index] + byte - '0', 2 * SIDE_LIMIT);
    }
    if (from_mouse)
        return byte == 'M' ? mouse_event(parameters) : TERMINAL_OTHER;
    return key_event(byte, parameters[0]);
}

struct terminal_place terminal_mouse(void)
{
    return mouse;
}

/* Signals get through only within pselect, so that none can slip in just before it. */
static bool wait_for(fd_set *ready, int count, double seconds)
{
    time_t whole = (time_t)seconds;
    struct timespec timeout = {whole, (long)((seconds - (double)whole) * 1e9)};
    sigset_t usual;
    pthread_sigmask(SIG_BLOCK, NULL, &usual);
    signals_hold(true);
    bool any = !changed && !cli_interrupted() &&
               pselect(count, ready, NULL, NULL, seconds < 0 ? NULL : &timeout, &usual) > 0;
    signals_hold(false);
    return any;
}

int terminal_wait(int descriptor, double seconds)
{
    int keys = keyboard;
    fd_set ready;
    if (descriptor >= FD_SETSIZE)
        return TERMINAL_READABLE;
    FD_ZERO(&ready);
    if (descriptor >= 0)
        FD_SET(descriptor, &ready);
    if (keys >= 0)
        FD_SET(keys, &ready);
    errno = 0;
    if (wait_for(&ready, MAX(descriptor, keys) + 1, seconds))
        return keys >= 0 && FD_ISSET(keys, &ready) ? read_key() : TERMINAL_READABLE;
    if (errno == EBADF) /* The read will say what is wrong. */
        return TERMINAL_READABLE;
    return atomic_exchange(&changed, false) ? TERMINAL_CHANGED : TERMINAL_TIMEOUT;
}
