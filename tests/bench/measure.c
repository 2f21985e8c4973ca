/* measure RUNS COMMAND...: prints the best wall seconds of the runs, that run's CPU seconds and the
 * peak memory in KiB. The command's output is thrown away. */
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "check.h"

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

static struct rusage run(char **command)
{
    pid_t child = fork();
    CHECK(child >= 0);
    if (child == 0) {
        dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
        execvp(command[0], command);
        _exit(127);
    }
    int status;
    struct rusage usage;
    CHECK(wait4(child, &status, 0, &usage) == child);
    CHECK_THAT(status == 0, "%s failed", command[0]);
    return usage;
}

int main(int argc, char **argv)
{
    CHECK_THAT(argc > 2, "usage: measure RUNS COMMAND...");
    double best = 1e30, cpu = 0;
    long peak = 0;
    for (long runs = strtol(argv[1], NULL, 10); runs > 0; runs--) {
        double start = bt_clock_seconds();
        struct rusage usage = run(argv + 2);
        double wall = bt_clock_seconds() - start;
        if (wall < best) {
            best = wall;
            cpu = seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime);
        }
        if (usage.ru_maxrss > peak)
            peak = usage.ru_maxrss;
    }
    printf("%.5f %.5f %ld\n", best, cpu, peak);
    return 0;
}
