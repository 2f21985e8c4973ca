/* Two watched literals, first-UIP learning with minimisation, a move-to-front queue for decisions,
 * saved phases, and restarts and clause deletion by glue (LBD). */
#include "life/solver/sat/cdcl.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

/* Twice the variable, plus 1 for its negation. */
typedef uint32_t code;

/* A clause lies in the arena as a header and its codes, of which the first two are watched. Its
 * reference is the index of its first code, so 0 is none. */
enum { SIZE = -3, GLUE = -2, USED = -1, HEADER = 3 };
enum { KEPT_GLUE = 3, FIRST_REDUCTION = 2000, REDUCTION_STEP = 300, RESTART_GAP = 20 };

struct watch_list {
    struct watcher {
        code blocker; /* another literal of the clause: if it is true, so is the clause */
        uint32_t clause;
    } * at;
    size_t count, capacity;
};

struct cdcl_variable {
    uint32_t level, reason;
    uint32_t older, newer; /* in the queue; 0 at its ends */
    uint64_t stamp;        /* rises along the queue */
    bool was_false, is_marked;
};

struct decision_level {
    uint32_t start; /* on the trail */
    code assumption;
    uint64_t stamp; /* for counting the levels in a clause */
};

struct life_cdcl {
    uint32_t variable_count;
    struct cdcl_variable *variables;
    signed char *truth;         /* by code: 1, -1, or 0 if unassigned */
    struct watch_list *watches; /* by code */
    uint32_t *arena;
    size_t arena_size, arena_capacity;

    code *trail;
    uint32_t assigned, propagated, level;
    struct decision_level *levels;
    uint32_t newest, cursor; /* All that are newer than the cursor are assigned. */

    code *learnt;
    uint32_t *marked, learnt_size, marked_count;

    uint64_t stamp, conflicts, next_restart, next_reduction, reductions;
    double recent_glue, usual_glue;
    bool is_refuted, has_failed;
    struct error error;
};

static code code_of(literal which)
{
    return 2 * (code)abs(which) + (which < 0);
}

static void assign(struct life_cdcl *cdcl, code which, uint32_t reason)
{
    cdcl->truth[which] = 1;
    cdcl->truth[which ^ 1] = -1;
    cdcl->variables[which / 2].level = cdcl->level;
    cdcl->variables[which / 2].reason = reason;
    cdcl->trail[cdcl->assigned++] = which;
}

static void backtrack(struct life_cdcl *cdcl, uint32_t level)
{
    if (level >= cdcl->level)
        return;
    while (cdcl->assigned > cdcl->levels[level + 1].start) {
        code which = cdcl->trail[--cdcl->assigned];
        struct cdcl_variable *variable = &cdcl->variables[which / 2];
        cdcl->truth[which] = cdcl->truth[which ^ 1] = 0;
        variable->was_false = which & 1;
        if (variable->stamp > cdcl->variables[cdcl->cursor].stamp)
            cdcl->cursor = which / 2;
    }
    cdcl->propagated = cdcl->assigned;
    cdcl->level = level;
}

static void watch(struct life_cdcl *cdcl, code which, code blocker, uint32_t clause)
{
    struct watch_list *list = &cdcl->watches[which];
    if (RESERVE(list->at, list->capacity, list->count + 1, &cdcl->error))
        list->at[list->count++] = (struct watcher){blocker, clause};
    else
        cdcl->has_failed = true;
}

/* The codes may lie in the arena, past its end. Returns the reference. */
static uint32_t add_clause(struct life_cdcl *cdcl, const code *codes, uint32_t size, uint32_t glue)
{
    size_t clause = cdcl->arena_size + HEADER;
    if (clause + size > UINT32_MAX)
        bt_error_set_memory(&cdcl->error);
    if (clause + size > UINT32_MAX ||
        !RESERVE(cdcl->arena, cdcl->arena_capacity, clause + size, &cdcl->error)) {
        cdcl->has_failed = true;
        return 0;
    }
    code *at = memmove(cdcl->arena + clause, codes, size * sizeof *codes);
    at[SIZE] = size;
    at[GLUE] = glue;
    at[USED] = false;
    cdcl->arena_size = clause + size;
    watch(cdcl, at[0], at[1], (uint32_t)clause);
    watch(cdcl, at[1], at[0], (uint32_t)clause);
    return (uint32_t)clause;
}

/* Moves the second watch of a clause to a literal that is not false, if there is one. */
static bool move_watch(struct life_cdcl *cdcl, uint32_t clause)
{
    code *codes = cdcl->arena + clause, old = codes[1];
    for (uint32_t i = 2; i < codes[SIZE]; i++)
        if (cdcl->truth[codes[i]] >= 0) {
            codes[1] = codes[i];
            codes[i] = old;
            watch(cdcl, codes[1], codes[0], clause);
            return true;
        }
    return false;
}

/* Returns a clause that has become false, or 0. */
static uint32_t visit_watches(struct life_cdcl *cdcl, code falsified)
{
    struct watch_list *list = &cdcl->watches[falsified];
    const signed char *truth = cdcl->truth;
    struct watcher *kept = list->at;
    uint32_t conflict = 0;
    for (size_t i = 0, count = list->count; i < count; i++) {
        struct watcher entry = list->at[i];
        if (truth[entry.blocker] <= 0 && !conflict) {
            code *codes = cdcl->arena + entry.clause;
            entry.blocker = codes[0] ^= codes[1] ^ falsified;
            codes[1] = falsified;
            if (truth[entry.blocker] <= 0 && move_watch(cdcl, entry.clause))
                continue;
            if (truth[entry.blocker] < 0)
                conflict = entry.clause;
            else if (!truth[entry.blocker])
                assign(cdcl, entry.blocker, entry.clause);
        }
        *kept++ = entry;
    }
    list->count = list->count ? (size_t)(kept - list->at) : 0;
    return conflict;
}

static uint32_t propagate(struct life_cdcl *cdcl)
{
    uint32_t conflict = 0;
    while (!conflict && cdcl->propagated < cdcl->assigned)
        conflict = visit_watches(cdcl, cdcl->trail[cdcl->propagated++] ^ 1);
    return conflict;
}

/* The variable is assigned, or the cursor is set afterwards. */
static void move_to_front(struct life_cdcl *cdcl, uint32_t index)
{
    struct cdcl_variable *variables = cdcl->variables, *variable = &variables[index];
    variable->stamp = ++cdcl->stamp;
    if (index == cdcl->newest)
        return;
    variables[variable->older].newer = variable->newer;
    variables[variable->newer].older = variable->older;
    variable->older = cdcl->newest;
    variable->newer = 0;
    variables[cdcl->newest].newer = index;
    cdcl->newest = index;
}

static void mark(struct life_cdcl *cdcl, uint32_t index)
{
    cdcl->variables[index].is_marked = true;
    cdcl->marked[cdcl->marked_count++] = index;
}

/* Resolves the conflict with reasons until one literal of the last level is left. */
static void resolve(struct life_cdcl *cdcl, uint32_t clause)
{
    uint32_t open = 0, position = cdcl->assigned;
    cdcl->learnt_size = 1;
    do {
        code *codes = cdcl->arena + clause;
        codes[USED] = true;
        for (uint32_t i = 0; i < codes[SIZE]; i++) {
            const struct cdcl_variable *variable = &cdcl->variables[codes[i] / 2];
            if (variable->is_marked || !variable->level)
                continue;
            mark(cdcl, codes[i] / 2);
            if (variable->level == cdcl->level)
                open++;
            else
                cdcl->learnt[cdcl->learnt_size++] = codes[i];
        }
        while (!cdcl->variables[cdcl->trail[--position] / 2].is_marked)
            continue;
        clause = cdcl->variables[cdcl->trail[position] / 2].reason;
    } while (--open);
    cdcl->learnt[0] = cdcl->trail[position] ^ 1;
}

/* Whether the marked variables of earlier levels imply this one. Its reason has it first. */
static bool is_implied(struct life_cdcl *cdcl, uint32_t index, int depth)
{
    uint32_t reason = cdcl->variables[index].reason;
    if (!reason || !depth)
        return false;
    const code *codes = cdcl->arena + reason;
    for (uint32_t i = 1; i < codes[SIZE]; i++) {
        const struct cdcl_variable *cause = &cdcl->variables[codes[i] / 2];
        if (cause->is_marked || !cause->level)
            continue;
        if (!is_implied(cdcl, codes[i] / 2, depth - 1))
            return false;
        mark(cdcl, codes[i] / 2);
    }
    return true;
}

/* Drops the literals that the others imply, and puts the latest of the rest second. Returns the
 * number of levels. */
static uint32_t minimise(struct life_cdcl *cdcl)
{
    enum { DEPTH = 6 };
    code *learnt = cdcl->learnt;
    uint32_t size = 1, glue = 1;
    for (uint32_t i = 1; i < cdcl->learnt_size; i++) {
        code which = learnt[i];
        if (is_implied(cdcl, which / 2, DEPTH))
            continue;
        uint32_t level = cdcl->variables[which / 2].level;
        glue += cdcl->levels[level].stamp != cdcl->conflicts;
        cdcl->levels[level].stamp = cdcl->conflicts;
        bool is_latest = size > 1 && level > cdcl->variables[learnt[1] / 2].level;
        learnt[size++] = is_latest ? learnt[1] : which;
        learnt[1] = is_latest ? which : learnt[1];
    }
    cdcl->learnt_size = size;
    return glue;
}

static void learn(struct life_cdcl *cdcl, uint32_t conflict)
{
    cdcl->conflicts++;
    resolve(cdcl, conflict);
    for (uint32_t i = cdcl->marked_count; i--;)
        move_to_front(cdcl, cdcl->marked[i]);
    uint32_t glue = minimise(cdcl), size = cdcl->learnt_size;
    while (cdcl->marked_count)
        cdcl->variables[cdcl->marked[--cdcl->marked_count]].is_marked = false;
    cdcl->recent_glue += (glue - cdcl->recent_glue) / 32;
    cdcl->usual_glue += (glue - cdcl->usual_glue) / (double)MIN(cdcl->conflicts, 8192);
    backtrack(cdcl, size > 1 ? cdcl->variables[cdcl->learnt[1] / 2].level : 0);
    cdcl->cursor = cdcl->newest;
    assign(cdcl, cdcl->learnt[0], size > 1 ? add_clause(cdcl, cdcl->learnt, size, glue) : 0);
}

/* Deletes the learnt clauses of high glue that have not been used since the last time. */
static void reduce(struct life_cdcl *cdcl)
{
    backtrack(cdcl, 0);
    for (size_t i = 0; i < 2 * ((size_t)cdcl->variable_count + 1); i++)
        cdcl->watches[i].count = 0;
    size_t end = cdcl->arena_size;
    cdcl->arena_size = 0;
    for (size_t clause = HEADER; clause < end;) {
        const code *codes = cdcl->arena + clause;
        clause += codes[SIZE] + HEADER;
        if (codes[GLUE] <= KEPT_GLUE || codes[USED])
            add_clause(cdcl, codes, codes[SIZE], codes[GLUE]);
    }
    cdcl->next_reduction = cdcl->conflicts + FIRST_REDUCTION + ++cdcl->reductions * REDUCTION_STEP;
}

static void open_level(struct life_cdcl *cdcl, code assumption)
{
    struct decision_level *level = &cdcl->levels[++cdcl->level];
    level->start = cdcl->assigned;
    level->assumption = assumption;
}

/* Each assumption has a level, even if it holds already. The verdict is unknown while there is more
 * to decide. */
static enum sat_verdict decide(struct life_cdcl *cdcl, const literal *assumptions, size_t count)
{
    if (cdcl->level < count) {
        code which = code_of(assumptions[cdcl->level]);
        if (cdcl->truth[which] < 0)
            return SAT_UNSATISFIABLE;
        open_level(cdcl, which);
        if (!cdcl->truth[which])
            assign(cdcl, which, 0);
        return SAT_UNKNOWN;
    }
    if (cdcl->assigned == cdcl->variable_count)
        return SAT_SATISFIABLE;
    while (cdcl->truth[2 * cdcl->cursor])
        cdcl->cursor = cdcl->variables[cdcl->cursor].older;
    open_level(cdcl, 0);
    assign(cdcl, 2 * cdcl->cursor + cdcl->variables[cdcl->cursor].was_false, 0);
    return SAT_UNKNOWN;
}

static enum sat_verdict search(struct life_cdcl *cdcl, const literal *assumptions, size_t count,
                               const struct sat_budget *budget)
{
    enum sat_verdict verdict = SAT_UNKNOWN;
    while (verdict == SAT_UNKNOWN && !cdcl->has_failed && !cdcl->is_refuted) {
        uint32_t conflict = propagate(cdcl);
        if (conflict && !cdcl->level) {
            cdcl->is_refuted = true;
        } else if (conflict) {
            learn(cdcl, conflict);
            if (sat_budget_is_spent(budget))
                break;
        } else if (cdcl->conflicts >= cdcl->next_reduction) {
            reduce(cdcl);
        } else if (cdcl->conflicts >= cdcl->next_restart &&
                   cdcl->recent_glue > 1.1 * cdcl->usual_glue) {
            cdcl->next_restart = cdcl->conflicts + RESTART_GAP;
            backtrack(cdcl, (uint32_t)count);
        } else {
            verdict = decide(cdcl, assumptions, count);
        }
    }
    return cdcl->is_refuted ? SAT_UNSATISFIABLE : verdict;
}

bool life_cdcl_solve(struct life_cdcl *cdcl, const literal *assumptions, size_t count,
                     const struct sat_budget *budget, enum sat_verdict *verdict, bool *model,
                     struct error *error)
{
    uint32_t same = 0;
    while (same < MIN(count, cdcl->level) &&
           cdcl->levels[same + 1].assumption == code_of(assumptions[same]))
        same++;
    backtrack(cdcl, same);
    *verdict = search(cdcl, assumptions, count, budget);
    for (uint32_t i = 1; *verdict == SAT_SATISFIABLE && i <= cdcl->variable_count; i++)
        model[i] = cdcl->truth[2 * i] > 0;
    if (cdcl->has_failed)
        *error = cdcl->error;
    return !cdcl->has_failed;
}

/* Takes the clause that starts at `literals`, and returns the next. It may repeat a variable. */
static const literal *load_clause(struct life_cdcl *cdcl, const literal *literals)
{
    uint32_t size = 0;
    bool is_satisfied = false;
    for (; *literals; literals++) {
        code which = code_of(*literals);
        struct cdcl_variable *variable = &cdcl->variables[which / 2];
        is_satisfied |=
            cdcl->truth[which] > 0 || (variable->is_marked && variable->was_false != (which & 1));
        if (cdcl->truth[which] || variable->is_marked)
            continue;
        variable->is_marked = true;
        variable->was_false = which & 1;
        cdcl->learnt[size++] = which;
    }
    for (uint32_t i = 0; i < size; i++) {
        struct cdcl_variable *variable = &cdcl->variables[cdcl->learnt[i] / 2];
        variable->is_marked = variable->was_false = false;
    }
    if (!is_satisfied && size > 1)
        add_clause(cdcl, cdcl->learnt, size, 0);
    else if (!is_satisfied && size)
        assign(cdcl, cdcl->learnt[0], 0);
    cdcl->is_refuted |= !is_satisfied && !size;
    return literals + 1;
}

static bool allocate_arrays(struct life_cdcl *cdcl, struct error *error)
{
    size_t count = (size_t)cdcl->variable_count + 1;
    return (cdcl->variables = bt_allocate(count, sizeof *cdcl->variables, error)) &&
           (cdcl->truth = bt_allocate(2 * count, sizeof *cdcl->truth, error)) &&
           (cdcl->watches = bt_allocate(2 * count, sizeof *cdcl->watches, error)) &&
           (cdcl->trail = bt_allocate(count, sizeof *cdcl->trail, error)) &&
           (cdcl->levels = bt_allocate(count + 1, sizeof *cdcl->levels, error)) &&
           (cdcl->learnt = bt_allocate(count, sizeof *cdcl->learnt, error)) &&
           (cdcl->marked = bt_allocate(count, sizeof *cdcl->marked, error));
}

struct life_cdcl *life_cdcl_new(const struct formula *formula, struct error *error)
{
    struct life_cdcl *cdcl = bt_allocate(1, sizeof *cdcl, error);
    if (!cdcl)
        return NULL;
    cdcl->variable_count = (uint32_t)formula->variable_count;
    cdcl->next_reduction = FIRST_REDUCTION;
    if (!allocate_arrays(cdcl, error)) {
        life_cdcl_free(cdcl);
        return NULL;
    }
    for (uint32_t index = cdcl->variable_count; index; index--)
        move_to_front(cdcl, index);
    cdcl->cursor = cdcl->newest;
    for (size_t at = 0; at < formula->length;)
        at = (size_t)(load_clause(cdcl, formula->literals + at) - formula->literals);
    return cdcl;
}

void life_cdcl_free(struct life_cdcl *cdcl)
{
    if (!cdcl)
        return;
    for (size_t i = 0; cdcl->watches && i < 2 * ((size_t)cdcl->variable_count + 1); i++)
        free(cdcl->watches[i].at);
    free(cdcl->variables);
    free(cdcl->truth);
    free(cdcl->watches);
    free(cdcl->arena);
    free(cdcl->trail);
    free(cdcl->levels);
    free(cdcl->learnt);
    free(cdcl->marked);
    free(cdcl);
}
