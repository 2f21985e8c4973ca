/* What the solver promises, tried on seeded random levels. */
#include <limits.h>
#include <math.h>

#include "check.h"
#include "lem/sim/run_internal.h"
#include "lem/solver/solver.h"
#include "reference/sketch.h"

enum { LEVELS = 40, NODES = 400 };

static struct error error;

static int saved_by(const struct level *level, const struct plan *plan)
{
    struct run run = {.every_frame = true, .sim.plain = true};
    CHECK(run_init(&run, level, &error) && run_play(&run, plan, &error));
    int saved = run.sim.tally.saved;
    run_clear(&run);
    return saved;
}

static bool starts_with(const struct plan *plan, const struct plan *start)
{
    return plan->count >= start->count &&
           (!start->count ||
            memcmp(plan->items, start->items, start->count * sizeof *start->items) == 0);
}

static void check_each_is_needed(const struct level *level,
                                 const struct lem_solver_settings *settings,
                                 const struct lem_solution *solution)
{
    int needed = settings->best ? solution->saved : level->target;
    struct plan less = {0};
    for (size_t i = settings->keep ? level->plan.count : 0; i < solution->plan.count; i++) {
        CHECK(!(settings->forbidden >> solution->plan.items[i].skill & 1));
        CHECK(solution->plan.items[i].frame >= settings->first_frame);
        CHECK(lem_plan_copy(&less, &solution->plan, &error));
        less.items[i].frame = FRAME_LIMIT;
        CHECK(!solution->solved || saved_by(level, &less) < needed);
    }
    plan_clear(&less);
}

static struct lem_solver_settings random_settings(struct random *random)
{
    struct lem_solver_settings settings = {
        .seconds = INFINITY, .nodes = NODES, .max_skills = INT_MAX};
    settings.seed = random_next(random);
    settings.best = random_below(random, 3) == 0;
    settings.keep = random_below(random, 3) == 0;
    if (random_below(random, 3) == 0)
        settings.max_skills = (int)random_between(random, 2, 4);
    if (settings.keep)
        settings.first_frame = (int)random_between(random, 0, 60);
    else
        settings.forbidden = 1u << random_below(random, SKILL_COUNT);
    return settings;
}

/* Says whether the search won it. */
static bool check_level(struct random *random, struct pool *pool)
{
    struct sketch sketch = sketch_random(random);
    sketch.lemmings *= 2;
    if (random_below(random, 4) == 0)
        sketch_add_sand(&sketch, random);
    struct level level = sketch_level(&sketch);
    sketch_random_plan(&level, random, &level.plan);
    level.plan.count = MIN(level.plan.count, 2);
    struct lem_solver_settings settings = random_settings(random);
    struct lem_solution solution = {0}, threaded = {0};
    CHECK(lem_level_solve(&level, &settings, &solution, &error));
    settings.pool = pool;
    CHECK(lem_level_solve(&level, &settings, &threaded, &error));

    CHECK(solution.nodes <= NODES && solution.nodes == threaded.nodes);
    CHECK(solution.plan.count == threaded.plan.count &&
          starts_with(&solution.plan, &threaded.plan));
    CHECK(solution.saved == saved_by(&level, &solution.plan));
    CHECK(solution.plan.count <= (size_t)settings.max_skills);
    CHECK(solution.saved >= saved_by(&level, &level.plan) ||
          !lem_plan_is_within_limits(&level.plan, &settings));
    CHECK(!solution.is_own || starts_with(&solution.plan, &level.plan));
    CHECK(!settings.keep || starts_with(&solution.plan, &level.plan));
    if (!solution.is_own)
        check_each_is_needed(&level, &settings, &solution);
    bool won = solution.saved >= level.target && solution.nodes > 1;
    plan_clear(&solution.plan);
    plan_clear(&threaded.plan);
    level_clear(&level);
    return won;
}

/* Only a fuse that is lit early blows up the wall in time. */
static bool wins_from(int first_frame)
{
    struct sketch sketch = {.width = 120,
                            .height = 60,
                            .lemmings = 2,
                            .target = 1,
                            .time_limit = 400,
                            .interval = 20,
                            .fuse = 200,
                            .skills[SKILL_BOMBER] = 1,
                            .entrances = {{20, 40, 1}},
                            .steel = {{0, 50, 120, 10}},
                            .earth = {{40, 0, 3, 50}},
                            .exits = {{60, 45, 6, 6}}};
    struct level level = sketch_level(&sketch);
    struct lem_solver_settings settings = {.seconds = INFINITY,
                                           .nodes = NODES,
                                           .max_skills = INT_MAX,
                                           .keep = true,
                                           .first_frame = first_frame};
    struct lem_solution solution = {0};
    CHECK(lem_level_solve(&level, &settings, &solution, &error));
    plan_clear(&solution.plan);
    level_clear(&level);
    return solution.solved;
}

int main(int argc, char **argv)
{
    struct random random = {9};
    struct pool *pool = bt_pool_new(3, &error);
    CHECK(pool);
    CHECK(wins_from(0) && !wins_from(220));
    int won = 0;
    for (long i = argc > 1 ? strtol(argv[1], NULL, 10) : LEVELS; i > 0; i--)
        won += check_level(&random, pool);
    CHECK_THAT(won >= LEVELS / 5, "%d won", won);
    bt_pool_free(pool);
    return 0;
}
