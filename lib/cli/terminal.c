#include "cli/terminal.h"

#include <errno.h>
#include <fcntl.h>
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

enum { SIDE_LIMIT = 2048, ESCAPE = 0x1B };

static const int watched[] = {SIGTSTP, SIGCONT, SIGWINCH};

static struct sigaction earlier_actions[COUNT_OF(watched)];
static struct termios usual_mode;
static atomic_int keyboard = -1;
static atomic_bool entered, changed;
static bool taken;

struct terminal_size terminal_size(void)
{
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || !size.ws_col || !size.ws_row)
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

/* The next four run in signal handlers too. */

static void send_text(const char *text)
{
    for (ssize_t sent = 1; *text && sent > 0; text += MAX(sent, 0))
        sent = write(STDOUT_FILENO, text, strlen(text));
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
    send_text("\033[?1049h\033[?25l");
}

static void leave(void)
{
    if (!entered)
        return;
    send_text("\033[?2026l\033[m\033[?25h\033[?1049l");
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

void terminal_take(void)
{
    struct sigaction action = {.sa_handler = handle, .sa_flags = SA_RESTART | SA_NODEFER};
    keyboard = open_keyboard();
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

void terminal_give_back(void)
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

/* Any sequence but an arrow's is swallowed whole, and comes out as a mere Escape. */
static int read_key(void)
{
    int byte = next_byte();
    if (byte != ESCAPE)
        return byte;
    byte = next_byte();
    if (byte != '[' && byte != 'O')
        return ESCAPE;
    do
        byte = next_byte();
    while (byte >= ' ' && byte < '@');
    return byte >= 'A' && byte <= 'D' ? TERMINAL_UP + (byte - 'A') : ESCAPE;
}

/* Signals get through only within pselect, so that none can slip in just before it. */
static bool wait_for(fd_set *ready, int count, double seconds)
{
    time_t whole = (time_t)seconds;
    struct timespec timeout = {whole, (long)((seconds - (double)whole) * 1e9)};
    sigset_t usual;
    pthread_sigmask(SIG_BLOCK, NULL, &usual);
    signals_hold(true);
    bool any =
        !changed && pselect(count, ready, NULL, NULL, seconds < 0 ? NULL : &timeout, &usual) > 0;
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
