#include "show/scene/trails.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"

enum { MARK_SPACING = 12 }; /* Events within a square of this side share a mark. */

static uint32_t pack(struct show_point point)
{
    return (uint32_t)(point.x + FRAME_MARGIN) << 16 | (uint32_t)(point.y + FRAME_MARGIN);
}

static struct show_point unpack(uint32_t bits)
{
    return (struct show_point){(int)(bits >> 16) - FRAME_MARGIN,
                               (int)(bits & 0xFFFF) - FRAME_MARGIN};
}

static bool add_step(struct show_trails *trails, struct show_step step, struct error *error)
{
    uint64_t from = pack(step.from), to = pack(step.to), ignored;
    struct map_key key = {MIN(from, to) << 32 | MAX(from, to), step.guessed};
    if (bt_map_get(&trails->known_steps, key, &ignored))
        return true;
    if (!RESERVE(trails->steps, trails->step_capacity, trails->step_count + 1, error))
        return false;
    trails->steps[trails->step_count++] = step;
    return bt_map_put(&trails->known_steps, key, 0, error);
}

static bool visit(struct show_trails *trails, int id, struct show_point place, uint32_t frame,
                  struct error *error)
{
    struct map_key key = {(uint64_t)id, 0};
    uint64_t now = (uint64_t)frame << 32 | pack(place), before = now;
    bt_map_get(&trails->last_seen, key, &before);
    bool guessed = frame - (uint32_t)(before >> 32) > TRAIL_GUESS_FRAMES;
    return add_step(trails, (struct show_step){unpack((uint32_t)before), place, guessed}, error) &&
           bt_map_put(&trails->last_seen, key, now, error);
}

static bool add_mark(struct show_trails *trails, const struct lem_event *event, struct error *error)
{
    struct show_point square = {event->x / MARK_SPACING, event->y / MARK_SPACING};
    bool death = event->kind == LEM_EVENT_DEATH;
    struct map_key key = {pack(square), death ? SKILL_COUNT + event->fate : event->skill};
    uint64_t index = trails->mark_count;
    if (!bt_map_get(&trails->known_marks, key, &index)) {
        if (!RESERVE(trails->marks, trails->mark_capacity, index + 1, error) ||
            !bt_map_put(&trails->known_marks, key, index, error))
            return false;
        trails->marks[trails->mark_count++] = (struct show_mark){*event, .consecutive = true};
    }
    struct show_mark *mark = &trails->marks[index];
    mark->consecutive &= !mark->count || event->id - 1 == mark->last_id;
    mark->last_id = event->id;
    if (mark->count < MARK_ID_LIMIT)
        mark->ids[mark->count] = event->id;
    mark->count++;
    return true;
}

bool show_trails_add(struct show_trails *trails, const struct show_scene *scene,
                     struct error *error)
{
    const struct frame *frame = &scene->frame;
    bool ok = true;
    if (!show_scene_follows(scene, trails->position))
        show_trails_clear(trails);
    trails->position = scene->position;
    for (size_t i = 0; ok && i < frame->event_count; i++) {
        const struct lem_event *event = &frame->events[i];
        ok = visit(trails, event->id, (struct show_point){event->x, event->y},
                   (uint32_t)event->frame, error) &&
             (event->kind == LEM_EVENT_SAVED || add_mark(trails, event, error));
    }
    for (size_t i = 0; ok && i < frame->lemming_count; i++) {
        const struct frame_lemming *lemming = &frame->lemmings[i];
        ok = visit(trails, lemming->id, (struct show_point){lemming->x, lemming->y},
                   (uint32_t)scene->position.time, error);
    }
    return ok;
}

void show_trails_clear(struct show_trails *trails)
{
    free(trails->steps);
    free(trails->marks);
    bt_map_clear(&trails->last_seen);
    bt_map_clear(&trails->known_steps);
    bt_map_clear(&trails->known_marks);
    *trails = (struct show_trails){0};
}

const char *show_event_word(const struct lem_event *event)
{
    if (event->kind == LEM_EVENT_ASSIGN)
        return lem_skill_name(event->skill);
    return event->kind == LEM_EVENT_SAVED ? "saved" : lem_fate_name(event->fate);
}

struct show_id_list show_mark_ids(const struct show_mark *mark)
{
    struct show_id_list list;
    char *at = list.text, *end = at + sizeof list.text;
    if (mark->consecutive && mark->count > 2) {
        snprintf(at, sizeof list.text, "%d-%d", mark->ids[0], mark->last_id);
        return list;
    }
    for (int i = 0; i < MIN(mark->count, MARK_ID_LIMIT); i++)
        at += snprintf(at, (size_t)(end - at), "%s%d", i ? "," : "", mark->ids[i]);
    if (mark->count > MARK_ID_LIMIT)
        snprintf(at, (size_t)(end - at), " +%d", mark->count - MARK_ID_LIMIT);
    return list;
}
