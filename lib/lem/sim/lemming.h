/* One lemming, and the rules that move it (see lemrules(5)). */
#ifndef BOARDTOOLS_LEM_SIM_LEMMING_H
#define BOARDTOOLS_LEM_SIM_LEMMING_H

#include "lem/sim/constants.h"
#include "lem/sim/world.h"

struct lem_lemming {
    int id;
    int16_t x, y;
    int8_t facing; /* 1 is right, -1 left */
    uint8_t state; /* enum state */
    uint8_t fate;  /* enum fate; set as soon as it is certain */
    bool climber, floater, has_field;
    int16_t field_y; /* A field stays where it was set up, also if its bomber sinks. */
    int phase;       /* updates in this state */
    int fuse;        /* 0 if not lit */
};

enum state_trait {
    TRAIT_CHANGES = 1,  /* It changes the terrain, or soon will. */
    TRAIT_LEAVING = 2,  /* Its fate is settled, and zones no longer matter. */
    TRAIT_ON_WALL = 4,  /* No field turns it. */
    TRAIT_NO_FLOOR = 8, /* A bomber explodes at once. */
};

enum { PHASE_CYCLE = 48 }; /* Every job repeats itself after so many frames. */

struct state_row {
    const char *name;
    /* Returns false once the lemming has left the level. */
    bool (*update)(struct lem_lemming *lemming, struct lem_world *world);
    uint64_t idle;    /* the phases, modulo PHASE_CYCLE, in which that does nothing on a floor */
    unsigned accepts; /* a bit for each skill */
    unsigned traits;
};

extern const struct state_row lem_state_rows[STATE_COUNT];

const char *lem_verdict_name(enum verdict verdict);

struct lem_lemming lem_lemming_new(const struct level *level, int id);

/* One frame. Returns false once the lemming has left the level, as its `fate` says. The trap that
 * takes it is not yet busy: see lem_lemming_spring_trap. */
bool lem_lemming_update(struct lem_lemming *lemming, struct lem_world *world);
void lem_lemming_spring_trap(const struct lem_lemming *lemming, struct lem_world *world);

/* Whether the lemming would take a skill, if there is one left. */
enum verdict lem_lemming_consider(const struct lem_lemming *lemming, const struct lem_world *world,
                                  enum skill skill);
/* For a skill that it would take. */
void lem_lemming_assign(struct lem_lemming *lemming, struct lem_world *world, enum skill skill,
                        int fuse);

/* Whether its updates leave the world alone, for as long as the world stays as it is. */
bool lem_lemming_is_passive(const struct lem_lemming *lemming, const struct lem_world *world);

static inline void lemming_become(struct lem_lemming *lemming, enum state state)
{
    lemming->state = (uint8_t)state;
    lemming->phase = 0;
}

/* All that the fast paths read, gathered so that a loop keeps it in registers. */
struct world_view {
    const uint8_t *solid, *zoned, *turns[2];
    ptrdiff_t stride;
};

static inline struct world_view world_view_of(const struct lem_world *world)
{
    return (struct world_view){world->solid.origin,
                               world->map->zoned.origin,
                               {world->turns[0].origin, world->turns[1].origin},
                               world->solid.stride};
}

/* Nine updates in ten are a walker's plain step, with no zone or field near. This does those, and
 * returns false for any other, which is left to lem_lemming_update. */
static ALWAYS_INLINE bool lemming_step_fast(struct lem_lemming *lemming,
                                            const struct world_view *view)
{
    enum { NO = 64, FOOT = 1 << 3 };
    /* By the four pixels that end at the foot, and by the four that start there. */
    static const int8_t rise[16] = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, -1, -1, -2, NO};
    static const int8_t drop[16] = {NO, 0, 1, 0, 2, 0, 1, 0, 3, 0, 1, 0, 2, 0, 1, 0};

    if (lemming->state != STATE_WALK || lemming->fuse)
        return false;
    int x = lemming->x + lemming->facing, top = lemming->y - 3;
    ptrdiff_t at = x * view->stride + (top >> 3);
    uint64_t solid = layer_load(view->solid + at) >> (top & 7);
    uint64_t special =
        layer_load(view->zoned + at) | layer_load(view->turns[lemming->facing > 0] + at);
    if ((solid & (FOOT | FOOT >> 1)) != FOOT || special >> (top & 7) & FOOT) {
        /* A foot rises before it advances, so the column that it leaves matters too. */
        special |= layer_load(view->zoned + at - lemming->facing * view->stride);
        int dy = rise[solid & 15] + drop[solid >> 3 & 15];
        if (dy == NO || special >> (top & 7) & 0x7F)
            return false;
        lemming->y = (int16_t)(lemming->y + dy);
    }
    lemming->x = (int16_t)x;
    lemming->phase++;
    return true;
}

/* Most other updates are a worker's pause between strokes, a blocker's wait or a fall through
 * plain air. This does those, in the same way. */
static ALWAYS_INLINE bool lemming_wait_fast(struct lem_lemming *lemming,
                                            const struct world_view *view)
{
    int down = lemming->y & 7;
    ptrdiff_t at = lemming->x * view->stride + (lemming->y >> 3);
    uint64_t solid = layer_load(view->solid + at) >> down;
    uint64_t special =
        layer_load(view->zoned + at) | layer_load(view->turns[lemming->facing > 0] + at);
    if (lemming->fuse || special >> down & ((2 << FALL_SPEED) - 1))
        return false;
    uint64_t idle =
        lem_state_rows[lemming->state].idle >> (unsigned)(lemming->phase + 1) % PHASE_CYCLE;
    if (lemming->state == STATE_FALL && !lemming->floater && !(solid & ((1 << FALL_SPEED) - 1)))
        lemming->y = (int16_t)(lemming->y + FALL_SPEED);
    else if (!(solid & idle & 1))
        return false;
    lemming->phase++;
    return true;
}

#endif
