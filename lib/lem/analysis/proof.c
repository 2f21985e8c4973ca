#include "lem/analysis/proof.h"

#include <stdarg.h>
#include <stdio.h>

#include "lem/analysis/budget.h"
#include "lem/analysis/rescue_bound.h"
#include "lem/analysis/seal.h"

enum { WORK_LIMIT = 1 << 23 };

struct prover {
    const struct level *level;
    int floaters, climbers;
    struct lem_reach_context context;
    struct rescue_bound bound;
    struct proof *proof;
};

const char *lem_obstacle_name(enum obstacle obstacle)
{
    static const char *const names[OBSTACLE_COUNT] = {
        [OBSTACLE_NONE] = "none",         [OBSTACLE_UNREACHABLE] = "unreachable",
        [OBSTACLE_SEALED] = "sealed",     [OBSTACLE_DROP] = "fatal_drops",
        [OBSTACLE_STRANDED] = "stranded", [OBSTACLE_ABILITIES] = "abilities",
        [OBSTACLE_TIME] = "time",
    };
    return names[obstacle];
}

PRINTF_LIKE(3)
static void conclude(struct proof *proof, enum obstacle obstacle, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(proof->why, sizeof proof->why, format, arguments);
    va_end(arguments);
    proof->obstacle = obstacle;
}

/* What needs no look at the terrain. */
static void check_counts(const struct level *level, struct proof *proof)
{
    int64_t release = level_release_frame(level, level->target - 1);
    if (!level->map.zone_count || level->map.zones[0].kind != ZONE_EXIT)
        conclude(proof, OBSTACLE_UNREACHABLE, "the map has no exit");
    else if (release >= level->time_limit)
        conclude(proof, OBSTACLE_TIME,
                 "the time is too short: it releases only %d of the %d lemmings needed",
                 (level->time_limit - 1) / level->spawn_interval + 1, level->target);
}

static int most_saved(const struct prover *prover, const struct rescue_counts *count)
{
    return lem_rescue_counts_most_saved(count, prover->floaters, prover->climbers);
}

static void explain_shortfall(const struct prover *prover)
{
    const struct rescue_bound *bound = &prover->bound;
    const struct rescue_counts *ever = &bound->ever;
    struct proof *proof = prover->proof;
    int target = prover->level->target, most = most_saved(prover, ever);
    if (most >= target) {
        char way[100] = "";
        if (bound->late_entrance)
            snprintf(way, sizeof way, ": the way out from (%d, %d) takes at least %d frames",
                     bound->late_entrance->x, bound->late_entrance->y, bound->late_frames);
        conclude(proof, OBSTACLE_TIME,
                 "the time is too short%s, so at most %d can be saved of the %d needed", way,
                 most_saved(prover, &bound->in_time), target);
    } else if (ever->possible < target) {
        conclude(proof, OBSTACLE_STRANDED,
                 "some entrances lead to no exit, so at most %d can be saved of the %d needed",
                 most, target);
    } else {
        const char *lacking = "floaters and climbers";
        if (lem_rescue_counts_most_saved(ever, prover->floaters, SKILL_LIMIT) < target)
            lacking = "floaters";
        else if (lem_rescue_counts_most_saved(ever, SKILL_LIMIT, prover->climbers) < target)
            lacking = "climbers";
        conclude(proof, OBSTACLE_ABILITIES,
                 "there are too few %s, so at most %d can be saved of the %d needed", lacking, most,
                 target);
    }
}

static void explain(const struct prover *prover, const struct skill_budget *budget)
{
    const struct level *level = prover->level;
    struct proof *proof = prover->proof;
    if (proof->sealed && !prover->bound.ever.possible)
        conclude(proof, OBSTACLE_SEALED, "steel seals every exit off from every entrance");
    else if (!prover->bound.landed && prover->floaters < level->target)
        conclude(proof, OBSTACLE_DROP,
                 "every entrance drop is fatal, and floaters are too few: %d for the %d needed",
                 prover->floaters, level->target);
    else if (prover->bound.ever.possible)
        explain_shortfall(prover);
    else if (budget->skill == SKILL_COUNT)
        conclude(proof, OBSTACLE_UNREACHABLE, "no exit can be reached with these skills");
    else
        conclude(proof, OBSTACLE_UNREACHABLE,
                 "no exit can be reached with these skills: %d %s%s too few", budget->rounds,
                 lem_skill_name(budget->skill), budget->rounds == 1 ? " is" : "s are");
}

struct feasibility {
    bool possible;        /* Enough lemmings may be saved, */
    int earliest, latest; /* first in a round between these. */
};

/* What is reachable only grows, so the analysis stops as soon as enough may be saved. */
static bool test_feasibility(struct prover *prover, const struct skill_budget *budget,
                             struct feasibility *feasibility, struct error *error)
{
    struct lem_reach_context *context = &prover->context;
    struct lem_reach *reach = lem_budget_start(budget, context, error);
    bool ok = reach && lem_reach_run(reach, budget->rounds, true, error);
    *feasibility = (struct feasibility){.earliest = ok ? lem_reach_round(reach) : 0};
    for (int stride = 1; ok; stride++) {
        ok = lem_rescue_bound_find(&prover->bound, context, reach, budget->rules.skills, error);
        int done = lem_reach_rounds_done(reach);
        feasibility->possible = most_saved(prover, &prover->bound.in_time) >= prover->level->target;
        feasibility->latest = lem_reach_round(reach);
        if (feasibility->possible || done >= budget->rounds || context->gave_up)
            break;
        feasibility->earliest = MAX(feasibility->earliest, done + 1);
        ok = ok && lem_reach_run(reach, MIN(done + 1 + stride / 4, budget->rounds), false, error);
    }
    lem_reach_free(reach);
    return ok;
}

static bool try_budgets(struct prover *prover, int max_skills, struct error *error)
{
    struct skill_budget budgets[BUDGET_LIMIT];
    int count = lem_budgets_list(prover->level, max_skills, budgets), enough = 0;
    for (int i = 0; i < count; i++) {
        struct feasibility feasibility;
        if (i && budgets[i].rounds >= enough) /* It would cover all that the first analysis has. */
            continue;
        if (!test_feasibility(prover, &budgets[i], &feasibility, error))
            return false;
        if (prover->context.gave_up)
            return true;
        if (!feasibility.possible) {
            explain(prover, &budgets[i]);
            return true;
        }
        if (i == 0) {
            enough = feasibility.latest;
            prover->proof->least_skills = feasibility.earliest;
        }
    }
    return true;
}

bool lem_level_disprove(const struct level *level, int max_skills, struct proof *proof,
                        struct error *error)
{
    *proof = (struct proof){0};
    if (level->target)
        check_counts(level, proof);
    if (!level->target || proof->obstacle)
        return true;
    struct prover prover = {.level = level,
                            .floaters = MIN(level->skills[SKILL_FLOATER], max_skills),
                            .climbers = MIN(level->skills[SKILL_CLIMBER], max_skills),
                            .proof = proof};
    bool ok = lem_reach_context_init(&prover.context, level, WORK_LIMIT, error) &&
              lem_exits_are_sealed(&prover.context, &proof->sealed, error) &&
              try_budgets(&prover, max_skills, error);
    proof->gave_up = prover.context.gave_up;
    lem_reach_context_clear(&prover.context);
    return ok;
}
