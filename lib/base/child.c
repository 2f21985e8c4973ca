#include "base/child.h"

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

char *bt_program_find(const char *name)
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
    for (int number = 1; number < NSIG; number++)
        if (signal(number, SIG_DFL) == SIG_IGN)
            signal(number, SIG_IGN);
    signal(SIGTTOU, SIG_IGN); /* It is outside the foreground group, yet may print a complaint. */
    sigprocmask(SIG_SETMASK, mask, NULL);
}

static _Noreturn void exec_in_child(const char *path, char *const *arguments, pid_t parent,
                                    int input, int output)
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
static bool spawn(struct bt_child *child, const char *path, char *const *arguments, int input,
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
        exec_in_child(path, arguments, parent, input, output);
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

bool bt_child_start(struct bt_child *child, const char *path, char *const *arguments,
                    struct error *error)
{
    int down[2] = {-1, -1}, up[2] = {-1, -1};
    bool started = (open_pipe(down, WRITE_END_OF_PIPE) && open_pipe(up, READ_END_OF_PIPE) &&
                    spawn(child, path, arguments, down[READ_END_OF_PIPE], up[WRITE_END_OF_PIPE])) ||
                   FAIL_ERRNO(error, NULL, "cannot start it");
    close_end(&down[READ_END_OF_PIPE]);
    close_end(&up[WRITE_END_OF_PIPE]);
    child->input = down[WRITE_END_OF_PIPE];
    child->output = up[READ_END_OF_PIPE];
    if (!started)
        bt_child_finish(child);
    return started;
}

long bt_child_write(struct bt_child *child, const void *bytes, size_t size)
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

void bt_child_close_input(struct bt_child *child)
{
    close_end(&child->input);
}

/* The child is not reaped here, so its id cannot pass to a stranger before we kill its group. */
bool bt_child_has_ended(const struct bt_child *child)
{
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)child->id, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid;
}

void bt_child_kill(struct bt_child *child)
{
    pid_t id = child->id;
    if (id) {
        kill(-id, SIGKILL);
        kill(id, SIGKILL); /* in case it has left its group */
    }
}

int bt_child_finish(struct bt_child *child)
{
    bt_child_kill(child);
    close_end(&child->input);
    close_end(&child->output);
    int status = 0;
    pid_t id = atomic_exchange(&child->id, 0);
    while (id && waitpid(id, &status, 0) < 0 && errno == EINTR)
        continue;
    return status;
}
