/* What a lemming does in each state. `phase` is 1 in the first update after a change. */
#include "lem/sim/constants.h"
#include "lem/sim/lemming.h"

/* `ahead` counts in the way that the lemming faces. */
static bool solid(const struct lem_lemming *lemming, const struct lem_world *world, int ahead,
                  int down)
{
    return world_solid(world, lemming->x + ahead * lemming->facing, lemming->y + down);
}

static bool steel(const struct lem_lemming *lemming, const struct lem_world *world, int ahead,
                  int down)
{
    return world_steel(world, lemming->x + ahead * lemming->facing, lemming->y + down);
}

static bool cut(const struct lem_lemming *lemming, struct lem_world *world, int ahead, int top,
                int bottom)
{
    return lem_world_cut(world, lemming->x + ahead * lemming->facing, lemming->y + top,
                         lemming->y + bottom);
}

static void move(struct lem_lemming *lemming, int ahead, int down)
{
    lemming->x = (int16_t)(lemming->x + ahead * lemming->facing);
    lemming->y = (int16_t)(lemming->y + down);
}

static void turn_and_walk(struct lem_lemming *lemming)
{
    lemming->facing = (int8_t)-lemming->facing;
    lemming_become(lemming, STATE_WALK);
}

/* Descends through air for `most` pixels, and says whether it went that far. */
static bool sink(struct lem_lemming *lemming, const struct lem_world *world, int most)
{
    int depth = __builtin_ctzll(layer_column(&world->solid, lemming->x, lemming->y, most) |
                                UINT64_C(1) << most);
    move(lemming, 0, depth);
    return depth == most;
}

/* The run of solid pixels directly above the foot, counted up to `most`. */
static int height_above(const struct lem_lemming *lemming, const struct lem_world *world, int most)
{
    uint64_t run = layer_column(&world->solid, lemming->x, lemming->y - most, most);
    return __builtin_clzll(~(run << (64 - most)));
}

/* Whether the column behind a climber holds anything, from its foot up to `height`. */
static bool overhung(const struct lem_lemming *lemming, const struct lem_world *world, int height)
{
    return layer_column(&world->solid, lemming->x - lemming->facing, lemming->y - height, height);
}

static bool update_walk(struct lem_lemming *lemming, struct lem_world *world)
{
    move(lemming, 1, 0);
    if (!solid(lemming, world, 0, 0)) {
        if (sink(lemming, world, 4))
            lemming_become(lemming, STATE_FALL);
        return true;
    }
    int height = height_above(lemming, world, STEP_HEIGHT + 1);
    if (height <= STEP_HEIGHT) {
        move(lemming, 0, -MIN(height, 2));
        if (height > 2)
            lemming_become(lemming, STATE_STEP);
    } else if (lemming->climber && !overhung(lemming, world, HEAD)) {
        lemming_become(lemming, STATE_CLIMB);
    } else {
        lemming->facing = (int8_t)-lemming->facing;
    }
    return true;
}

static bool update_step(struct lem_lemming *lemming, struct lem_world *world)
{
    int height = height_above(lemming, world, 2);
    if (height && 2 * lemming->phase >= STEP_HEIGHT) { /* A brick has made a wall of the step. */
        turn_and_walk(lemming);
        return true;
    }
    move(lemming, 0, -height);
    if (height < 2)
        lemming_become(lemming, STATE_WALK);
    return true;
}

static bool update_fall(struct lem_lemming *lemming, struct lem_world *world)
{
    if (lemming->floater && lemming->phase >= FLOATER_OPENS) {
        lemming_become(lemming, STATE_FLOAT);
    } else if (!sink(lemming, world, FALL_SPEED)) {
        bool fatal = lemming->phase > SAFE_FALL_FRAMES;
        lemming_become(lemming, fatal ? STATE_SPLAT : STATE_WALK);
        if (fatal) {
            lemming->fate = FATE_SPLAT;
            lemming->fuse = 0;
        }
    }
    return true;
}

static bool update_float(struct lem_lemming *lemming, struct lem_world *world)
{
    static const int speeds[] = {3, 3, 3, 3, -1, 0, 1, 1, 2};
    int speed = speeds[MIN(lemming->phase, (int)COUNT_OF(speeds)) - 1];
    if (speed <= 0)
        move(lemming, 0, speed);
    else if (!sink(lemming, world, speed))
        lemming_become(lemming, STATE_WALK);
    return true;
}

static void let_go(struct lem_lemming *lemming, const struct lem_world *world)
{
    lemming->facing = (int8_t)-lemming->facing;
    move(lemming, solid(lemming, world, 2, -1) ? 1 : 2, 0);
    lemming_become(lemming, STATE_FALL);
}

static bool update_climb(struct lem_lemming *lemming, struct lem_world *world)
{
    int part = lemming->phase % 8, top = 6 + part;
    if (part >= 4) {
        move(lemming, 0, -1);
        if (overhung(lemming, world, HEAD))
            let_go(lemming, world);
    } else if (!solid(lemming, world, 0, -top - 1)) {
        if (!solid(lemming, world, 0, -top) || overhung(lemming, world, top)) {
            let_go(lemming, world);
        } else {
            move(lemming, 0, 2 - part);
            lemming_become(lemming, STATE_HOIST);
        }
    }
    return true;
}

static bool update_hoist(struct lem_lemming *lemming, struct lem_world *world)
{
    if (lemming->phase <= 4)
        move(lemming, 0, -2);
    else if (lemming->phase == 8)
        lemming_become(lemming, solid(lemming, world, 0, 0) ? STATE_WALK : STATE_FALL);
    return true;
}

static void mount_brick(struct lem_lemming *lemming, const struct lem_world *world)
{
    /* Otherwise one builder after another would lift a lemming through a steel ceiling. */
    if (steel(lemming, world, 0, -2) && steel(lemming, world, 1, -2)) {
        turn_and_walk(lemming);
        return;
    }
    move(lemming, 0, -1);
    for (int i = 0; i < 2; i++) {
        move(lemming, 1, 0);
        if (solid(lemming, world, 0, -1)) {
            turn_and_walk(lemming);
            return;
        }
    }
    if (lemming->phase == 16 * BRICKS)
        lemming_become(lemming, STATE_SHRUG);
    else if (solid(lemming, world, 2, -9))
        turn_and_walk(lemming);
}

static bool update_build(struct lem_lemming *lemming, struct lem_world *world)
{
    if (lemming->phase % 16 == 9)
        for (int ahead = 0; ahead < BRICK_LENGTH; ahead++)
            lem_world_lay(world, lemming->x + ahead * lemming->facing, lemming->y - 1);
    else if (lemming->phase % 16 == 0)
        mount_brick(lemming, world);
    return true;
}

static bool update_shrug(struct lem_lemming *lemming, struct lem_world *world)
{
    (void)world;
    if (lemming->phase == 8)
        lemming_become(lemming, STATE_WALK);
    return true;
}

static void advance_basher(struct lem_lemming *lemming, const struct lem_world *world)
{
    if (steel(lemming, world, 1, -1)) {
        turn_and_walk(lemming);
        return;
    }
    move(lemming, 1, 0);
    if (sink(lemming, world, 3))
        lemming_become(lemming, STATE_FALL);
    else if (steel(lemming, world, TUNNEL_LENGTH, -HEAD))
        turn_and_walk(lemming);
}

static bool more_to_bash(const struct lem_lemming *lemming, const struct lem_world *world)
{
    for (int ahead = TUNNEL_LENGTH; ahead < TUNNEL_LENGTH + 4; ahead++)
        if (solid(lemming, world, ahead, -6))
            return true;
    return false;
}

static bool update_bash(struct lem_lemming *lemming, struct lem_world *world)
{
    int part = lemming->phase % 16;
    if (part >= 2 && part <= 5) {
        cut(lemming, world, 2 * (part - 2), -9, -1);
        cut(lemming, world, 2 * (part - 2) + 1, -9, -1);
        if (lemming->phase % 32 == 5 && !more_to_bash(lemming, world))
            lemming_become(lemming, STATE_WALK);
    } else if (part >= 11) {
        advance_basher(lemming, world);
    }
    return true;
}

/* One pixel ahead. Says whether the miner is still at work. */
static bool advance_miner(struct lem_lemming *lemming, const struct lem_world *world, int down)
{
    if (steel(lemming, world, 1, down - 1)) {
        turn_and_walk(lemming);
        return false;
    }
    move(lemming, 1, down);
    if (!solid(lemming, world, 0, 0))
        lemming_become(lemming, STATE_FALL);
    else if (steel(lemming, world, 0, 0))
        turn_and_walk(lemming);
    return lemming->state == STATE_MINE;
}

static bool update_mine(struct lem_lemming *lemming, struct lem_world *world)
{
    int part = lemming->phase % 24;
    if (part == 1) {
        for (int ahead = 0; ahead < TUNNEL_LENGTH / 2; ahead++)
            cut(lemming, world, ahead, ahead / 2 - 11, -1);
    } else if (part == 2) {
        move(lemming, 0, 1);
        for (int ahead = 0; ahead < TUNNEL_LENGTH; ahead++)
            cut(lemming, world, ahead, ahead / 2 - 12, ahead < 2 ? -1 : 0);
    } else if ((part == 3 || part == 15) && advance_miner(lemming, world, 0)) {
        advance_miner(lemming, world, part == 3);
    }
    return true;
}

static bool update_dig(struct lem_lemming *lemming, struct lem_world *world)
{
    if (lemming->phase % 8 != 1)
        return true;
    bool dug = false;
    for (int ahead = -4; ahead <= 4; ahead++) {
        if (lemming->phase == 1)
            cut(lemming, world, ahead, -2, -1);
        dug |= cut(lemming, world, ahead, 0, 0);
    }
    move(lemming, 0, 1);
    if (!dug)
        lemming_become(lemming, STATE_FALL);
    else if (steel(lemming, world, 0, 0))
        lemming_become(lemming, STATE_WALK);
    return true;
}

static bool update_block(struct lem_lemming *lemming, struct lem_world *world)
{
    if (!solid(lemming, world, 0, 0))
        lemming_become(lemming, STATE_WALK);
    return true;
}

static bool update_bomb(struct lem_lemming *lemming, struct lem_world *world)
{
    if (lemming->phase == 16)
        lemming_become(lemming, STATE_EXPLODE);
    else
        sink(lemming, world, FALL_SPEED);
    return true;
}

static bool update_explode(struct lem_lemming *lemming, struct lem_world *world)
{
    if (lemming->fate != FATE_WATER)
        for (int ahead = -BLAST_WIDTH; ahead <= BLAST_WIDTH; ahead++)
            cut(lemming, world, ahead, -3 - blast_reach(ahead), -3 + blast_reach(ahead));
    if (!lemming->fate)
        lemming->fate = FATE_BOMB;
    return false;
}

static bool update_leaving(struct lem_lemming *lemming, struct lem_world *world)
{
    static const int frames[] = {
        [FATE_SAVED] = EXIT_FRAMES, [FATE_SPLAT] = 16, [FATE_WATER] = 16, [FATE_FIRE] = 14};
    (void)world;
    return lemming->phase < frames[lemming->fate];
}

#define BIT(skill) (1u << SKILL_##skill)
#define ABILITIES (BIT(CLIMBER) | BIT(FLOATER))
#define NO_JOB (ABILITIES | BIT(BOMBER))
#define ANY ((1u << SKILL_COUNT) - 1)
/* All phases but those of each `period` that are `busy`, a bit each. */
#define PAUSES(period, busy) \
    (~(((UINT64_C(1) << PHASE_CYCLE) - 1) / ((1 << (period)) - 1) * (busy)))
#define BUILD_PAUSES PAUSES(16, 1 | 1 << 9)
#define BASH_PAUSES PAUSES(16, 0xF << 2 | 0x1F << 11)
#define MINE_PAUSES PAUSES(24, 7 << 1 | 1 << 15)
#define DIG_PAUSES PAUSES(8, 1 << 1)

/* clang-format off */
const struct state_row lem_state_rows[STATE_COUNT] = {
    [STATE_WALK]    = {"walk",    update_walk,    0,            ANY,                 0},
    [STATE_STEP]    = {"step",    update_step,    0,            NO_JOB,              0},
    [STATE_FALL]    = {"fall",    update_fall,    0,            NO_JOB,              TRAIT_NO_FLOOR},
    [STATE_FLOAT]   = {"float",   update_float,   0,            NO_JOB,              TRAIT_NO_FLOOR},
    [STATE_CLIMB]   = {"climb",   update_climb,   0,            NO_JOB,              TRAIT_ON_WALL},
    [STATE_HOIST]   = {"hoist",   update_hoist,   0,            NO_JOB,              TRAIT_ON_WALL},
    [STATE_BUILD]   = {"build",   update_build,   BUILD_PAUSES, ANY & ~BIT(BUILDER), TRAIT_CHANGES},
    [STATE_SHRUG]   = {"shrug",   update_shrug,   0,            ANY,                 0},
    [STATE_BASH]    = {"bash",    update_bash,    BASH_PAUSES,  ANY & ~BIT(BASHER),  TRAIT_CHANGES},
    [STATE_MINE]    = {"mine",    update_mine,    MINE_PAUSES,  ANY & ~BIT(MINER),   TRAIT_CHANGES},
    [STATE_DIG]     = {"dig",     update_dig,     DIG_PAUSES,   ANY & ~BIT(DIGGER),  TRAIT_CHANGES},
    [STATE_BLOCK]   = {"block",   update_block,   UINT64_MAX,   BIT(BOMBER),         0},
    [STATE_BOMB]    = {"bomb",    update_bomb,    0,            ABILITIES,           TRAIT_CHANGES},
    [STATE_EXPLODE] = {"explode", update_explode, 0,            0,                   TRAIT_CHANGES | TRAIT_LEAVING},
    [STATE_SPLAT]   = {"splat",   update_leaving, 0,            0,                   TRAIT_LEAVING},
    [STATE_DROWN]   = {"drown",   update_leaving, 0,            NO_JOB,              TRAIT_LEAVING | TRAIT_NO_FLOOR},
    [STATE_BURN]    = {"burn",    update_leaving, 0,            ABILITIES,           TRAIT_LEAVING | TRAIT_NO_FLOOR},
    [STATE_EXIT]    = {"exit",    update_leaving, 0,            NO_JOB,              TRAIT_LEAVING},
};
/* clang-format on */

const char *lem_state_name(enum state state)
{
    return lem_state_rows[state].name;
}
