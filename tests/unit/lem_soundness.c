/* No level that has a solution is called impossible: lem_soundness [LEVELS [FIRST_SEED]].
 *
 * Seeded random levels are played with random plans. A win alone would seldom come near the edge of
 * a proof, so two stricter things are checked. Every foot, in every frame, must be inside the round
 * of each analysis that the skills used so far allow. And after every rescue the level is cut down
 * to just the skills, time and target of that moment, and must still have no proof. */
#include "check.h"
#include "lem/analysis/budget.h"
#include "lem/analysis/proof.h"
#include "lem/sim/sim.h"
#include "reference/sketch.h"

enum { PLANS = 12, MOST_WIDTH = 160, MOST_HEIGHT = 130, UNCOVERED = 255 };

static struct error error;
static struct random dice;
static unsigned long seed;
static int levels_won, levels_won_by_skill, levels_proved[OBSTACLE_COUNT], tight_levels;
static unsigned states_seen;

static int between(int low, int high)
{
    return (int)random_between(&dice, low, high);
}

static bool one_in(int chances)
{
    return between(1, chances) == 1;
}

static struct box *free_box(struct box *list)
{
    while (list->width)
        list++;
    return list;
}

static void add_terrain(struct sketch *sketch, int x, int y, int width, int height)
{
    *free_box(one_in(4) ? sketch->steel : sketch->earth) = (struct box){x, y, width, height};
}

/* A row of ledges, with gaps, walls and roofs, in sizes around the thresholds of the rules. */
static void lay_out_course(struct sketch *sketch)
{
    enum { LEDGES = 4 };
    int span = sketch->width / LEDGES, floors[LEDGES], y = between(25, sketch->height - 5);
    for (int i = 0; i < LEDGES; i++) {
        int x = i * span, gap = one_in(3) ? between(1, span - 8) : 0;
        floors[i] = y;
        add_terrain(sketch, x, y, span - gap, one_in(2) ? between(1, 8) : sketch->height);
        int above = between(1, 24);
        int along = between(0, span - 1), size = between(1, 30);
        if (one_in(3))
            add_terrain(sketch, x + MAX(6, along), y - above, 1 + size % 12, above);
        if (one_in(4))
            add_terrain(sketch, x + span - 1 - along, y - above, size, between(1, 4));
        y += one_in(4) ? between(50, 70) : one_in(2) ? between(-14, 14) : 0;
        y = MAX(25, MIN(y, sketch->height - 2));
    }
    for (int i = between(1, SKETCH_ENTRANCES); i--;) {
        int ledge = i ? between(0, LEDGES - 1) : 0, drop = one_in(4) ? between(55, 70) : 12;
        sketch->entrances[i].x = ledge * span + between(0, 5);
        sketch->entrances[i].y = MAX(0, floors[ledge] - drop);
        sketch->entrances[i].facing = one_in(5) ? -1 : 1;
    }
    int ledge = between(1, LEDGES - 1), x = ledge * span + between(0, 4);
    y = floors[ledge] - (one_in(6) ? between(0, 12) : 0);
    sketch->exits[0] = (struct box){x, y - 3, between(1, 4), 4};
    if (one_in(12)) {
        const struct box cage[] = {{x - 9, y - 20, 24, 9},
                                   {x - 9, y + 1, 24, 9},
                                   {x - 9, y - 20, 8, 30},
                                   {x + 7, y - 20, 8, 30}};
        memcpy(sketch->steel, cage, sizeof cage);
    }
}

/* Half are courses and half are clutter. Most lack most skills, or few could be proved. */
static struct sketch random_sketch(void)
{
    struct sketch sketch = sketch_random(&dice);
    if (one_in(2)) {
        memset(sketch.earth, 0, sizeof sketch.earth);
        memset(sketch.steel, 0, sizeof sketch.steel);
        memset(sketch.exits, 0, sizeof sketch.exits);
        memset(sketch.entrances, 0, sizeof sketch.entrances);
        sketch.width = MAX(sketch.width, 64);
        sketch.height = between(sketch.height, MOST_HEIGHT);
        lay_out_course(&sketch);
    }
    for (enum skill skill = 0; skill < SKILL_COUNT; skill++)
        sketch.skills[skill] = one_in(3) ? between(1, 3) : 0;
    sketch.time_limit = one_in(5) ? between(30, 200) : between(400, 800);
    sketch.target = between(1, sketch.target);
    sketch.busy_frames *= between(0, 1);
    if (one_in(8)) /* An exit under an entrance, */
        sketch.exits[0].x = sketch.entrances[0].x;
    if (one_in(8)) /* and one in a hazard. */
        *(one_in(2) ? sketch.fire : sketch.traps) = sketch.exits[0];
    return sketch;
}

/* Specks and holes make the narrow places in which the rare rules act. */
static void roughen(struct lem_map *map)
{
    for (int i = map->width * map->height / between(20, 200); i--;) {
        struct box speck;
        speck.x = between(0, map->width - 4);
        speck.y = between(0, map->height - 9);
        speck.width = between(1, 3);
        speck.height = between(1, one_in(4) ? 9 : 2);
        lem_layer_erase(&map->steel, speck);
        if (one_in(2))
            lem_layer_erase(&map->solid, speck);
        else
            lem_layer_fill(&map->solid, speck);
        if (one_in(10))
            lem_layer_fill(&map->steel, speck);
    }
    lem_map_merge_solid(map);
}

struct chart { /* The round in which an analysis first covers each pixel. */
    struct skill_budget budget;
    uint8_t rounds[MOST_WIDTH + 2][MOST_HEIGHT];
};

static void draw_chart(struct chart *chart, struct lem_reach_context *context)
{
    const struct lem_map *map = &context->level->map;
    CHECK(map->width <= MOST_WIDTH && map->height <= MOST_HEIGHT);
    struct lem_reach *reach = lem_budget_start(&chart->budget, context, &error);
    CHECK(reach);
    memset(chart->rounds, UNCOVERED, sizeof chart->rounds);
    for (int round = 0; round <= chart->budget.rounds; round++) {
        CHECK(lem_reach_run(reach, round, false, &error));
        for (int x = -1; x <= map->width; x++)
            for (int y = 0; y < map->height; y++)
                if (chart->rounds[x + 1][y] == UNCOVERED && lem_reach_covers(reach, x, y))
                    chart->rounds[x + 1][y] = (uint8_t)round;
        if (lem_reach_rounds_done(reach) == INT_MAX)
            break;
    }
    lem_reach_free(reach);
}

static int count_used(const struct lem_sim *sim, unsigned skills)
{
    int used = 0;
    for (enum skill skill = 0; skill < SKILL_COUNT; skill++)
        if (skills & SKILL_BIT(skill))
            used += sim->level->skills[skill] - sim->tally.skills[skill];
    return used;
}

static void check_covered(const struct lem_sim *sim, const struct chart *chart)
{
    int used = count_used(sim, chart->budget.rules.limited);
    for (const struct lem_lemming *one = sim->lemmings; one < sim->lemmings + sim->count; one++) {
        CHECK_THAT(chart->rounds[one->x + 1][one->y] <= used,
                   "seed %lu, frame %d: lemming %d is at (%d, %d) in state %s after %d skills",
                   seed, sim->world.frame, one->id, one->x, one->y, lem_state_name(one->state),
                   used);
        states_seen |= 1u << one->state;
    }
}

static void check_tightest_level(const struct lem_sim *sim)
{
    struct level tight = *sim->level;
    tight.target = sim->tally.saved;
    tight.time_limit = sim->world.frame;
    for (enum skill skill = 0; skill < SKILL_COUNT; skill++)
        tight.skills[skill] -= one_in(8) ? 0 : sim->tally.skills[skill];
    struct proof proof;
    CHECK(lem_level_disprove(&tight, count_used(sim, UINT_MAX), &proof, &error));
    CHECK_THAT(!proof.obstacle, "seed %lu, frame %d: %s", seed, sim->world.frame, proof.why);
    CHECK_THAT(proof.least_skills <= count_used(sim, TERRAIN_SKILLS), "seed %lu", seed);
    tight_levels++;
}

/* Mostly for one lemming, and mostly at an edge or a wall: that is how levels are won. */
static void assign_at_random(struct lem_sim *sim, int hero, int patience)
{
    if (!sim->count)
        return;
    const struct lem_lemming *one =
        &sim->lemmings[(one_in(3) ? between(0, 11) : hero) % sim->count];
    int ahead = one->x + 2 * one->facing;
    bool is_moment = one->state == STATE_SHRUG || !world_solid(&sim->world, ahead, one->y) ||
                     world_solid(&sim->world, ahead, one->y - 7);
    if (one_in(is_moment ? 1 + patience / 8 : patience))
        lem_sim_assign(sim, one->id, (enum skill)between(0, SKILL_COUNT - 1));
}

/* `best` is the most saved so far. Tight levels are slow to check, so most are new records. */
static void play_at_random(struct lem_sim *sim, const struct chart *chart, int *best)
{
    int hero = between(0, 2), patience = 1 << between(1, 6);
    lem_sim_reset(sim);
    for (int saved = 0; !sim_over(sim); saved = sim->tally.saved) {
        lem_sim_release(sim);
        assign_at_random(sim, hero, patience);
        lem_sim_update(sim);
        check_covered(sim, chart);
        if (sim->tally.saved > saved && one_in(sim->tally.saved > *best ? 1 + saved : 12))
            check_tightest_level(sim);
    }
    *best = MAX(*best, sim->tally.saved);
}

static void check_level(const struct level *level)
{
    struct proof proof;
    CHECK(lem_level_disprove(level, INT_MAX, &proof, &error) && !proof.gave_up);
    levels_proved[proof.obstacle]++;

    struct level any_losses = *level; /* so that the analyses hold for runs that lose, too */
    any_losses.target = 0;
    struct skill_budget budgets[BUDGET_LIMIT];
    int count = lem_budgets_list(&any_losses, INT_MAX, budgets);
    struct chart chart = {.budget = budgets[between(0, count - 1)]};
    struct lem_reach_context context = {0};
    CHECK(lem_reach_context_init(&context, &any_losses, INT_MAX, &error));
    draw_chart(&chart, &context);
    lem_reach_context_clear(&context);

    struct lem_sim sim = {0};
    CHECK(lem_sim_init(&sim, level, &error));
    lem_sim_advance(&sim, level->time_limit);
    int unaided = sim.tally.saved, best = unaided;
    if (unaided)
        check_tightest_level(&sim);
    for (int i = 0; i < PLANS; i++)
        play_at_random(&sim, &chart, &best);
    lem_sim_clear(&sim);
    CHECK_THAT(!proof.obstacle || best < level->target, "seed %lu: %s", seed, proof.why);
    levels_won += best >= level->target;
    levels_won_by_skill += best >= level->target && unaided < level->target;
}

int main(int argc, char **argv)
{
    int levels = argc > 1 ? atoi(argv[1]) : 3000;
    unsigned long first = argc > 2 ? strtoul(argv[2], NULL, 10) : 1;
    for (seed = first; seed < first + (unsigned long)levels; seed++) {
        dice.state = hash_mix(seed);
        struct sketch sketch = random_sketch();
        if (one_in(5))
            sketch_add_sand(&sketch, &dice);
        struct level level = sketch_level(&sketch);
        if (one_in(4))
            roughen(&level.map);
        check_level(&level);
        level_clear(&level);
    }
    int proved = levels - levels_proved[OBSTACLE_NONE];
    printf("%d levels: %d won (%d by skill), %d tight levels, %d proved impossible:", levels,
           levels_won, levels_won_by_skill, tight_levels, proved);
    for (enum obstacle obstacle = OBSTACLE_NONE + 1; obstacle < OBSTACLE_COUNT; obstacle++)
        printf(" %s %d", lem_obstacle_name(obstacle), levels_proved[obstacle]);
    puts("");
    fflush(stdout);

    /* The test is worth something only if it comes near both answers, and meets every case. */
    CHECK(levels_won > levels / 4 && levels_won_by_skill > levels / 20 && proved > levels / 4);
    CHECK(states_seen == (1u << STATE_COUNT) - 1);
    for (enum obstacle obstacle = 0; obstacle < OBSTACLE_COUNT; obstacle++)
        CHECK_THAT(levels_proved[obstacle], "no proof is of the kind %s",
                   lem_obstacle_name(obstacle));
    return 0;
}
