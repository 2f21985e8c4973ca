#include "cli/signals.h"

#include <pthread.h>
#include <signal.h>

#include "base/clock.h"
#include "base/macros.h"

static const int fatal_signals[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGPIPE, SIGTERM,
                                    SIGXCPU, SIGALRM, SIGUSR1, SIGUSR2};

static atomic_bool deferring, stop;
static atomic_int deferred_signal;
static void (*_Atomic abort_cleanup)(void);
static void (*last_step)(void);

static void end_by(int number)
{
    signal(number, SIG_DFL);
    raise(number);
}

/* Whether to let the tool go on. timeout(1) signals its command and then the whole group, and a
 * hang-up comes from both the kernel and the shell, so a prompt repeat is no second request. One
 * from the keyboard has no sender. */
static bool defer_signal(int number, const siginfo_t *info)
{
    static const double repeat_seconds = 1;
    static double deferred_at;
    if (stop)
        return number == deferred_signal && (info->si_pid || number == SIGHUP) &&
               bt_clock_seconds() < deferred_at + repeat_seconds;
    if (!deferring || number == SIGPIPE)
        return false;
    deferred_at = bt_clock_seconds();
    deferred_signal = number;
    stop = true;
    return true;
}

static void handle(int number, siginfo_t *info, void *context)
{
    (void)context;
    if (defer_signal(number, info))
        return;
    signals_run_cleanup();
    last_step();
    end_by(number);
}

void signals_install(void (*before_end)(void))
{
    last_step = before_end;
    struct sigaction action = {.sa_sigaction = handle, .sa_flags = SA_SIGINFO | SA_RESTART}, before;
    sigfillset(&action.sa_mask);
    for (size_t i = 0; i < COUNT_OF(fatal_signals); i++)
        if (sigaction(fatal_signals[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(fatal_signals[i], &action, NULL);
    signal(SIGXFSZ, SIG_IGN); /* A file that is too large is then a failed write like any other. */
}

void signals_hold(bool hold)
{
    static sigset_t before;
    static int depth;
    sigset_t all;
    sigfillset(&all);
    depth += hold ? 1 : -1;
    if (hold && depth == 1)
        pthread_sigmask(SIG_SETMASK, &all, &before);
    if (depth == 0)
        pthread_sigmask(SIG_SETMASK, &before, NULL);
}

const atomic_bool *signals_stop_flag(void)
{
    return &stop;
}

void signals_run_cleanup(void)
{
    void (*cleanup)(void) = atomic_exchange(&abort_cleanup, NULL);
    if (cleanup)
        cleanup();
}

void signals_deliver_deferred(void)
{
    if (stop)
        end_by(deferred_signal);
}

void cli_defer_interrupts(bool defer)
{
    deferring = defer;
}

bool cli_interrupted(void)
{
    return stop;
}

void cli_on_abort(void (*cleanup)(void))
{
    abort_cleanup = cleanup;
}
