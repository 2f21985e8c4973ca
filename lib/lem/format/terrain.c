#include "lem/format/terrain.h"

#include <inttypes.h>

#include "base/image/image.h"
#include "life/cells/canvas_internal.h"

static bool keep_only_board(struct board *board, void *context, struct error *error)
{
    struct cells **earth = context;
    if (*earth)
        return FAIL(error, "terrain is one board, and this is a second (see lifeconv --merge)");
    *earth = board->cells;
    board->cells = NULL;
    return true;
}

static bool is_dark(struct bt_pixel pixel)
{
    return 2 * (pixel.red + pixel.green + pixel.blue) < 3 * UINT8_MAX && bt_pixel_is_opaque(pixel);
}

static struct cells *dark_pixels(const struct bt_image *image, struct error *error)
{
    struct canvas *canvas = canvas_new(error);
    for (int y = 0; canvas && y < image->height; y++)
        for (int x = 0; x < image->width; x += 64)
            life_canvas_set_bits(canvas, x, y, *bt_image_word(image, x, y));
    return canvas ? canvas_finish(canvas, error) : NULL;
}

static struct cells *read_picture(struct input *input, struct error *error)
{
    struct bt_image image = {.side_limit = MAP_SIZE_LIMIT, .threshold = is_dark};
    struct cells *earth = bt_image_read(&image, input, error) ? dark_pixels(&image, error) : NULL;
    bt_image_clear(&image);
    return earth;
}

static struct cells *read_earth(struct input *input, const struct read_settings *settings,
                                struct error *error)
{
    if (!settings->from && bt_image_sniff(input))
        return read_picture(input, error);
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
