#include "life/solver/child.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

enum { READ_END_OF_PIPE, WRITE_END_OF_PIPE, CANNOT_RUN = 127 };

static bool is_program(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0;
}

char *life_program_find(const char *name)
{
    const char *folders = getenv("PATH");
    if (strchr(name, '/')) {
        if (is_program(name))
            return strdup(name);
        folders = NULL;
    }
    while (folders) {
        int length = (int)strcspn(folders, ":");
        char *path;
        if (asprintf(&path, "%.*s/%s", length ? length : 1, length ? folders : ".", name) < 0)
            return NULL;
        if (is_program(path))
            return path;
        free(path);
        folders = folders[length] ? folders + length + 1 : NULL;
    }
    errno = ENOENT;
    return NULL;
}

/* Our handlers must not run in the child, where they would clean up after the wrong process. */
static void reset_signals(const sigset_t *mask)
{
    struct sigaction action;
    for (int number = 1; number < NSIG; number++)
        if (sigaction(number, NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            signal(number, SIG_DFL);
    signal(SIGTTOU, SIG_IGN); /* It is outside the foreground group, yet may print a complaint. */
    sigprocmask(SIG_SETMASK, mask, NULL);
}

static _Noreturn void become(const char *path, char *const *arguments, pid_t parent, int input,
                             int output)
{
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL); /* for when the parent has no chance to clean up */
#endif
    /* The copies lie clear of the standard descriptors, which may have been closed and reused. */
    input = fcntl(input, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    output = fcntl(output, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    if (getppid() == parent && dup2(input, STDIN_FILENO) >= 0 && dup2(output, STDOUT_FILENO) >= 0)
        execv(path, arguments);
    _exit(CANNOT_RUN);
}

/* Signals wait until the id is stored, so that no handler can miss the child. */
static bool spawn(struct child *child, const char *path, char *const *arguments, int input,
                  int output)
{
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    pid_t parent = getpid(), id = fork();
    if (id >= 0)
        setpgid(id, id); /* in both processes, as either may run first */
    if (id == 0) {
        reset_signals(&before);
        become(path, arguments, parent, input, output);
    }
    child->id = MAX(id, 0);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return id > 0;
}

static bool open_pipe(int ends[2], int ours)
{
    return pipe(ends) == 0 && fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 &&
           fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0 && fcntl(ends[ours], F_SETFL, O_NONBLOCK) == 0;
}

static void close_end(int *end)
{
    if (*end >= 0)
        close(*end);
    *end = -1;
}

bool life_child_start(struct child *child, const char *path, char *const *arguments,
                      struct error *error)
{
    int down[2] = {-1, -1}, up[2] = {-1, -1};
    signal(SIGCHLD, SIG_DFL); /* If we were started with it ignored, there would be no status. */
    bool started = (open_pipe(down, WRITE_END_OF_PIPE) && open_pipe(up, READ_END_OF_PIPE) &&
                    spawn(child, path, arguments, down[READ_END_OF_PIPE], up[WRITE_END_OF_PIPE])) ||
                   FAIL_ERRNO(error, NULL, "cannot start it");
    close_end(&down[READ_END_OF_PIPE]);
    close_end(&up[WRITE_END_OF_PIPE]);
    child->input = down[WRITE_END_OF_PIPE];
    child->output = up[READ_END_OF_PIPE];
    if (!started)
        life_child_finish(child);
    return started;
}

long life_child_write(struct child *child, const void *bytes, size_t size)
{
    sigset_t broken_pipe, before, pending;
    sigemptyset(&broken_pipe);
    sigaddset(&broken_pipe, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &broken_pipe, &before);
    ssize_t written = write(child->input, bytes, size);
    int cause = errno, number;
    if (sigpending(&pending) == 0 && sigismember(&pending, SIGPIPE))
        sigwait(&broken_pipe, &number);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    errno = cause;
    return written;
}

void life_child_close_input(struct child *child)
{
    close_end(&child->input);
}

/* The child is not reaped here, so its id cannot pass to a stranger before we kill its group. */
bool life_child_has_ended(const struct child *child)
{
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)child->id, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid;
}

void life_child_kill(struct child *child)
{
    pid_t id = child->id;
    if (id) {
        kill(-id, SIGKILL);
        kill(id, SIGKILL); /* in case it has left its group */
    }
}

int life_child_finish(struct child *child)
{
    life_child_kill(child);
    close_end(&child->input);
    close_end(&child->output);
    int status = 0;
    pid_t id = atomic_exchange(&child->id, 0);
    while (id && waitpid(id, &status, 0) < 0 && errno == EINTR)
        continue;
    return status;
}
