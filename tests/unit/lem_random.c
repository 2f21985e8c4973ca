/* What holds for every level and plan, tried on seeded random ones. */
#include "check.h"
#include "lem/format/report.h"
#include "lem/sim/checkpoint.h"
#include "reference/sketch.h"

enum { LEVELS = 600, PLANS = 4, CROWDED_PLAN = 40, CROWDED_FRAMES = 24 };

static struct error error;
static unsigned states_seen, fates_seen, runs_skipped;

static bool is_mirror_image(const struct lem_sim *sim, const struct lem_sim *mirror)
{
    bool same = sim->count == mirror->count && sim->tally.saved == mirror->tally.saved;
    for (int i = 0; same && i < sim->count; i++) {
        const struct lem_lemming *a = &sim->lemmings[i], *b = &mirror->lemmings[i];
        same = a->id == b->id && a->x + b->x == sim->level->map.width - 1 && a->y == b->y &&
               a->facing == -b->facing && a->state == b->state && a->phase == b->phase;
        states_seen |= 1u << a->state;
    }
    return same;
}

static void check_terrain(const struct lem_world *world, const struct lem_world *mirror)
{
    const struct lem_map *map = world->map;
    for (int x = -LAYER_MARGIN; x < map->width + LAYER_MARGIN; x++) {
        for (int y = -LAYER_MARGIN; y < map->height; y += 32) {
            uint64_t solid = layer_column(&world->solid, x, y, 32);
            CHECK(solid == layer_column(&mirror->solid, map->width - 1 - x, y, 32));
            CHECK(!(layer_column(&map->steel, x, y, 32) & ~solid));
        }
    }
}

static void check_all_accounted_for(const struct lem_sim *sim)
{
    unsigned ids = 0;
    int departed = sim->tally.saved + sim->tally.dead;
    for (int i = 0; i < sim->count; i++)
        ids |= 1u << sim->lemmings[i].id;
    for (int i = 0; i < departed; i++) {
        ids |= 1u << sim->departures[i].id;
        fates_seen |= 1u << sim->departures[i].fate;
    }
    CHECK(sim->count + departed == sim->tally.released && ids == (1u << sim->tally.released) - 1);
}

/* The mirror image is played by the plain rules, so this tests the fast paths too. */
static void check_frame_by_frame(struct run *run, struct run *mirror, const struct plan *plan)
{
    CHECK(lem_run_start(run, plan, &error) && lem_run_start(mirror, plan, &error));
    for (int frame = 1; !sim_over(&run->sim); frame++) {
        lem_run_until(run, frame);
        lem_run_until(mirror, frame);
        CHECK_THAT(is_mirror_image(&run->sim, &mirror->sim), "before frame %d", frame);
        check_all_accounted_for(&run->sim);
    }
    check_terrain(&run->sim.world, &mirror->sim.world);
}

static char *result_of(const struct run *run)
{
    struct output *text = output_to_memory(&error);
    CHECK(text);
    lem_report_result(run, 0, text);
    char *result = strdup(output_contents(text, NULL));
    output_discard(text);
    return result;
}

static void check_same_result(const struct run *run, const struct run *other)
{
    char *a = result_of(run), *b = result_of(other);
    CHECK_THAT(strcmp(a, b) == 0, "\n%s%s", a, b);
    free(a);
    free(b);
}

/* A used run that skips ahead, against a fresh one that does not. */
static void check_skipping(struct run *run, const struct plan *plan)
{
    struct run fresh = {.every_frame = true};
    CHECK(run_init(&fresh, run->sim.level, &error) && run_play(&fresh, plan, &error));
    CHECK(run_play(run, plan, &error));
    check_same_result(run, &fresh);
    runs_skipped += run->sim.count < fresh.sim.count;
    run_clear(&fresh);
}

static void check_restoring(struct run *run, struct run *mirror, const struct plan *plan, int frame)
{
    struct snapshot snapshot = {0};
    CHECK(lem_run_start(run, plan, &error) && lem_run_start(mirror, plan, &error));
    lem_run_until(run, frame);
    lem_run_until(mirror, frame);
    CHECK(lem_sim_save(&run->sim, &snapshot, &error) && lem_run_finish(run, &error));
    lem_sim_restore(&run->sim, &snapshot);
    lem_sim_advance(&run->sim, frame + 200);
    lem_sim_advance(&mirror->sim, frame + 200);
    CHECK(is_mirror_image(&run->sim, &mirror->sim));
    check_terrain(&run->sim.world, &mirror->sim.world);
    lem_snapshot_clear(&snapshot);
}

/* The rule as the manual gives it: in every frame, try all that are due and undecided. */
static void play_plainly(struct lem_sim *sim, const struct plan *plan, struct ruling *rulings)
{
    for (lem_sim_reset(sim); !sim_over(sim); lem_sim_update(sim)) {
        lem_sim_release(sim);
        for (int frame = 0; frame <= MIN(sim->world.frame, CROWDED_FRAMES); frame++) {
            for (size_t i = 0; i < plan->count; i++) {
                const struct assignment *item = &plan->items[i];
                if (item->frame != frame || rulings[i].frame >= 0)
                    continue;
                enum verdict verdict = lem_sim_assign(sim, item->lemming, item->skill);
                if (verdict != VERDICT_BUSY && verdict != VERDICT_ABSENT && verdict != VERDICT_GONE)
                    rulings[i] = (struct ruling){verdict, sim->world.frame};
            }
        }
    }
}

/* Many jobs for few lemmings in few frames, so that most of them wait. */
static void check_waiting(struct level *level, struct random *random)
{
    struct ruling rulings[CROWDED_PLAN];
    level->plan.count = 0;
    level->time_limit = MIN(level->time_limit, 300);
    for (int i = 0; i < CROWDED_PLAN; i++) {
        int least = random_below(random, 10) ? SKILL_BUILDER : 0;
        struct assignment item;
        item.lemming = (int)random_below(random, (uint64_t)MIN(level->lemmings, 3));
        item.skill = (enum skill)random_between(random, least, SKILL_COUNT - 1);
        item.frame = (int)random_below(random, CROWDED_FRAMES);
        level->skills[item.skill] += (int)random_below(random, 2);
        rulings[i].frame = -1;
        CHECK(plan_add(&level->plan, item, &error));
    }
    struct run run = {0};
    CHECK(run_init(&run, level, &error) && run_play(&run, &level->plan, &error));
    play_plainly(&run.sim, &level->plan, rulings);
    for (int i = 0; i < CROWDED_PLAN; i++)
        CHECK(run.rulings[i].frame == rulings[i].frame &&
              (rulings[i].frame < 0 || run.rulings[i].verdict == rulings[i].verdict));
    run_clear(&run);
}

/* From another plan's future into this plan's, where no snapshot leads. */
static void check_checkpoint(struct run *run, struct run *mirror, const struct plan *plan,
                             struct random *random)
{
    struct lem_checkpoint checkpoint = {0};
    struct plan other = {0};
    int frame = (int)random_below(random, 400);
    CHECK(lem_run_start(run, plan, &error) && lem_run_start(mirror, plan, &error));
    lem_run_until(run, frame);
    lem_run_until(mirror, frame);
    CHECK(lem_checkpoint_save(&checkpoint, &run->sim, &error));
    sketch_random_plan(run->sim.level, random, &other);
    CHECK(run_play(run, &other, &error));
    lem_checkpoint_restore(&checkpoint, &run->sim);
    lem_sim_advance(&run->sim, frame + 100);
    lem_sim_advance(&mirror->sim, frame + 100);
    CHECK(is_mirror_image(&run->sim, &mirror->sim));
    check_terrain(&run->sim.world, &mirror->sim.world);
    check_all_accounted_for(&run->sim);
    CHECK(run->sim.event_count == mirror->sim.event_count);
    for (size_t i = 0; i < run->sim.event_count; i++)
        CHECK(run->sim.events[i].frame == mirror->sim.events[i].frame);
    plan_clear(&other);
    lem_checkpoint_clear(&checkpoint);
}

static void check_level(struct random *random)
{
    struct sketch sketch = sketch_random(random);
    if (random_below(random, 4) == 0)
        sketch_add_sand(&sketch, random);
    struct sketch image = sketch_mirrored(sketch);
    struct level level = sketch_level(&sketch), mirrored = sketch_level(&image);
    struct run run = {0}, mirror = {.sim.plain = true};
    CHECK(run_init(&run, &level, &error) && run_init(&mirror, &mirrored, &error));
    for (int i = 0; i < PLANS; i++) {
        sketch_random_plan(&level, random, &level.plan);
        check_frame_by_frame(&run, &mirror, &level.plan);
        check_skipping(&run, &level.plan);
        check_restoring(&run, &mirror, &level.plan, (int)random_below(random, 200));
        check_checkpoint(&run, &mirror, &level.plan, random);
    }
    run_clear(&run);
    run_clear(&mirror);
    check_waiting(&level, random);
    level_clear(&level);
    level_clear(&mirrored);
}

int main(int argc, char **argv)
{
    struct random random = {4};
    for (long i = argc > 1 ? strtol(argv[1], NULL, 10) : LEVELS; i > 0; i--)
        check_level(&random);
    CHECK(states_seen == (1u << STATE_COUNT) - 1);
    CHECK(fates_seen == (2u << FATE_EDGE) - 2);
    CHECK(runs_skipped > LEVELS / 2);
    return 0;
}
