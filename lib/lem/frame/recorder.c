#include "lem/frame/recorder.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"
#include "life/cells/canvas_internal.h"

static bool add_layer(struct frame *frame, enum zone_kind kind, const struct lem_layer *layer,
                      struct error *error)
{
    struct lem_boxes boxes = {0};
    bool ok = lem_layer_to_boxes(layer, &boxes, error);
    for (size_t i = 0; ok && i < boxes.count; i++)
        ok = lem_frame_add_zone(frame, kind, boxes.items[i], error);
    free(boxes.items);
    return ok;
}

static bool name_board(struct board *board, const char *title, struct error *error)
{
    size_t room = strlen(title) + 1;
    board->name = bt_allocate(room, 1, error);
    if (board->name)
        bt_text_make_plain(board->name, room, title, false);
    return board->name != NULL;
}

bool lem_recorder_init(struct lem_recorder *recorder, const struct level *level,
                       struct error *error)
{
    const struct lem_map *map = &level->map;
    struct frame *frame = &recorder->frame;
    *frame = (struct frame){.width = map->width,
                            .height = map->height,
                            .total = level->lemmings,
                            .target = level->target,
                            .time_limit = level->time_limit};
    recorder->board.rule = rule_conway();
    bool ok = (!level->title || name_board(&recorder->board, level->title, error)) &&
              add_layer(frame, ZONE_STEEL, &map->steel, error);
    recorder->first_zone = frame->zone_count;
    for (size_t i = 0; ok && i < map->zone_count; i++)
        ok = lem_frame_add_zone(frame, map->zones[i].kind, map->zones[i].box, error);
    for (size_t i = 0; ok && i < map->entrance_count; i++)
        ok = lem_frame_add_entrance(frame, map->entrances[i], error);
    return ok;
}

/* A layer's columns are drawn as rows, and the picture is then turned over its diagonal. */
static struct cells *cells_of(const struct lem_layer *layer, struct error *error)
{
    struct canvas *canvas = canvas_new(error);
    if (!canvas)
        return NULL;
    for (int x = 0; x < layer->width; x++) {
        for (int y = 0; y < layer->height; y += 64) {
            uint64_t inside = UINT64_MAX >> MAX(0, y + 64 - layer->height);
            life_canvas_set_bits(canvas, y, x, layer_load(layer_byte(layer, x, y)) & inside);
        }
    }
    struct cells *swapped = canvas_finish(canvas, error);
    struct cells *cells = swapped ? cells_oriented(swapped, ORIENT_SWAP, error) : NULL;
    cells_free(swapped);
    return cells;
}

static bool update_frame(struct lem_recorder *recorder, const struct lem_sim *sim,
                         struct error *error)
{
    struct frame *frame = &recorder->frame;
    frame->released = sim->tally.released;
    frame->saved = sim->tally.saved;
    frame->dead = sim->tally.dead;
    memcpy(frame->skills, sim->tally.skills, sizeof frame->skills);
    for (size_t i = 0; i < sim->level->map.zone_count; i++)
        frame->zones[recorder->first_zone + i].kind = sim->world.ready_at[i] > sim->world.frame
                                                          ? ZONE_BUSY_TRAP
                                                          : sim->level->map.zones[i].kind;
    frame->lemming_count = 0;
    for (int i = 0; i < sim->count; i++) {
        const struct lem_lemming *from = &sim->lemmings[i];
        struct frame_lemming lemming = {.id = from->id,
                                        .x = from->x,
                                        .y = from->y,
                                        .facing = from->facing,
                                        .state = from->state,
                                        .phase = from->phase,
                                        .fuse = from->fuse,
                                        .climber = from->climber,
                                        .floater = from->floater};
        if (!lem_frame_add_lemming(frame, lemming, error))
            return false;
    }
    return true;
}

static bool update_events(struct lem_recorder *recorder, const struct lem_sim *sim,
                          struct error *error)
{
    recorder->frame.event_count = 0;
    for (size_t i = recorder->events_seen; i < sim->event_count; i++)
        if (!lem_frame_add_event(&recorder->frame, sim->events[i], error))
            return false;
    recorder->events_seen = sim->event_count;
    return true;
}

static bool update_terrain(struct lem_recorder *recorder, const struct lem_world *world,
                           struct error *error)
{
    if (!recorder->board.cells)
        recorder->first_sand = recorder->frame.zone_count;
    recorder->frame.zone_count = recorder->first_sand;
    recorder->revision = world->revision;
    return life_cells_replace(&recorder->board.cells, cells_of(&world->solid, error)) &&
           (!lem_map_has_sand(world->map) ||
            add_layer(&recorder->frame, ZONE_SAND, &world->sand.grains, error));
}

bool lem_recorder_capture(struct lem_recorder *recorder, const struct lem_sim *sim,
                          struct error *error)
{
    struct board *board = &recorder->board;
    if ((!board->cells || recorder->revision != sim->world.revision) &&
        !update_terrain(recorder, &sim->world, error))
        return false;
    board->generation = (uint64_t)MAX(0, sim->world.frame - 1);
    while (board->comment_count)
        free(board->comments[--board->comment_count]);
    return update_frame(recorder, sim, error) && update_events(recorder, sim, error) &&
           lem_frame_write(&recorder->frame, board, error);
}

void lem_recorder_clear(struct lem_recorder *recorder)
{
    lem_frame_clear(&recorder->frame);
    board_clear(&recorder->board);
}
