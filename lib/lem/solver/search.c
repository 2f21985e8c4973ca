#include "lem/solver/search.h"

#include <limits.h>
#include <stdlib.h>

enum {
    ARCHIVE_BYTES = 96 << 20,
    PATIENT_ROUNDS = 64, /* The patience of an attempt lasts at least so many of its widest. */
    PROGRESS = SKILL_COST / 4,
    REVIVAL = SKILL_COST / 8, /* A gain of so much renews the patience. */
};

/* None suits every level, so attempts take them in turn. */
static const struct temperament temperaments[] = {
    {.heat = 7, .thrift = 16, .idle_cost = 64, .grain = 4, .thin = true},
    {.heat = 14, .thrift = 16, .idle_cost = 0, .grain = 4, .thin = true},
    {.heat = 5, .thrift = 20, .idle_cost = 64, .grain = 4, .thin = false},
    {.heat = 10, .thrift = 8, .idle_cost = 96, .grain = 5, .thin = true},
    {.heat = 18, .thrift = 24, .idle_cost = 0, .grain = 3, .thin = true},
    {.heat = 10, .thrift = 12, .idle_cost = 24, .grain = 4, .thin = false},
};

struct search_worker {
    struct scout *scout; /* made on first use */
    bool failed;
    struct error error;
};

static unsigned worker_count(const struct search *search)
{
    return search->pool ? bt_pool_size(search->pool) : 1;
}

bool lem_search_init(struct search *search, struct error *error)
{
    search->quest.lore = &search->lore;
    search->quest.tried = bt_allocate(TRIED_BITS / 8, 1, error);
    search->workers = bt_allocate(worker_count(search), sizeof *search->workers, error);
    return search->quest.tried && search->workers &&
           lem_compass_init(&search->compass, search->quest.level, error) &&
           lem_yardstick_init(&search->quest.yardstick, &search->compass, error);
}

void lem_search_clear(struct search *search)
{
    for (unsigned i = 0; search->workers && i < worker_count(search); i++)
        lem_scout_free(search->workers[i].scout);
    for (int i = 0; i < ROUND_LIMIT; i++)
        for (int child = 0; child < BROOD; child++)
            plan_clear(&search->errands[i].children[child].plan);
    lem_archive_clear(&search->archive);
    lem_compass_clear(&search->compass);
    plan_clear(&search->best);
    free(search->workers);
    lem_yardstick_clear(&search->quest.yardstick);
    free(search->quest.tried);
}

static void run_errand(void *context, size_t index, unsigned number)
{
    struct search *search = context;
    struct search_worker *worker = &search->workers[number];
    struct errand *errand = &search->errands[index];
    if (errand->kind != ERRAND_APPRAISE && quest_is_called_off(&search->quest)) {
        errand->count = 0;
        return;
    }
    if (!worker->scout)
        worker->scout = lem_scout_new(&search->quest, &worker->error);
    if (!worker->scout || !lem_scout_run(worker->scout, errand, &worker->error))
        worker->failed = true;
}

static bool is_progress(const struct outlook *before, const struct outlook *after)
{
    return after->crowd + PROGRESS < before->crowd || after->lead + PROGRESS < before->lead ||
           after->route + PROGRESS < before->route;
}

static bool file_child(struct search *search, const struct candidate *parent,
                       struct candidate *child, struct error *error)
{
    struct deed deed = child->novelty.deed;
    bool progress = is_progress(&parent->outlook, &child->outlook), news;
    child->idle = progress ? 0 : parent->idle + (deed.spot != 0);
    if (!lem_archive_add(&search->archive, child, &news, error))
        return false;
    if (deed.spot)
        lore_learn(&search->lore, deed, news, news && progress);
    if (child->outlook.saved <= search->quest.record)
        return true;
    search->quest.record = child->outlook.saved;
    return lem_plan_copy(&search->best, &child->plan, error);
}

static bool file_children(struct search *search, struct errand *errand, struct error *error)
{
    search->nodes += (uint64_t)MAX(errand->count, 1);
    for (int i = 0; i < errand->count; i++) {
        search->quest.tried[errand->hashes[i] / 8] |= 1 << errand->hashes[i] % 8;
        if (!file_child(search, &errand->parent, &errand->children[i], error))
            return false;
    }
    return true;
}

static bool run_round(struct search *search, size_t count, struct error *error)
{
    bt_pool_run(search->pool, count, run_errand, search);
    for (unsigned i = 0; i < worker_count(search); i++) {
        if (search->workers[i].failed) {
            *error = search->workers[i].error;
            return false;
        }
    }
    for (size_t i = 0; i < count; i++)
        if (!file_children(search, &search->errands[i], error))
            return false;
    return true;
}

static bool start_from(struct search *search, const struct plan *plan, struct error *error)
{
    struct errand *errand = &search->errands[0];
    errand->kind = ERRAND_APPRAISE;
    errand->parent = (struct candidate){0};
    errand->count = 1;
    errand->children[0].thin = search->archive.temperament->thin;
    errand->children[0].novelty = (struct novelty){0};
    if (!lem_plan_copy(&errand->children[0].plan, plan, error))
        return false;
    lem_plan_sort(&errand->children[0].plan);
    return run_round(search, 1, error);
}

/* Narrow rounds get deep soon, and wide ones keep many threads busy. Returns the width. */
static size_t plan_round(struct search *search, uint64_t patience)
{
    size_t width = MIN(MAX(QUEUES, patience / BROOD / PATIENT_ROUNDS), ROUND_LIMIT), count = 0;
    for (uint64_t nodes = search->node_limit - search->nodes; count < width && nodes; count++) {
        struct errand *errand = &search->errands[count];
        bool first_turn;
        errand->parent = *lem_archive_pick(&search->archive, &first_turn);
        errand->kind = first_turn && !errand->parent.idle ? ERRAND_TIDY : ERRAND_VARY;
        errand->seed = random_next(&search->random);
        errand->count = (int)MIN(nodes, BROOD);
        nodes -= (uint64_t)errand->count;
    }
    return count;
}

static bool begin_attempt(struct search *search, int target, const struct plan *hint,
                          struct error *error)
{
    struct quest *quest = &search->quest;
    unsigned attempt = search->attempts++;
    lem_archive_begin(&search->archive, &temperaments[attempt % COUNT_OF(temperaments)]);
    memset(quest->tried, 0, TRIED_BITS / 8);
    quest->record = -1;
    quest->yardstick.grain = search->archive.temperament->grain;
    return lem_yardstick_aim(&quest->yardstick, target, attempt ? &search->random : NULL, error) &&
           start_from(search, &(struct plan){0}, error) &&
           (!hint->count || !lem_search_may_go_on(search) || start_from(search, hint, error));
}

bool lem_search_may_go_on(const struct search *search)
{
    return search->nodes < search->node_limit && !quest_is_called_off(&search->quest);
}

bool lem_search_attempt(struct search *search, int target, const struct plan *hint,
                        uint64_t patience, struct error *error)
{
    const struct archive *archive = &search->archive;
    bool ok = begin_attempt(search, target, hint, error);
    int to_beat = INT_MAX;
    uint64_t last_gain = search->nodes;
    while (ok && search->quest.record < target && search->nodes - last_gain < patience &&
           archive->bytes < ARCHIVE_BYTES && lem_search_may_go_on(search)) {
        ok = run_round(search, plan_round(search, patience), error);
        search->after_round(search->context);
        if (archive->least < to_beat) {
            to_beat = archive->least - REVIVAL;
            last_gain = search->nodes;
        }
    }
    return ok;
}
