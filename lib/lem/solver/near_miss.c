#include "lem/solver/near_miss.h"

#include "base/memory.h"
#include "lem/sim/run_internal.h"

enum { ADVISED_JOBS = 4, LANDING_FRAMES = 64, SETTLE_STEP = 64 };

struct loss {
    int count, id, x, y; /* The last three are of the first. */
};

static void describe_loss(struct lem_text_buffer *buffer, enum fate fate, struct loss loss)
{
    static const char *const verbs[][2] = {
        [FATE_NONE] = {"is left", "are left"},
        [FATE_SPLAT] = {"falls too far", "fall too far"},
        [FATE_WATER] = {"drowns", "drown"},
        [FATE_FIRE] = {"burns", "burn"},
        [FATE_TRAP] = {"is trapped", "are trapped"},
        [FATE_BOMB] = {"explodes", "explode"},
        [FATE_EDGE] = {"leaves the map", "leave the map"},
    };
    if (loss.count)
        lem_text_buffer_add(buffer, "%s%d %s%s at (%d,%d)", separator_if_needed(buffer, "; "),
                            loss.count, verbs[fate][loss.count > 1], loss.count > 1 ? ", one" : "",
                            loss.x, loss.y);
}

/* Those who neither die nor are saved count under FATE_NONE, with the middle one as their first. */
static bool count_losses(const struct lem_sim *sim, struct loss *losses, struct error *error)
{
    int lemmings = sim->level->lemmings, departed = sim->tally.saved + sim->tally.dead;
    bool *gone = bt_allocate((size_t)lemmings, sizeof *gone, error);
    if (!gone)
        return false;
    for (const struct lem_departure *one = sim->departures; one < sim->departures + departed;
         one++) {
        gone[one->id] = true;
        if (one->fate != FATE_SAVED && !losses[one->fate].count++)
            losses[one->fate] = (struct loss){1, one->id, one->x, one->y};
    }
    for (int id = 0; id < lemmings; id++)
        if (!gone[id] && losses[FATE_NONE].count++ == (lemmings - departed) / 2)
            losses[FATE_NONE].id = id;
    free(gone);
    return true;
}

/* Plays again, until the work is done and lemming `id` has landed. */
static bool replay(struct run *run, const struct plan *plan, int id, struct error *error)
{
    const struct lem_sim *sim = &run->sim;
    int64_t landed = level_release_frame(sim->level, id) + LANDING_FRAMES;
    if (!lem_run_start(run, plan, error))
        return false;
    while (!sim_over(sim) && (sim->world.frame < landed || !lem_run_is_settled(run)))
        lem_run_until(run, sim->world.frame + SETTLE_STEP);
    return lem_sim_check(sim, error);
}

static void describe_jobs(struct lem_text_buffer *advice, const struct lem_relaxed_plan *plan)
{
    lem_text_buffer_add(advice, "%s",
                        plan->count ? "a way on might be: " : "the way is open by the end");
    for (int i = 0; i < MIN(plan->count, ADVISED_JOBS); i++) {
        const struct lem_relaxed_step *step = &plan->steps[i];
        lem_text_buffer_add(advice, "%s%s at (%d,%d)", i ? ", " : "", lem_skill_name(step->skill),
                            step->reversed ? step->end_x : step->x,
                            step->reversed ? step->end_y : step->y);
    }
    if (plan->count > ADVISED_JOBS)
        lem_text_buffer_add(advice, ", and more");
}

static bool advise(struct lem_text_buffer *advice, const struct lem_sim *sim,
                   const struct lem_lemming *start, int size, const struct lem_cost_model *model,
                   struct error *error)
{
    struct lem_relaxed_planner *planner = bt_allocate(1, sizeof *planner, error);
    if (!planner)
        return false;
    struct lem_relaxed_query query =
        lem_cost_model_query(model, &sim->world, sim->tally.skills, start, size);
    struct lem_relaxed_plan plan;
    for (enum skill skill = 0; skill < SKILL_COUNT; skill++) /* It may be forbidden. */
        query.left[skill] = MIN(query.left[skill], model->graph->level->skills[skill]);
    query.node_limit = RELAXED_NODES;
    query.failure_cost = 16 * SKILL_COST;
    lem_relaxed_plan_find(planner, &query, &plan);
    if (plan.reached)
        describe_jobs(advice, &plan);
    free(planner);
    return true;
}

/* The advice is for the largest loss. */
static bool describe(struct lem_near_miss *miss, struct run *run, const struct plan *plan,
                     const struct lem_cost_model *model, struct error *error)
{
    struct loss losses[FATE_EDGE + 1] = {0};
    if (!run_play(run, plan, error) || !count_losses(&run->sim, losses, error) ||
        !replay(run, plan, losses[FATE_NONE].id, error))
        return false;
    const struct level *level = run->sim.level;
    const struct lem_lemming *found = lem_sim_find(&run->sim, losses[FATE_NONE].id);
    struct lem_lemming left = found ? *found : lem_lemming_new(level, losses[FATE_NONE].id);
    losses[FATE_NONE].x = left.x;
    losses[FATE_NONE].y = left.y;
    enum fate worst = FATE_NONE;
    for (enum fate fate = FATE_NONE; fate <= FATE_EDGE; fate++) {
        describe_loss(&miss->losses, fate, losses[fate]);
        worst = losses[fate].count > losses[worst].count ? fate : worst;
    }
    struct lem_lemming start = worst ? lem_lemming_new(level, losses[worst].id) : left;
    return advise(&miss->advice, &run->sim, &start, losses[worst].count, model, error);
}

bool lem_near_miss_describe(struct lem_near_miss *miss, const struct plan *plan,
                            const struct level *level, const struct lem_cost_model *model,
                            struct error *error)
{
    struct run run = {0};
    bool ok = run_init(&run, level, error) && describe(miss, &run, plan, model, error);
    run_clear(&run);
    return ok;
}
