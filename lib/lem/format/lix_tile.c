#include "lem/format/lix_tile.h"

#include <stdlib.h>
#include <zlib.h>

#include "base/image/image.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/text.h"
#include "lem/format/lix_line.h"

enum {
    TILE_LIMIT = 4096,
    HELD_LIMIT = 1 << 28,
    DRAWN_LIMIT = 1 << 30,
    TRANSPARENT_PINK = 0xFF00FF
};

static struct lix_tile **bucket_of(struct lix_library *library, const char *name)
{
    return &library->buckets[crc32(0, (const Bytef *)name, (uInt)strlen(name)) % LIX_BUCKETS];
}

static struct lix_tile *new_tile(struct lix_library *library, const char *name, struct error *error)
{
    if (library->count++ == TILE_LIMIT) {
        error_set(error, "a level may use %d different tiles and groups", TILE_LIMIT);
        return NULL;
    }
    struct lix_tile *tile = bt_allocate(1, sizeof *tile + strlen(name) + 1, error);
    if (tile) {
        memcpy(tile->name, name, strlen(name) + 1);
        tile->older = *bucket_of(library, name);
        *bucket_of(library, name) = tile;
    }
    return tile;
}

void lem_lix_library_clear(struct lix_library *library)
{
    for (size_t i = 0; i < LIX_BUCKETS; i++) {
        while (library->buckets[i]) {
            struct lix_tile *tile = library->buckets[i];
            library->buckets[i] = tile->older;
            free(tile->bitmap.pixels);
            free(tile);
        }
    }
}

static bool count_pixels(struct lix_library *library, int64_t area, struct error *error)
{
    return (library->pixels_held += area) <= HELD_LIMIT ||
           FAIL(error, "the tiles, groups and map have more than %d pixels together", HELD_LIMIT);
}

/* Drawing */

static struct box box_of(const struct lix_placement *placement)
{
    const struct lix_bitmap *bitmap = &placement->tile->bitmap;
    bool sideways = placement->turns % 2;
    return (struct box){placement->x, placement->y, sideways ? bitmap->height : bitmap->width,
                        sideways ? bitmap->width : bitmap->height};
}

/* (x, y) counts from the corner of the tile as it is placed. */
static uint8_t material_at(const struct lix_placement *placement, int x, int y)
{
    const struct lix_bitmap *bitmap = &placement->tile->bitmap;
    int column = placement->turns % 2 ? y : x, row = placement->turns % 2 ? x : y;
    if (placement->turns >= 2)
        column = bitmap->width - 1 - column;
    if ((placement->turns == 1 || placement->turns == 2) != placement->flipped)
        row = bitmap->height - 1 - row;
    return bitmap->pixels[row * bitmap->width + column];
}

/* Returns -1 for a place that is off the bitmap. */
static int wrap(int place, int size, bool wraps)
{
    return place >= 0 && place < size ? place : wraps ? (int)floor_modulo(place, size) : -1;
}

static void draw_tile(struct lix_bitmap *bitmap, const struct lix_placement *placement,
                      struct box box)
{
    for (int y = 0; y < box.height; y++) {
        int row = wrap((int)box.y + y, bitmap->height, bitmap->wraps_y);
        for (int x = 0; row >= 0 && x < box.width; x++) {
            int column = wrap((int)box.x + x, bitmap->width, bitmap->wraps_x);
            uint8_t material = material_at(placement, x, y);
            if (column < 0 || material == LEM_AIR)
                continue;
            uint8_t *pixel = &bitmap->pixels[row * bitmap->width + column];
            if (!placement->only_into_air || *pixel == LEM_AIR)
                *pixel = placement->erases ? LEM_AIR : material;
        }
    }
}

static bool count_drawing(struct lix_library *library, struct lix_placements placements,
                          struct error *error)
{
    for (size_t i = 0; i < placements.count; i++) {
        struct box box = box_of(&placements.items[i]);
        library->pixels_drawn += box.width * box.height;
    }
    return library->pixels_drawn <= DRAWN_LIMIT ||
           FAIL(error, "drawing the tiles takes more than %d pixels", DRAWN_LIMIT);
}

bool lem_lix_draw(struct lix_library *library, struct lix_bitmap *bitmap, int left, int top,
                  struct lix_placements placements, struct error *error)
{
    int area = bitmap->width * bitmap->height;
    if (!count_pixels(library, area, error) || !count_drawing(library, placements, error) ||
        !(bitmap->pixels = bt_allocate((size_t)area + 1, 1, error)))
        return false;
    for (size_t i = 0; i < placements.count; i++) {
        struct box box = box_of(&placements.items[i]);
        box.x -= left;
        box.y -= top;
        draw_tile(bitmap, &placements.items[i], box);
    }
    return true;
}

static void crop(struct lix_bitmap *bitmap)
{
    struct box used = {0};
    for (int y = 0; y < bitmap->height; y++) {
        const uint8_t *row = bitmap->pixels + (size_t)y * (size_t)bitmap->width;
        int left = 0, right = bitmap->width;
        while (left < right && row[left] == LEM_AIR)
            left++;
        while (left < right && row[right - 1] == LEM_AIR)
            right--;
        if (left < right)
            used = box_union(used, (struct box){left, y, right - left, 1});
    }
    for (int64_t y = 0; y < used.height; y++)
        memmove(bitmap->pixels + y * used.width,
                bitmap->pixels + (used.y + y) * bitmap->width + used.x, (size_t)used.width);
    bitmap->width = (int)used.width;
    bitmap->height = (int)used.height;
}

bool lem_lix_add_group(struct lix_library *library, const char *name,
                       const struct lix_placements *members, struct error *error)
{
    struct box bounds = {0};
    for (size_t i = 0; i < members->count; i++)
        bounds = box_union(bounds, box_of(&members->items[i]));
    if (MAX(bounds.width, bounds.height) > LIX_SIDE_LIMIT)
        return FAIL(error, "a group may be %d pixels wide and high", LIX_SIDE_LIMIT);
    struct lix_tile *tile = new_tile(library, name, error);
    if (!tile)
        return false;
    tile->bitmap = (struct lix_bitmap){.width = (int)bounds.width, .height = (int)bounds.height};
    if (!lem_lix_draw(library, &tile->bitmap, (int)bounds.x, (int)bounds.y, *members, error))
        return false;
    crop(&tile->bitmap);
    return true;
}

/* Loading */

/* As a number, which is 0 for all that Lix does not show. */
static uint32_t look_at(const struct bt_image *image, int x, int y)
{
    struct bt_pixel pixel = *bt_image_at(image, x, y);
    uint32_t colour = bt_pixel_colour(pixel);
    return !pixel.alpha || colour == TRANSPARENT_PINK ? 0 : (uint32_t)pixel.alpha << 24 | colour;
}

static bool make_terrain(struct lix_tile *tile, const struct bt_image *image, struct error *error)
{
    uint8_t material = bt_text_ends_with(tile->name, ".S") ? LEM_STEEL : LEM_EARTH;
    uint8_t *pixel = bt_allocate((size_t)image->width, (size_t)image->height, error);
    tile->bitmap =
        (struct lix_bitmap){.width = image->width, .height = image->height, .pixels = pixel};
    for (int y = 0; pixel && y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            *pixel++ = look_at(image, x, y) ? material : LEM_AIR;
    return pixel != NULL;
}

struct lix_span { /* of a trigger area, along one axis */
    int place, length;
    bool centred; /* `place` is its middle, and not its start. */
};

struct lix_gadget {
    int width, height, frames; /* of one frame of its animation, and how many a row has */
    struct lix_span x, y;
};

/* The frames of an animation are parted by a grid, in the colour of the picture's corner. */
static struct lix_gadget measure_frames(const struct bt_image *image)
{
    struct lix_gadget whole = {.width = image->width, .height = image->height, .frames = 1};
    uint32_t grid = look_at(image, 0, 0);
    if (image->width < 2 || image->height < 2 || look_at(image, 0, 1) != grid ||
        look_at(image, 1, 0) != grid || look_at(image, 1, 1) == grid)
        return whole;
    int right = 2, bottom = 2;
    while (right < image->width && look_at(image, right, 1) != grid)
        right++;
    while (bottom < image->height && look_at(image, 1, bottom) != grid)
        bottom++;
    int across = (image->width - 1) / right, down = (image->height - 1) / bottom;
    if (across < 2 && down < 2)
        return whole;
    return (struct lix_gadget){.width = across ? right - 1 : image->width,
                               .height = down ? bottom - 1 : image->height,
                               .frames = MAX(across, 1)};
}

/* The letter at the end of a gadget's name gives its kind, and the trigger area that it has unless
 * a definition says otherwise. */
static bool set_defaults(struct lix_tile *tile, struct lix_gadget *gadget, char letter,
                         struct error *error)
{
    int width = gadget->width, height = gadget->height;
    const struct {
        char letter;
        enum lix_kind kind;
        enum zone_kind zone;
        struct lix_span x, y;
    } rows[] = {
        {'H', LIX_HATCH, 0, {width / 2, 0, false}, {MAX(20, height - 24), 0, false}},
        {'G', LIX_ZONE, ZONE_EXIT, {width / 2, 12, true}, {height - 2, 12, true}},
        {'T', LIX_ZONE, ZONE_TRAP, {width / 2, 4, true}, {height * 4 / 5, 6, true}},
        {'W', LIX_ZONE, ZONE_WATER, {0, width, false}, {20, height - 20, false}},
        {'F', LIX_ZONE, ZONE_FIRE, {0, width, false}, {0, height, false}},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (rows[i].letter == letter) {
            tile->kind = rows[i].kind;
            tile->trigger.kind = rows[i].zone;
            gadget->x = rows[i].x;
            gadget->y = rows[i].y;
            return true;
        }
    }
    return FAIL(error, "the tile '%s' is of an unknown kind", tile->name);
}

static bool apply_definition(struct lix_tile *tile, struct lix_gadget *gadget,
                             struct lix_line *line, struct error *error)
{
    static const char prefix[] = "TRIGGER_AREA_";
    const struct {
        const char *key;
        struct lix_span *span;
        int origin;
        bool centred, is_length;
    } rows[] = {
        {"POSITION_ABSOLUTE_X", .span = &gadget->x},
        {"POSITION_ABSOLUTE_Y", .span = &gadget->y},
        {"POSITION_FROM_CENTER_X", &gadget->x, gadget->width / 2, .centred = true},
        {"POSITION_FROM_CENTER_Y", &gadget->y, gadget->height / 2, .centred = true},
        {"POSITION_FROM_BOTTOM_Y", &gadget->y, gadget->height - 2, .centred = true},
        {"SIZE_X", &gadget->x, .is_length = true},
        {"SIZE_Y", &gadget->y, .is_length = true},
    };
    if (bt_text_starts_with(line->key, "FLING_"))
        tile->kind = LIX_FLINGER;
    for (size_t i = 0; i < COUNT_OF(rows) && bt_text_starts_with(line->key, prefix); i++) {
        int number;
        if (strcmp(line->key + strlen(prefix), rows[i].key) != 0)
            continue;
        if (!lem_lix_line_number(line, &number, error))
            return false;
        if (rows[i].is_length)
            rows[i].span->length = number;
        else
            *rows[i].span =
                (struct lix_span){rows[i].origin + number, rows[i].span->length, rows[i].centred};
    }
    return true;
}

static struct input *open_file(const struct lix_library *library, const char *path,
                               struct error *error)
{
    if (library->folders.opening)
        library->folders.opening(path);
    return input_open(path, error);
}

static bool read_definitions(struct input *input, struct lix_tile *tile, struct lix_gadget *gadget,
                             struct error *error)
{
    struct lix_line line;
    enum read_result result;
    while ((result = lem_lix_line_read(&line, input, error)) == READ_OK)
        if (line.type == '#' && !apply_definition(tile, gadget, &line, error))
            return false;
    return result == READ_END;
}

static int start_of(struct lix_span span)
{
    return span.place - (span.centred ? MAX(span.length, 0) / 2 : 0);
}

static bool make_gadget(const struct lix_library *library, const char *folder,
                        struct lix_tile *tile, const struct bt_image *image, struct error *error)
{
    enum { FIRE_REACH = 12 }; /* Fire burns the body too, so it acts on feet this far below. */
    struct lix_gadget gadget = measure_frames(image);
    char path[PATH_MAX];
    bool ok = set_defaults(tile, &gadget, tile->name[strlen(tile->name) - 1], error);
    if (ok && bt_path_find_under(folder, tile->name, ".txt", path)) {
        struct input *input = open_file(library, path, error);
        ok = input && read_definitions(input, tile, &gadget, error);
        input_close(input);
    }
    struct lem_zone *trigger = &tile->trigger;
    trigger->box = (struct box){start_of(gadget.x), start_of(gadget.y), MAX(gadget.x.length, 0),
                                MAX(gadget.y.length, 0)};
    trigger->box.height += trigger->kind == ZONE_FIRE ? FIRE_REACH : 0;
    trigger->busy_frames = trigger->kind == ZONE_TRAP ? gadget.frames : 0;
    return ok;
}

static bool is_gadget(const char *name)
{
    size_t length = strlen(name);
    return length > 2 && name[length - 2] == '.' && name[length - 1] >= 'A' &&
           name[length - 1] <= 'Z' && name[length - 1] != 'S';
}

static const struct lix_tile *load_tile(struct lix_library *library, const char *folder,
                                        const char *name, const char *path, struct error *error)
{
    struct bt_image image = {.side_limit = LIX_SIDE_LIMIT};
    struct lix_tile *tile = new_tile(library, name, error);
    struct input *input = tile ? open_file(library, path, error) : NULL;
    bool ok = input && bt_image_read(&image, input, error) &&
              count_pixels(library, (int64_t)image.width * image.height, error) &&
              (is_gadget(name) ? make_gadget(library, folder, tile, &image, error)
                               : make_terrain(tile, &image, error));
    input_close(input);
    bt_image_clear(&image);
    return ok ? tile : NULL;
}

const struct lix_tile *lem_lix_tile(struct lix_library *library, const char *name,
                                    struct error *error)
{
    for (const struct lix_tile *tile = *bucket_of(library, name); tile; tile = tile->older)
        if (strcmp(tile->name, name) == 0)
            return tile;
    if (bt_path_leads_outward(name)) {
        error_set(error, "the tile '%s' leads out of the folders of -I", name);
        return NULL;
    }
    char path[PATH_MAX];
    for (size_t i = 0; i < library->folders.count; i++)
        if (bt_path_find_under(library->folders.paths[i], name, ".png", path))
            return load_tile(library, library->folders.paths[i], name, path, error);
    if (bt_text_starts_with(name, "Group-"))
        error_set(error, "the group '%s' is not defined before this line", name);
    else
        error_set(error,
                  "the tile '%s.png' is in no folder of -I, which should name Lix's images folder",
                  name);
    return NULL;
}
