/* Lemming levels for tests: given as rectangles, or made at random. */
#ifndef BOARDTOOLS_TESTS_SKETCH_H
#define BOARDTOOLS_TESTS_SKETCH_H

#include "base/random.h"
#include "lem/level/level_internal.h"

enum { SKETCH_BOXES = 16, SKETCH_ENTRANCES = 3 };

struct sketch { /* An empty box ends its list, and so does an entrance that faces no way. */
    int width, height;
    bool void_edges;
    int lemmings, target, time_limit, interval, fuse, busy_frames;
    int skills[SKILL_COUNT];
    struct lem_entrance entrances[SKETCH_ENTRANCES];
    struct box earth[SKETCH_BOXES], sand[SKETCH_BOXES], steel[SKETCH_BOXES], exits[SKETCH_BOXES];
    struct box water[SKETCH_BOXES], fire[SKETCH_BOXES], traps[SKETCH_BOXES];
};

/* Goes through JSON. The caller must clear the level. */
struct level sketch_level(const struct sketch *sketch);
struct sketch sketch_mirrored(struct sketch sketch);
struct sketch sketch_random(struct random *random);
void sketch_add_sand(struct sketch *sketch, struct random *random);
/* Replaces what `plan` held. */
void sketch_random_plan(const struct level *level, struct random *random, struct plan *plan);

#endif
