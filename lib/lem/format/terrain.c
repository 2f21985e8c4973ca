#include "lem/format/terrain.h"

#include <inttypes.h>

#include "lem/format/netpbm.h"

static bool keep_only_board(struct board *board, void *context, struct error *error)
{
    struct cells **earth = context;
    if (*earth)
        return FAIL(error, "terrain is one board, and this is a second (see lifeconv --merge)");
    *earth = board->cells;
    board->cells = NULL;
    return true;
}

static struct cells *read_earth(struct input *input, const struct read_settings *settings,
                                struct error *error)
{
    bool is_netpbm = false;
    if (!settings->from && !lem_netpbm_sniff(input, &is_netpbm, error))
        return NULL;
    if (is_netpbm)
        return lem_netpbm_read(input, error);
    struct cells *earth = NULL;
    if (boards_each(input, settings, keep_only_board, (void *)&earth, error) &&
        (earth || FAIL(error, "there is no board in it")))
        return earth;
    cells_free(earth);
    return NULL;
}

struct cells *lem_terrain_load(const char *path, const struct read_settings *settings,
                               struct error *error)
{
    struct input *input = input_open(path, error);
    struct cells *earth = input ? read_earth(input, settings, error) : NULL;
    if (!earth)
        bt_error_locate(error, input ? input_name(input) : path, 0, 0);
    input_close(input);
    return earth;
}

struct painter {
    struct lem_layer *layer;
    int64_t x, y; /* the cell at the map's corner */
};

static bool mark_run(void *context, int64_t x, int64_t y, int64_t length, struct error *error)
{
    const struct painter *painter = context;
    (void)error;
    lem_layer_mark_run(painter->layer, (int)(x - painter->x), (int)(y - painter->y), (int)length);
    return true;
}

bool lem_terrain_apply(struct lem_map *map, const struct cells *earth, struct error *error)
{
    struct box bounds = cells_bounds(earth);
    struct painter painter = {&map->solid, MIN(bounds.x, 0), MIN(bounds.y, 0)};
    int64_t width = bounds.x - painter.x + bounds.width;
    int64_t height = bounds.y - painter.y + bounds.height;
    if (width > map->width || height > map->height)
        return FAIL(error,
                    "the terrain needs %" PRId64 " x %" PRId64 " pixels, and the map has %d x %d",
                    width, height, map->width, map->height);
    lem_layer_free(&map->solid);
    if (!lem_layer_init(&map->solid, map->width, map->height, error) ||
        !cells_each_run(earth, bounds, mark_run, &painter, error))
        return false;
    lem_layer_fill_runs(&map->solid);
    lem_map_merge_solid(map);
    return true;
}
