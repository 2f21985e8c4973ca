#include "life/solver/sat.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "life/solver/child.h"

enum { ARGUMENT_LIMIT = 64, EXIT_SATISFIABLE = 10, EXIT_UNSATISFIABLE = 20, EXIT_TIMEOUT = 124 };

static const char *const known_solvers[] = {"cadical -q", "kissat -q"};
#define STABLE_SEARCH_OPTION "--sat" /* of both */

struct sat_solver {
    char *path, *words;
    char *arguments[ARGUMENT_LIMIT + 1]; /* within `words` */
    bool is_known;
    struct child child;
};

/* Leaves the path NULL if there is no such program. */
static bool take_command(struct sat_solver *solver, const char *command, struct error *error)
{
    free(solver->words);
    if (!(solver->words = solver->arguments[0] = strdup(command)))
        return FAIL_MEMORY(error);
    solver->arguments[1] = NULL;
    if ((solver->path = life_program_find(command))) /* whole, as a path may hold blanks */
        return true;
    char *rest = NULL;
    size_t count = 0;
    for (char *from = solver->words; (solver->arguments[count] = strtok_r(from, " \t", &rest));) {
        if (count++ == ARGUMENT_LIMIT)
            return FAIL(error, "the solver's command has more than %d words", ARGUMENT_LIMIT);
        from = NULL;
    }
    if (count && !(solver->path = life_program_find(solver->arguments[0])) && errno != ENOENT)
        return FAIL_MEMORY(error);
    return true;
}

static bool choose(struct sat_solver *solver, const char *command, struct error *error)
{
    if (command)
        return take_command(solver, command, error) &&
               (solver->path || FAIL(error, "cannot find the solver '%s' to run", command));
    solver->is_known = true;
    for (size_t i = 0; i < COUNT_OF(known_solvers) && !solver->path; i++)
        if (!take_command(solver, known_solvers[i], error))
            return false;
    return solver->path || FAIL(error, "no SAT solver is on PATH: install cadical (as with 'apt "
                                       "install cadical') or kissat, or name one with --solver");
}

struct sat_solver *life_sat_solver_new(const char *command, struct error *error)
{
    struct sat_solver *solver = bt_allocate(1, sizeof *solver, error);
    if (solver && !choose(solver, command, error)) {
        life_sat_solver_free(solver);
        return NULL;
    }
    return solver;
}

void life_sat_solver_free(struct sat_solver *solver)
{
    if (!solver)
        return;
    free(solver->path);
    free(solver->words);
    free(solver);
}

void life_sat_solver_kill(struct sat_solver *solver)
{
    life_child_kill(&solver->child);
}

struct talk {
    struct child *child;
    const char *unsent;
    size_t unsent_size;
    struct reply reply;
    bool heard_all, cut_off;
};

/* A solver may stop reading once it knows the answer, so a failure here is none of ours. */
static void send_more(struct talk *talk)
{
    long sent = life_child_write(talk->child, talk->unsent, talk->unsent_size);
    if (sent > 0) {
        talk->unsent += sent;
        talk->unsent_size -= (size_t)sent;
    }
    if (!talk->unsent_size || (sent < 0 && errno != EAGAIN && errno != EINTR))
        life_child_close_input(talk->child);
}

static bool hear_more(struct talk *talk, struct error *error)
{
    char bytes[1 << 14];
    ssize_t size = read(talk->child->output, bytes, sizeof bytes);
    if (size < 0)
        return errno == EAGAIN || errno == EINTR || FAIL_ERRNO(error, NULL, "cannot read from it");
    talk->heard_all = size == 0;
    return life_reply_read(&talk->reply, bytes, (size_t)size, error);
}

static bool is_spent(const struct sat_budget *budget)
{
    return monitor_stopped(budget->monitor) || bt_clock_seconds() >= budget->deadline;
}

/* Sends and listens at once, since a solver may fill its pipe before it has read everything. */
static bool converse(struct talk *talk, const struct sat_budget *budget, struct error *error)
{
    enum { GLANCE_MILLISECONDS = 20 };
    while (!(talk->cut_off = is_spent(budget))) {
        bool ended = life_child_has_ended(talk->child);
        struct pollfd ends[] = {{talk->heard_all ? -1 : talk->child->output, POLLIN, 0},
                                {talk->child->input, POLLOUT, 0}};
        int patience = ended ? 0 : talk->heard_all ? 1 : GLANCE_MILLISECONDS;
        if (poll(ends, COUNT_OF(ends), patience) < 0) {
            if (errno != EINTR)
                return FAIL_ERRNO(error, NULL, "cannot wait for it");
            continue;
        }
        if (ended && !ends[0].revents)
            break;
        if (ends[1].revents)
            send_more(talk);
        if (ends[0].revents && !hear_more(talk, error))
            return false;
    }
    return true;
}

/* As under timeout(1), alarm(2) or a limit on processor time. */
static bool ran_out_of_time(int status)
{
    return WIFSIGNALED(status) ? WTERMSIG(status) == SIGXCPU || WTERMSIG(status) == SIGALRM
                               : WEXITSTATUS(status) == EXIT_TIMEOUT;
}

static bool judge(struct reply *reply, int status, const struct formula *formula,
                  struct error *error)
{
    if (ran_out_of_time(status)) {
        reply->verdict = VERDICT_UNDECIDED;
        return true;
    }
    if (WIFSIGNALED(status))
        return FAIL(error, "it was ended by signal %d", WTERMSIG(status));
    int code = WEXITSTATUS(status);
    if (code && code != EXIT_SATISFIABLE && code != EXIT_UNSATISFIABLE)
        return (reply->has_status && reply->verdict == VERDICT_UNDECIDED) ||
               FAIL(error, "it ended with status %d", code);
    if (!life_reply_finish(reply, error))
        return false;
    if (code && reply->verdict != (code == EXIT_SATISFIABLE ? VERDICT_YES : VERDICT_NO))
        return FAIL(error, "its status, %d, contradicts its answer", code);
    return reply->verdict != VERDICT_YES || life_formula_holds(formula, reply->values) ||
           FAIL(error, "its solution does not satisfy the formula");
}

static bool consult(struct sat_solver *solver, struct talk *talk, const struct formula *formula,
                    const struct sat_budget *budget, struct error *error)
{
    if (solver->is_known)
        solver->arguments[2] = formula->likes_stable_search ? STABLE_SEARCH_OPTION : NULL;
    if (!life_child_start(talk->child, solver->path, solver->arguments, error))
        return false;
    bool heard = converse(talk, budget, error);
    int status = life_child_finish(talk->child);
    return heard && (talk->cut_off || judge(&talk->reply, status, formula, error));
}

bool life_sat_solve(struct sat_solver *solver, const struct formula *formula,
                    const struct sat_budget *budget, enum verdict *verdict, bool *values,
                    struct error *error)
{
    struct output *text = output_to_memory(error);
    if (!text)
        return false;
    life_formula_write(formula, text);
    struct talk talk = {&solver->child,
                        .reply = {values, .variable_count = formula->variable_count}};
    talk.unsent = output_contents(text, &talk.unsent_size);
    struct error fault;
    bool done = bt_output_check(text, error) &&
                (consult(solver, &talk, formula, budget, &fault) ||
                 FAIL(error, "the solver %s failed: %s", solver->path, fault.message));
    *verdict = talk.cut_off ? VERDICT_UNDECIDED : talk.reply.verdict;
    output_discard(text);
    return done;
}
