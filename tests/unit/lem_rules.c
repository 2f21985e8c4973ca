/* Each rule of lemrules(5), on both sides of its thresholds. Unless a test says otherwise, a
 * lemming appears at (50,100) in frame 0, and so walks to x = 50 + f in frame f. */
#include "check.h"
#include "lem/sim/run_internal.h"
#include "reference/sketch.h"

#define FLOOR          \
    {                  \
        0, 100, 200, 1 \
    }
#define GROUND          \
    {                   \
        0, 100, 200, 40 \
    }
#define SCENE(...) set_scene((struct sketch){__VA_ARGS__})
#define EXPECT(frame, text) EXPECT_OF(0, frame, text)
#define EXPECT_OF(id, frame, text) \
    CHECK_THAT(strcmp(describe(id, frame), text) == 0, "it is %s", describe(id, frame))

static struct level level;
static struct run run;

static void set_scene(struct sketch sketch)
{
    sketch.width = sketch.height = 200;
    sketch.target = 1;
    sketch.lemmings = MAX(sketch.lemmings, 1);
    sketch.time_limit = sketch.time_limit ? sketch.time_limit : 1000;
    if (!sketch.entrances[0].facing)
        sketch.entrances[0] = (struct lem_entrance){50, 100, 1};
    for (enum skill skill = 0; skill < SKILL_COUNT; skill++)
        sketch.skills[skill] = 2;
    struct error error;
    run_clear(&run);
    level_clear(&level);
    level = sketch_level(&sketch);
    CHECK(run_init(&run, &level, &error));
}

static void give(int id, enum skill skill, int frame)
{
    struct error error;
    CHECK(plan_add(&level.plan, (struct assignment){id, skill, frame}, &error));
}

static void play_through(int frame)
{
    struct error error;
    CHECK(lem_run_start(&run, &level.plan, &error));
    lem_run_until(&run, frame + 1);
}

static const char *describe(int id, int frame)
{
    static char text[80];
    play_through(frame);
    for (int i = 0; i < run.sim.tally.saved + run.sim.tally.dead; i++)
        if (run.sim.departures[i].id == id)
            return lem_fate_name(run.sim.departures[i].fate);
    const struct lem_lemming *lemming = lem_sim_find(&run.sim, id);
    if (!lemming)
        return "absent";
    snprintf(text, sizeof text, "%d %d %s %s", lemming->x, lemming->y,
             lem_facing_name(lemming->facing), lem_state_name(lemming->state));
    return text;
}

static int solid_pixels(int frame, struct box box)
{
    play_through(frame);
    int count = 0;
    for (int x = (int)box.x; x < box.x + box.width; x++)
        for (int y = (int)box.y; y < box.y + box.height; y++)
            count += world_solid(&run.sim.world, x, y);
    return count;
}

static int pixels_gained(int frame)
{
    return solid_pixels(frame, map_box(&level.map)) - solid_pixels(0, map_box(&level.map));
}

static struct ruling ruling(size_t index)
{
    struct error error;
    CHECK(run_play(&run, &level.plan, &error));
    return run.rulings[index];
}

static void test_walking(void)
{
    SCENE(.earth = {FLOOR, {60, 98, 20, 2}});
    EXPECT(0, "50 100 right walk");
    EXPECT(10, "60 98 right walk");
    SCENE(.earth = {FLOOR, {60, 97, 20, 3}});
    EXPECT(10, "60 98 right step");
    EXPECT(11, "60 97 right walk");
    SCENE(.earth = {FLOOR, {60, 94, 20, 6}});
    EXPECT(12, "60 94 right step");
    EXPECT(13, "60 94 right walk");
    SCENE(.earth = {FLOOR, {60, 93, 20, 7}});
    EXPECT(10, "60 100 left walk");
    EXPECT(20, "50 100 left walk");
    SCENE(.earth = {{0, 100, 60, 1}, {60, 103, 20, 1}});
    EXPECT(10, "60 103 right walk");
    SCENE(.earth = {{0, 100, 60, 1}, {60, 104, 20, 1}});
    EXPECT(10, "60 104 right fall");
    EXPECT(11, "60 104 right walk");
}

static void test_falling(void)
{
    SCENE(.earth = {{0, 100, 60, 1}, {0, 163, 200, 1}});
    EXPECT(30, "60 163 right walk");
    SCENE(.earth = {{0, 100, 60, 1}, {0, 164, 200, 1}});
    EXPECT(31, "60 164 right splat");
    EXPECT(46, "60 164 right splat");
    EXPECT(47, "splat");
    SCENE(.earth = {FLOOR}, .entrances = {{50, 41, 1}});
    EXPECT(19, "50 100 right walk");
    SCENE(.earth = {FLOOR}, .entrances = {{50, 40, 1}});
    EXPECT(20, "50 100 right splat");
}

static void test_floating(void)
{
    SCENE(.earth = {FLOOR}, .entrances = {{50, 20, 1}});
    give(0, SKILL_FLOATER, 0);
    EXPECT(4, "50 35 right fall");
    EXPECT(5, "50 35 right float");
    EXPECT(9, "50 47 right float");
    EXPECT(11, "50 46 right float");
    EXPECT(14, "50 50 right float");
    EXPECT(40, "50 100 right walk");
}

static void test_climbing(void)
{
    SCENE(.earth = {FLOOR, {60, 70, 20, 30}});
    give(0, SKILL_CLIMBER, 0);
    EXPECT(13, "60 100 right climb");
    EXPECT(17, "60 96 right climb");
    EXPECT(58, "60 78 right hoist");
    EXPECT(65, "60 70 right hoist");
    EXPECT(66, "60 70 right walk");
    SCENE(.earth = {FLOOR, {60, 70, 20, 30}, {59, 80, 1, 1}});
    give(0, SKILL_CLIMBER, 0);
    EXPECT(32, "60 89 right climb");
    EXPECT(33, "58 88 left fall");
    SCENE(.earth = {FLOOR, {60, 70, 20, 30}, {59, 92, 1, 1}});
    give(0, SKILL_CLIMBER, 0);
    EXPECT(10, "60 100 left walk");
}

static void test_building(void)
{
    SCENE(.earth = {FLOOR});
    give(0, SKILL_BUILDER, 1);
    CHECK(pixels_gained(8) == 0 && solid_pixels(9, (struct box){50, 99, 6, 1}) == 6);
    EXPECT(16, "52 99 right build");
    EXPECT(192, "74 88 right shrug");
    EXPECT(199, "74 88 right shrug");
    EXPECT(200, "74 88 right walk");
    CHECK(pixels_gained(300) == 72 && solid_pixels(300, (struct box){72, 88, 6, 1}) == 6);
    SCENE(.earth = {FLOOR, {57, 93, 1, 7}});
    give(0, SKILL_BUILDER, 1);
    EXPECT(64, "57 96 left walk");
    SCENE(.earth = {FLOOR, {0, 88, 200, 1}});
    give(0, SKILL_BUILDER, 1);
    EXPECT(47, "54 98 right build");
    EXPECT(48, "56 97 left walk");
    for (int gap = 1; gap <= 2; gap++) {
        SCENE(.earth = {FLOOR}, .steel = {{0, 80 - gap, 200, 20}});
        give(0, SKILL_BUILDER, 1);
        EXPECT(16, gap == 1 ? "50 100 left walk" : "52 99 left walk");
    }
}

static void test_bashing(void)
{
    SCENE(.earth = {FLOOR, {55, 80, 20, 20}});
    give(0, SKILL_BASHER, 1);
    CHECK(pixels_gained(3) == 0 && pixels_gained(4) == -9 && pixels_gained(5) == -27);
    EXPECT(15, "55 100 right bash");
    EXPECT(68, "70 100 right bash");
    EXPECT(69, "70 100 right walk");
    CHECK(pixels_gained(100) == -180 && solid_pixels(100, (struct box){55, 91, 20, 9}) == 0);
    SCENE(.earth = {FLOOR, {55, 80, 20, 20}}, .steel = {{62, 80, 5, 20}});
    give(0, SKILL_BASHER, 1);
    EXPECT(14, "54 100 left walk");
    for (int wall = 61; wall <= 62; wall++) {
        SCENE(.earth = {FLOOR, {wall, 80, 20, 20}});
        give(0, SKILL_BASHER, 1);
        EXPECT(5, wall == 61 ? "50 100 right bash" : "50 100 right walk");
    }
    for (int drop = 2; drop <= 3; drop++) {
        SCENE(.earth = {{0, 100, 52, 1}, {52, 100 + drop, 40, 1}, {58, 80, 20, 20}});
        give(0, SKILL_BASHER, 1);
        EXPECT(12, drop == 2 ? "52 102 right bash" : "52 103 right fall");
    }
}

static void test_mining(void)
{
    SCENE(.earth = {GROUND}, .lemmings = 2, .interval = 200);
    give(0, SKILL_MINER, 1);
    EXPECT(24, "54 102 right mine");
    EXPECT(48, "58 104 right mine");
    EXPECT_OF(1, 220, "70 111 right walk");
    SCENE(.earth = {GROUND}, .steel = {{0, 104, 200, 4}});
    give(0, SKILL_MINER, 1);
    EXPECT(27, "56 104 left walk");
    SCENE(.earth = {{0, 100, 53, 40}, {54, 100, 50, 40}});
    give(0, SKILL_MINER, 1);
    EXPECT(15, "53 102 right fall");
}

static void test_digging(void)
{
    SCENE(.earth = {{0, 100, 200, 10}});
    give(0, SKILL_DIGGER, 1);
    EXPECT(8, "50 101 right dig");
    EXPECT(9, "50 102 right dig");
    EXPECT(80, "50 110 right dig");
    EXPECT(81, "50 111 right fall");
    CHECK(pixels_gained(90) == -90 && solid_pixels(90, (struct box){46, 100, 9, 10}) == 0);
    SCENE(.earth = {GROUND}, .steel = {{0, 104, 200, 4}});
    give(0, SKILL_DIGGER, 1);
    EXPECT(25, "50 104 right walk");
}

static void test_blocking(void)
{
    SCENE(.earth = {FLOOR}, .lemmings = 2, .interval = 20);
    give(0, SKILL_BLOCKER, 21);
    EXPECT(900, "70 100 right block");
    EXPECT_OF(1, 33, "63 100 right walk");
    EXPECT_OF(1, 34, "64 100 left walk");
    give(1, SKILL_BLOCKER, 28);
    CHECK(ruling(1).verdict == VERDICT_TAKEN);
    level.plan.items[1].frame = 29;
    CHECK(ruling(1).verdict == VERDICT_OVERLAP);
    level.plan.items[1] = (struct assignment){1, SKILL_BUILDER, 31};
    EXPECT_OF(1, 62, "64 98 left build");

    SCENE(.earth = {GROUND}, .lemmings = 2);
    give(0, SKILL_BLOCKER, 1);
    give(1, SKILL_DIGGER, 5);
    EXPECT(5, "50 100 right block");
    EXPECT(6, "50 100 right walk");
}

static void test_bombing(void)
{
    SCENE(.earth = {GROUND}, .lemmings = 2, .interval = 17);
    give(0, SKILL_BOMBER, 1);
    EXPECT(15, "50 100 right bomb");
    EXPECT(16, "50 100 right explode");
    EXPECT(17, "bomb");
    CHECK(solid_pixels(17, (struct box){50, 100, 1, 40}) == 31);
    CHECK(solid_pixels(17, (struct box){40, 100, 21, 1}) == 6);
    EXPECT_OF(1, 19, "50 109 right fall");
    CHECK(strstr(describe(1, 60), " 100 right walk")); /* It gets out of the crater. */
    SCENE(.earth = {FLOOR}, .fuse = 79);
    give(0, SKILL_BOMBER, 1);
    EXPECT(78, "128 100 right walk");
    EXPECT(79, "128 100 right bomb");
    SCENE(.earth = {FLOOR}, .entrances = {{50, 50, 1}});
    give(0, SKILL_BOMBER, 3);
    EXPECT(3, "bomb");
    SCENE(.earth = {GROUND}, .steel = {{50, 100, 20, 20}});
    give(0, SKILL_BOMBER, 1);
    CHECK(pixels_gained(17) == -(8 + 8 + 8 + 7 + 6 + 5 + 3));
}

static void test_zones(void)
{
    SCENE(.earth = {FLOOR}, .exits = {{60, 100, 1, 1}});
    EXPECT(17, "60 100 right exit");
    EXPECT(18, "saved");
    SCENE(.earth = {FLOOR}, .exits = {{50, 80, 1, 1}}, .entrances = {{50, 50, 1}});
    EXPECT(16, "50 100 right walk");
    give(0, SKILL_FLOATER, 0);
    EXPECT(30, "saved");
    SCENE(.earth = {FLOOR}, .exits = {{50, 95, 6, 6}}, .entrances = {{50, 20, 1}});
    EXPECT(100, "splat");
    SCENE(.water = {{50, 104, 1, 1}});
    EXPECT(16, "50 104 right drown");
    EXPECT(17, "water");
    SCENE(.earth = {FLOOR}, .fire = {{60, 100, 1, 1}});
    EXPECT(23, "60 100 right burn");
    EXPECT(24, "fire");
    for (int busy = 20; busy <= 21; busy++) {
        SCENE(.earth = {FLOOR}, .traps = {{60, 100, 1, 1}}, .busy_frames = busy, .lemmings = 2,
              .interval = 20);
        EXPECT(10, "trap");
        EXPECT_OF(1, 31, busy == 20 ? "trap" : "61 100 right walk");
    }
}

static void test_edges(void)
{
    SCENE(.earth = {FLOOR});
    EXPECT(150, "200 100 left walk");
    EXPECT(351, "-1 100 right walk");
    SCENE(.earth = {FLOOR}, .void_edges = true);
    EXPECT(149, "199 100 right walk");
    EXPECT(150, "edge");
    SCENE(.lemmings = 1);
    EXPECT(32, "50 199 right fall");
    EXPECT(33, "edge");
}

static void test_release_and_time(void)
{
    SCENE(.earth = {FLOOR}, .lemmings = 3, .interval = 7,
          .entrances = {{50, 100, 1}, {150, 100, -1}});
    EXPECT_OF(1, 6, "absent");
    EXPECT_OF(1, 7, "150 100 left walk");
    EXPECT_OF(2, 14, "50 100 right walk");
    for (int limit = 18; limit <= 19; limit++) {
        SCENE(.earth = {FLOOR}, .exits = {{60, 100, 1, 1}}, .time_limit = limit);
        EXPECT(100, limit == 19 ? "saved" : "60 100 right exit");
    }
}

static void test_assignments(void)
{
    SCENE(.earth = {FLOOR}, .entrances = {{50, 70, 1}});
    for (int i = 0; i < 3; i++)
        give(0, SKILL_BUILDER, 2 - i);
    CHECK(ruling(2).frame == 11 && ruling(1).frame == 203);
    CHECK(ruling(0).verdict == VERDICT_BUDGET && ruling(0).frame == 395);
    SCENE(.steel = {FLOOR, {68, 92, 1, 1}});
    give(0, SKILL_DIGGER, 1);
    give(0, SKILL_MINER, 1);
    give(0, SKILL_BASHER, 11);
    give(0, SKILL_BASHER, 12);
    for (size_t i = 0; i < 4; i++)
        CHECK(ruling(i).verdict == (i < 3 ? VERDICT_STEEL : VERDICT_TAKEN));
    CHECK(run.sim.tally.skills[SKILL_DIGGER] == 2 && run.sim.tally.skills[SKILL_BASHER] == 1);
    for (int y = 9; y <= 10; y++) {
        SCENE(.earth = {{0, y, 200, 1}}, .entrances = {{50, y, 1}});
        give(0, SKILL_BUILDER, 1);
        CHECK(ruling(0).verdict == (y == 9 ? VERDICT_CEILING : VERDICT_TAKEN));
    }
}

int main(void)
{
    test_walking();
    test_falling();
    test_floating();
    test_climbing();
    test_building();
    test_bashing();
    test_mining();
    test_digging();
    test_blocking();
    test_bombing();
    test_zones();
    test_edges();
    test_release_and_time();
    test_assignments();
    run_clear(&run);
    level_clear(&level);
    return 0;
}
