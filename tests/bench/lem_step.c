/* lem_step REQUESTS LEVEL: plays the level through `lemsim --step`, a frame a request, and waits
 * for each reply before it asks again. It starts afresh whenever the run is over. Prints the
 * requests a second. */
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "check.h"

int main(int argc, char **argv)
{
    int requests[2], replies[2];
    CHECK(argc == 3 && pipe(requests) == 0 && pipe(replies) == 0);
    pid_t child = fork();
    CHECK(child >= 0);
    if (child == 0) {
        dup2(requests[0], STDIN_FILENO);
        dup2(replies[1], STDOUT_FILENO);
        close(requests[1]);
        execlp("lemsim", "lemsim", "--step", argv[2], (char *)NULL);
        _exit(127);
    }
    close(replies[1]);
    FILE *from = fdopen(replies[0], "r");
    char *reply = NULL;
    size_t room = 0;
    long count = strtol(argv[1], NULL, 10);
    double start = bt_clock_seconds();
    for (long i = 0; i < count; i++) {
        const char *request = reply && strstr(reply, "\"over\":true")
                                  ? "{\"reset\":true}\n"
                                  : "{\"assign\":[],\"frames\":1}\n";
        CHECK(write(requests[1], request, strlen(request)) > 0);
        CHECK(from && getline(&reply, &room, from) > 0 && strstr(reply, "\"saved\""));
    }
    printf("%.0f\n", (double)count / (bt_clock_seconds() - start));
    free(reply);
    fclose(from);
    close(requests[1]);
    CHECK(waitpid(child, NULL, 0) == child);
    return 0;
}
