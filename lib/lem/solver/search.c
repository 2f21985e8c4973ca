#include "lem/solver/search.h"

#include <limits.h>
#include <stdlib.h>

enum {
    ARCHIVE_BYTES = 96 << 20,
    WIDENING_NODES = 400,
    PROGRESS = SKILL_COST / 4,
    SIGNIFICANT_GAIN = SKILL_COST / 8, /* A gain of so much renews the patience. */
};

/* No parameters suit every level, so restarts take these in turn. */
/* clang-format off */
static const struct lem_search_parameters portfolio[] = {
    /* visits, spent, idle, cell, failure, relaxed, sampled */
    { 8, 16, 64, 4, 3 * SKILL_COST, true,  true},
    {16, 16,  0, 5, 6 * SKILL_COST, true,  true},
    { 7, 16, 64, 4, 3 * SKILL_COST, false, false},
    {12,  8, 96, 5, 4 * SKILL_COST, true,  true},
    {24, 24,  0, 3, 2 * SKILL_COST, true,  true},
    { 7, 16, 64, 5, 8 * SKILL_COST, true,  true},
    {10, 12, 24, 4, 3 * SKILL_COST, true,  false},
    {14, 16,  0, 4, 3 * SKILL_COST, false, true},
};
/* clang-format on */

struct lem_search_thread {
    struct lem_worker *worker; /* made on first use */
    bool failed;
    struct error error;
};

static unsigned thread_count(const struct lem_search *search)
{
    return search->pool ? bt_pool_size(search->pool) : 1;
}

bool lem_search_init(struct lem_search *search, struct error *error)
{
    search->problem.history = &search->history;
    search->problem.tried = bt_allocate(TRIED_BITS / 8, 1, error);
    search->threads = bt_allocate(thread_count(search), sizeof *search->threads, error);
    return search->problem.tried && search->threads &&
           lem_move_graph_init(&search->graph, search->problem.level, error) &&
           lem_cost_model_init(&search->problem.model, &search->graph, error);
}

void lem_search_clear(struct lem_search *search)
{
    for (unsigned i = 0; search->threads && i < thread_count(search); i++)
        lem_worker_free(search->threads[i].worker);
    for (int i = 0; i < ROUND_LIMIT; i++) {
        plan_clear(&search->expansions[i].donor);
        for (int child = 0; child < BATCH_SIZE; child++)
            plan_clear(&search->expansions[i].children[child].plan);
    }
    for (int i = 0; i < DONORS; i++)
        plan_clear(&search->donors[i]);
    lem_archive_clear(&search->archive);
    lem_move_graph_clear(&search->graph);
    plan_clear(&search->best);
    free(search->threads);
    lem_cost_model_clear(&search->problem.model);
    free(search->problem.tried);
}

static void run_expansion(void *context, size_t index, unsigned number)
{
    struct lem_search *search = context;
    struct lem_search_thread *thread = &search->threads[number];
    struct lem_expansion *expansion = &search->expansions[index];
    if (expansion->kind != EXPAND_EVALUATE && search_must_stop(&search->problem)) {
        expansion->count = 0;
        return;
    }
    if (!thread->worker)
        thread->worker = lem_worker_new(&search->problem, &thread->error);
    if (!thread->worker || !lem_worker_run(thread->worker, expansion, &thread->error))
        thread->failed = true;
}

static bool is_progress(const struct lem_evaluation *before, const struct lem_evaluation *after)
{
    return after->crowd_cost + PROGRESS < before->crowd_cost ||
           after->leader_cost + PROGRESS < before->leader_cost ||
           after->entrance_cost + PROGRESS < before->entrance_cost;
}

static bool add_child(struct lem_search *search, const struct lem_candidate *parent,
                      struct lem_candidate *child, struct error *error)
{
    struct lem_move move = child->mutation.move;
    bool progress = is_progress(&parent->evaluation, &child->evaluation), novel;
    child->idle = progress ? 0 : parent->idle + (move.position != 0);
    if (!lem_archive_add(&search->archive, child, &novel, error))
        return false;
    if (move.position)
        history_update(&search->history, move, novel, novel && progress);
    int saved = child->evaluation.saved, best = search->problem.best_saved;
    int cost = remaining_cost(&child->evaluation) + child->evaluation.spent / 2;
    if (saved < best || (saved == best && (best || cost >= search->best_cost)))
        return true;
    search->best_cost = cost;
    search->problem.best_saved = child->evaluation.saved;
    return lem_plan_copy(&search->best, &child->plan, error);
}

static bool add_children(struct lem_search *search, struct lem_expansion *expansion,
                         struct error *error)
{
    search->nodes += (uint64_t)MAX(expansion->count, 1);
    for (int i = 0; i < expansion->count; i++) {
        search->problem.tried[expansion->hashes[i] / 8] |= 1 << expansion->hashes[i] % 8;
        if (!add_child(search, &expansion->parent, &expansion->children[i], error))
            return false;
    }
    return true;
}

static bool expand_all(struct lem_search *search, size_t count, struct error *error)
{
    bt_pool_run(search->pool, count, run_expansion, search);
    for (unsigned i = 0; i < thread_count(search); i++) {
        if (search->threads[i].failed) {
            *error = search->threads[i].error;
            return false;
        }
    }
    return true;
}

/* The result is the first child of the first expansion. */
static bool evaluate(struct lem_search *search, const struct plan *plan, bool sampled,
                     struct error *error)
{
    struct lem_expansion *expansion = &search->expansions[0];
    expansion->kind = EXPAND_EVALUATE;
    expansion->parent = (struct lem_candidate){0};
    expansion->count = 1;
    expansion->children[0].sampled = sampled;
    expansion->children[0].mutation = (struct lem_mutation){0};
    if (!lem_plan_copy(&expansion->children[0].plan, plan, error))
        return false;
    lem_plan_sort(&expansion->children[0].plan);
    return expand_all(search, 1, error);
}

bool lem_search_evaluate(struct lem_search *search, const struct plan *plan,
                         struct lem_evaluation *evaluation, struct error *error)
{
    search->problem.best_saved = -1; /* so that the count of the saved is confirmed */
    bool ok = evaluate(search, plan, false, error);
    *evaluation = search->expansions[0].children[0].evaluation;
    return ok;
}

static bool start_from(struct lem_search *search, const struct plan *plan, struct error *error)
{
    return evaluate(search, plan, search->archive.parameters->sampled, error) &&
           add_children(search, &search->expansions[0], error);
}

static bool pick_parent(struct lem_search *search, struct lem_expansion *expansion,
                        struct error *error)
{
    bool first_turn;
    expansion->parent = *lem_archive_pick(&search->archive, &first_turn);
    expansion->kind = first_turn && !expansion->parent.idle ? EXPAND_SIMPLIFY : EXPAND_MUTATE;
    expansion->seed = random_next(&search->random);
    struct plan *donor = &search->donors[random_below(&search->random, DONORS)];
    return lem_plan_copy(&expansion->donor, donor, error) &&
           lem_plan_copy(donor, &expansion->parent.plan, error);
}

/* Narrow rounds get deep soon, and wide ones keep the threads busy. So they widen with the number
 * of nodes since the last gain. */
static bool run_round(struct lem_search *search, uint64_t since_gain, struct error *error)
{
    size_t width = MIN(QUEUES + since_gain / WIDENING_NODES, ROUND_LIMIT), count = 0;
    for (uint64_t nodes = search->node_limit - search->nodes; count < width && nodes; count++) {
        struct lem_expansion *expansion = &search->expansions[count];
        if (!pick_parent(search, expansion, error))
            return false;
        expansion->count = (int)MIN(nodes, BATCH_SIZE);
        nodes -= (uint64_t)expansion->count;
    }
    bool ok = expand_all(search, count, error);
    for (size_t i = 0; ok && i < count; i++)
        ok = add_children(search, &search->expansions[i], error);
    return ok;
}

static bool begin_attempt(struct lem_search *search, int target, const struct plan *hint,
                          struct error *error)
{
    struct lem_problem *problem = &search->problem;
    unsigned attempt = search->attempts++;
    lem_archive_begin(&search->archive, &portfolio[attempt % COUNT_OF(portfolio)]);
    memset(problem->tried, 0, TRIED_BITS / 8);
    problem->best_saved = -1;
    problem->model.failure_cost = search->archive.parameters->failure_cost;
    problem->model.relaxed = search->archive.parameters->relaxed;
    problem->model.cell_shift = search->archive.parameters->cell_shift;
    return lem_cost_model_set_target(&problem->model, target, attempt ? &search->random : NULL,
                                     error) &&
           start_from(search, &(struct plan){0}, error) &&
           (!hint->count || !lem_search_may_go_on(search) || start_from(search, hint, error));
}

bool lem_search_may_go_on(const struct lem_search *search)
{
    return search->nodes < search->node_limit && !search_must_stop(&search->problem);
}

bool lem_search_attempt(struct lem_search *search, int target, const struct plan *hint,
                        uint64_t patience, struct error *error)
{
    const struct lem_archive *archive = &search->archive;
    bool ok = begin_attempt(search, target, hint, error);
    int to_beat = INT_MAX;
    uint64_t last_gain = search->nodes;
    while (ok && search->problem.best_saved < target && search->nodes - last_gain < patience &&
           archive->bytes < ARCHIVE_BYTES && lem_search_may_go_on(search)) {
        ok = run_round(search, search->nodes - last_gain, error);
        search->after_round(search->context);
        if (archive->least < to_beat) {
            to_beat = archive->least - SIGNIFICANT_GAIN;
            last_gain = search->nodes;
        }
    }
    return ok;
}
