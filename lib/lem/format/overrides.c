#include "lem/format/overrides.h"

#include <stdlib.h>

enum { DEFAULT_LEMMINGS = 20, DEFAULT_INTERVAL = 30, DEFAULT_SKILLS = 10, LEAST_TIME = 10800 };

static void replace(int *number, struct lem_override override)
{
    if (override.given)
        *number = (int) override.value;
}

static bool replace_text(char **text, const char *with, struct error *error)
{
    if (!with)
        return true;
    free(*text);
    return (*text = strdup(with)) || FAIL_MEMORY(error);
}

/* Enough for the last lemming to fall the map's height and walk every floor both ways, twice over.
 */
static int ample_time(const struct level *level)
{
    const struct lem_layer *solid = &level->map.solid;
    int64_t floors = 0;
    for (int x = 0; x < solid->width; x++)
        for (int y = 0; (y = lem_layer_next_row(solid, x, y, true)) < solid->height; floors++)
            y = lem_layer_next_row(solid, x, y, false);
    int64_t frames = level_release_frame(level, level->lemmings) + 2 * (solid->height + 2 * floors);
    return (int)MAX(LEAST_TIME, MIN(frames, FRAME_LIMIT));
}

static bool check_counts(const struct level *level, struct error *error)
{
    if (level->target > level->lemmings)
        return FAIL(error, "the target of %d is more than the %d lemmings", level->target,
                    level->lemmings);
    for (size_t i = 0; i < level->plan.count; i++)
        if (level->plan.items[i].lemming >= level->lemmings)
            return FAIL(error,
                        "the level has an assignment for lemming %d, and so needs more than %d",
                        level->plan.items[i].lemming, level->lemmings);
    return true;
}

bool lem_overrides_apply(const struct lem_overrides *overrides, struct level *level,
                         struct error *error)
{
    bool is_new = !level->lemmings;
    if (is_new) {
        level->lemmings = DEFAULT_LEMMINGS;
        level->spawn_interval = DEFAULT_INTERVAL;
        for (enum skill skill = 0; skill < SKILL_COUNT; skill++)
            level->skills[skill] = DEFAULT_SKILLS;
    }
    replace(&level->lemmings, overrides->lemmings);
    replace(&level->spawn_interval, overrides->spawn_interval);
    if (is_new) {
        if (!overrides->lemmings.given && overrides->target.given)
            level->lemmings = MAX(level->lemmings, (int)overrides->target.value);
        level->target = (level->lemmings + 1) / 2;
        level->time_limit = ample_time(level);
    }
    replace(&level->target, overrides->target);
    replace(&level->time_limit, overrides->time_limit);
    replace(&level->fuse, overrides->fuse);
    if (overrides->has_skills)
        memcpy(level->skills, overrides->skills, sizeof level->skills);
    if (overrides->walled.given)
        level->map.walled = overrides->walled.value;
    for (size_t i = 0; i < level->map.zone_count; i++)
        if (level->map.zones[i].kind == ZONE_TRAP)
            replace(&level->map.zones[i].busy_frames, overrides->busy_frames);
    return replace_text(&level->title, overrides->title, error) &&
           replace_text(&level->author, overrides->author, error) && check_counts(level, error);
}
