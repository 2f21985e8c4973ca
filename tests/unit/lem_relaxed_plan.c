/* Relaxed plans on small maps whose answers are plain, and against the simulator on random ones. */
#include "check.h"
#include "lem/sim/forecast.h"
#include "lem/solver/cost_model.h"
#include "reference/sketch.h"

static struct error error;
static struct lem_relaxed_planner planner;

/* For `size` lemmings from the first entrance. The heuristic is that of the `untouched` map. With
 * `preferred` moves, it tries no others. */
static struct lem_relaxed_plan plan_with(const struct level *level, const struct level *untouched,
                                         int size, const struct lem_preferred_moves *preferred)
{
    struct lem_move_graph graph = {0};
    struct lem_cost_model model = {.failure_cost = 100 * SKILL_COST};
    struct lem_world world = {0};
    CHECK(lem_move_graph_init(&graph, untouched, &error) &&
          lem_cost_model_init(&model, &graph, &error) &&
          lem_cost_model_set_target(&model, level->target, NULL, &error) &&
          lem_world_init(&world, &level->map, &error));
    struct lem_lemming start = lem_lemming_new(level, 0);
    struct lem_relaxed_query query =
        lem_cost_model_query(&model, &world, level->skills, &start, size);
    query.preferred = preferred;
    query.node_limit = preferred ? 0 : query.node_limit;
    struct lem_relaxed_plan plan;
    lem_relaxed_plan_find(&planner, &query, &plan);
    lem_world_clear(&world);
    lem_cost_model_clear(&model);
    lem_move_graph_clear(&graph);
    return plan;
}

static struct lem_relaxed_plan plan_on(const struct level *level, const struct level *untouched,
                                       int size)
{
    return plan_with(level, untouched, size, NULL);
}

static struct lem_relaxed_plan plan_for(const struct sketch *sketch, int size)
{
    struct level level = sketch_level(sketch);
    struct lem_relaxed_plan plan = plan_on(&level, &level, size);
    level_clear(&level);
    return plan;
}

static bool is_only(struct lem_relaxed_plan plan, enum skill skill, int count)
{
    for (int i = 0; i < plan.count; i++)
        if (plan.steps[i].skill != skill)
            return false;
    return plan.reached && plan.count == count;
}

static struct sketch plain(void)
{
    return (struct sketch){.width = 240,
                           .height = 160,
                           .lemmings = 10,
                           .target = 10,
                           .time_limit = 5000,
                           .interval = 20,
                           .entrances = {{20, 130, 1}},
                           .steel = {{0, 150, 240, 10}},
                           .exits = {{220, 145, 6, 6}}};
}

static void check_gap_within_budget(void)
{
    struct sketch sketch = plain();
    sketch.steel[0].width = 100;
    sketch.steel[1] = (struct box){140, 150, 100, 10};
    sketch.skills[SKILL_BUILDER] = 2;
    CHECK(is_only(plan_for(&sketch, 10), SKILL_BUILDER, 2));
    sketch.skills[SKILL_BUILDER] = 1;
    CHECK(!plan_for(&sketch, 10).reached);
}

static void check_climbers_must_be_enough(void)
{
    struct sketch sketch = plain();
    sketch.steel[1] = (struct box){100, 120, 20, 30};
    sketch.skills[SKILL_CLIMBER] = 9;
    CHECK(is_only(plan_for(&sketch, 1), SKILL_CLIMBER, 1));
    CHECK(!plan_for(&sketch, 10).reached);
    sketch.target = 9;
    CHECK(is_only(plan_for(&sketch, 10), SKILL_CLIMBER, 1));
}

static void check_work_ahead_is_progress(void)
{
    struct sketch sketch = plain();
    sketch.earth[0] = (struct box){60, 0, 20, 150};
    sketch.earth[1] = (struct box){140, 0, 20, 150};
    sketch.skills[SKILL_BASHER] = 2;
    struct level before = sketch_level(&sketch);
    sketch.earth[1].height -= 9;
    struct level after = sketch_level(&sketch);
    struct lem_relaxed_plan both = plan_on(&before, &before, 10),
                            one = plan_on(&after, &before, 10);
    CHECK(is_only(both, SKILL_BASHER, 2) && is_only(one, SKILL_BASHER, 1));
    CHECK(one.cost + SKILL_COST <= both.cost);
    level_clear(&before);
    level_clear(&after);
}

static void check_preferred_moves_find_the_route_again(void)
{
    struct sketch sketch = plain();
    sketch.earth[0] = (struct box){60, 0, 20, 150};
    sketch.earth[1] = (struct box){140, 0, 20, 150};
    sketch.skills[SKILL_BASHER] = 2;
    struct level level = sketch_level(&sketch);
    static struct lem_preferred_moves moves;
    CHECK(!plan_with(&level, &level, 10, &moves).reached);
    struct lem_relaxed_plan first = plan_on(&level, &level, 10);
    lem_relaxed_plan_prefer(&first, &moves);
    struct lem_relaxed_plan again = plan_with(&level, &level, 10, &moves);
    CHECK(is_only(again, SKILL_BASHER, 2) && again.cost == first.cost);
    level_clear(&level);
}

static void check_jobs_from_the_far_end(void)
{
    struct sketch cliff = plain();
    cliff.earth[0] = (struct box){100, 110, 140, 40};
    cliff.exits[0].y = 105;
    cliff.skills[SKILL_MINER] = 1;
    struct lem_relaxed_plan plan = plan_for(&cliff, 10);
    CHECK(is_only(plan, SKILL_MINER, 1) && plan.steps[0].reversed && plan.steps[0].end_y == 110);

    struct sketch drop = plain();
    drop.entrances[0].y = 70;
    drop.steel[1] = (struct box){0, 150 - SAFE_DROP, 100, SAFE_DROP};
    drop.skills[SKILL_BUILDER] = 1;
    CHECK(is_only(plan_for(&drop, 10), SKILL_BUILDER, 0));
    drop.steel[1].y--;
    plan = plan_for(&drop, 10);
    CHECK(is_only(plan, SKILL_BUILDER, 1) && plan.steps[0].reversed && plan.steps[0].end_y == 150);
}

/* With no skills a relaxed plan is a walk. It may differ from the simulator's by a pixel or so. */
static void check_walks(void)
{
    enum { LEVELS = 150 };
    struct random random = {3};
    int agreed = 0, saved = 0;
    for (int i = 0; i < LEVELS; i++) {
        struct sketch sketch = sketch_random(&random);
        memset(sketch.skills, 0, sizeof sketch.skills);
        sketch.busy_frames = 0;
        struct level level = sketch_level(&sketch);
        struct lem_world world = {0};
        struct forecast forecast = {0};
        CHECK(lem_world_init(&world, &level.map, &error));
        int way = lem_forecast_follow(&forecast, &world, lem_lemming_new(&level, 0));
        bool exits = forecast.waypoints[way].fate == FATE_SAVED;
        saved += exits;
        agreed += exits == plan_on(&level, &level, 1).reached;
        lem_forecast_clear(&forecast);
        lem_world_clear(&world);
        level_clear(&level);
    }
    CHECK_THAT(agreed >= LEVELS - 2 && saved >= LEVELS / 10, "%d agreed, %d saved", agreed, saved);
}

int main(void)
{
    check_gap_within_budget();
    check_climbers_must_be_enough();
    check_work_ahead_is_progress();
    check_preferred_moves_find_the_route_again();
    check_jobs_from_the_far_end();
    check_walks();
    return 0;
}
