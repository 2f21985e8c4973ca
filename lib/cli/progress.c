#include "cli/progress.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/text.h"
#include "cli/signals.h"

enum { BAR_WIDTH = 20 };
static const double quiet_seconds = 0.7, redraw_seconds = 0.1;

static atomic_bool visible;
static bool yielded;
static double started, next_draw, last_fraction;

void progress_erase(void)
{
    static const char erase[] = "\r\033[K";
    if (atomic_exchange(&visible, false) && write(STDERR_FILENO, erase, sizeof erase - 1) < 0)
        return;
}

void progress_yield(void)
{
    progress_erase();
    yielded = true;
}

static int terminal_width(void)
{
    struct winsize size;
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col : 80;
}

static void describe_bar(char *bar, size_t room, double fraction, double elapsed)
{
    int filled = (int)(fraction * BAR_WIDTH);
    int length = snprintf(bar, room, "[%-*.*s] %2d%%  ", BAR_WIDTH, filled, "####################",
                          (int)(fraction * 100));
    if (fraction < 0.001)
        return;
    long left = (long)(elapsed * (1 - fraction) / fraction + 0.5);
    snprintf(bar + length, room - (size_t)length, "%ld:%02ld left  ", left / 60, left % 60);
}

static void draw(double fraction, const char *text)
{
    double now = bt_clock_seconds();
    bool new_job = fraction < last_fraction;
    if (new_job)
        started = now;
    if (new_job || yielded)
        next_draw = now + quiet_seconds;
    yielded = false;
    last_fraction = fraction;
    if (now < next_draw)
        return;
    next_draw = now + redraw_seconds;
    char bar[80] = "", plain[160], line[240];
    if (fraction >= 0)
        describe_bar(bar, sizeof bar, MIN(fraction, 1), now - started);
    bt_text_make_plain(plain, sizeof plain, text, true);
    snprintf(line, sizeof line, "%s%s", bar, plain);
    visible = true;
    fprintf(stderr, "\r%.*s\033[K", terminal_width() - 1, line);
}

const struct monitor *cli_monitor(void)
{
    static struct monitor monitor;
    if (!monitor.stop) {
        const char *terminal = getenv("TERM");
        bool can_draw = isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0);
        monitor = (struct monitor){.stop = signals_stop_flag(), .report = can_draw ? draw : NULL};
        started = bt_clock_seconds();
        next_draw = started + quiet_seconds;
        last_fraction = -1;
    }
    return &monitor;
}
