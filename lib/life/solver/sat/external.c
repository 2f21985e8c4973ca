#include "life/solver/sat/external.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/child.h"
#include "base/clock.h"
#include "base/memory.h"

enum { ARGUMENT_LIMIT = 64, EXIT_SATISFIABLE = 10, EXIT_UNSATISFIABLE = 20, EXIT_TIMEOUT = 124 };

static const struct known_solver {
    const char *command;
    const char *conflicts_option; /* takes the number */
    bool is_joined;               /* with it, in one word */
} known_solvers[] = {{"cadical -q", "-c", false}, {"kissat -q", "--conflicts=", true}};
#define STABLE_SEARCH_OPTION "--sat" /* of both */

/* For a limit on conflicts, where we do not know the solver's options. */
enum { CONFLICTS_PER_SECOND = 10000 };

struct sat_solver {
    char *path, *words;
    char *arguments[ARGUMENT_LIMIT + 1]; /* within `words` */
    const struct known_solver *known;    /* or NULL */
    char limit[32];                      /* an argument */
    struct bt_child child;
};

/* Leaves the path NULL if there is no such program. */
static bool take_command(struct sat_solver *solver, const char *command, struct error *error)
{
    free(solver->words);
    if (!(solver->words = solver->arguments[0] = strdup(command)))
        return FAIL_MEMORY(error);
    solver->arguments[1] = NULL;
    if ((solver->path = bt_program_find(command))) /* whole, as a path may hold blanks */
        return true;
    char *rest = NULL;
    size_t count = 0;
    for (char *from = solver->words; (solver->arguments[count] = strtok_r(from, " \t", &rest));) {
        if (count++ == ARGUMENT_LIMIT)
            return FAIL(error, "the solver's command has more than %d words", ARGUMENT_LIMIT);
        from = NULL;
    }
    if (count && !(solver->path = bt_program_find(solver->arguments[0])) && errno != ENOENT)
        return FAIL_MEMORY(error);
    return true;
}

static bool choose(struct sat_solver *solver, const char *command, struct error *error)
{
    if (command)
        return take_command(solver, command, error) &&
               (solver->path || FAIL(error, "cannot find the solver '%s' to run", command));
    for (size_t i = 0; i < COUNT_OF(known_solvers) && !solver->path; i++)
        if (!take_command(solver, (solver->known = &known_solvers[i])->command, error))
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
    bt_child_kill(&solver->child);
}

struct exchange {
    struct bt_child *child;
    const char *unsent;
    size_t unsent_size;
    struct reply reply;
    bool received_all, cut_off;
};

/* A solver may stop reading once it knows the answer, so a failure here is none of ours. */
static void send_more(struct exchange *exchange)
{
    long sent = bt_child_write(exchange->child, exchange->unsent, exchange->unsent_size);
    if (sent > 0) {
        exchange->unsent += sent;
        exchange->unsent_size -= (size_t)sent;
    }
    if (!exchange->unsent_size || (sent < 0 && errno != EAGAIN && errno != EINTR))
        bt_child_close_input(exchange->child);
}

static bool receive_more(struct exchange *exchange, struct error *error)
{
    char bytes[1 << 14];
    ssize_t size = read(exchange->child->output, bytes, sizeof bytes);
    if (size < 0)
        return errno == EAGAIN || errno == EINTR || FAIL_ERRNO(error, NULL, "cannot read from it");
    exchange->received_all = size == 0;
    return life_reply_read(&exchange->reply, bytes, (size_t)size, error);
}

/* Sends and listens at once, since a solver may fill its pipe before it has read everything. */
static bool run_exchange(struct exchange *exchange, const struct sat_budget *budget,
                         struct error *error)
{
    enum { POLL_MILLISECONDS = 20 };
    while (!(exchange->cut_off = sat_budget_is_spent(budget))) {
        bool ended = bt_child_has_ended(exchange->child);
        struct pollfd ends[] = {{exchange->received_all ? -1 : exchange->child->output, POLLIN, 0},
                                {exchange->child->input, POLLOUT, 0}};
        int timeout = ended ? 0 : exchange->received_all ? 1 : POLL_MILLISECONDS;
        if (poll(ends, COUNT_OF(ends), timeout) < 0) {
            if (errno != EINTR)
                return FAIL_ERRNO(error, NULL, "cannot wait for it");
            continue;
        }
        if (ended && !ends[0].revents)
            break;
        if (ends[1].revents)
            send_more(exchange);
        if (ends[0].revents && !receive_more(exchange, error))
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

static bool check_reply(struct reply *reply, int status, const struct formula *formula,
                        struct error *error)
{
    if (ran_out_of_time(status)) {
        reply->verdict = SAT_UNKNOWN;
        return true;
    }
    if (WIFSIGNALED(status))
        return FAIL(error, "it was ended by signal %d", WTERMSIG(status));
    int code = WEXITSTATUS(status);
    if (code && code != EXIT_SATISFIABLE && code != EXIT_UNSATISFIABLE)
        return (reply->has_status && reply->verdict == SAT_UNKNOWN) ||
               FAIL(error, "it ended with status %d", code);
    if (!life_reply_finish(reply, error))
        return false;
    if (code && reply->verdict != (code == EXIT_SATISFIABLE ? SAT_SATISFIABLE : SAT_UNSATISFIABLE))
        return FAIL(error, "its status, %d, contradicts its answer", code);
    return reply->verdict != SAT_SATISFIABLE || life_formula_holds(formula, reply->model) ||
           FAIL(error, "its solution does not satisfy the formula");
}

/* The command of a known solver has two words, and these follow. */
static void add_arguments(struct sat_solver *solver, const struct formula *formula,
                          uint32_t conflicts)
{
    const struct known_solver *known = solver->known;
    char **argument = solver->arguments + 2;
    if (formula->prefers_stable_mode)
        *argument++ = STABLE_SEARCH_OPTION;
    if (conflicts && !known->is_joined)
        *argument++ = (char *)known->conflicts_option;
    snprintf(solver->limit, sizeof solver->limit, "%s%lu",
             known->is_joined ? known->conflicts_option : "", (unsigned long)conflicts);
    if (conflicts)
        *argument++ = solver->limit;
    *argument = NULL;
}

static bool run_solver(struct sat_solver *solver, struct exchange *exchange,
                       const struct formula *formula, struct sat_budget budget, struct error *error)
{
    if (solver->known)
        add_arguments(solver, formula, budget.conflicts);
    else if (budget.conflicts)
        budget.deadline = fmin(budget.deadline, bt_clock_seconds() + (double)budget.conflicts /
                                                                         CONFLICTS_PER_SECOND);
    if (!bt_child_start(exchange->child, solver->path, solver->arguments, error))
        return false;
    bool received = run_exchange(exchange, &budget, error);
    int status = bt_child_finish(exchange->child);
    return received && (exchange->cut_off || check_reply(&exchange->reply, status, formula, error));
}

bool life_sat_solve(struct sat_solver *solver, const struct formula *formula,
                    const struct sat_budget *budget, enum sat_verdict *verdict, bool *model,
                    struct error *error)
{
    struct output *text = output_to_memory(error);
    if (!text)
        return false;
    life_formula_write(formula, text);
    struct exchange exchange = {&solver->child,
                                .reply = {model, .variable_count = formula->variable_count}};
    exchange.unsent = output_contents(text, &exchange.unsent_size);
    struct error fault;
    bool done = bt_output_check(text, error) &&
                (run_solver(solver, &exchange, formula, *budget, &fault) ||
                 FAIL(error, "the solver %s failed: %s", solver->path, fault.message));
    *verdict = exchange.cut_off ? SAT_UNKNOWN : exchange.reply.verdict;
    output_discard(text);
    return done;
}
