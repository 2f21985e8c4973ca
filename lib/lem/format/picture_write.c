#include <stdlib.h>

#include "base/image/png_write.h"
#include "lem/format/level_write.h"
#include "lem/format/palette.h"
#include "lem/format/picture.h"

static bool is_beside_floor(const uint8_t *inks, size_t width, size_t i)
{
    return (i % width && lem_is_floor(inks, width, i - 1)) ||
           ((i + 1) % width && lem_is_floor(inks, width, i + 1));
}

/* Uses the pure colours wherever the reader will make the same map of them, so that the picture is
 * what a person would have painted. */
static void prefer_unblended_colours(uint8_t *inks, size_t width, size_t area)
{
    for (size_t i = 0; i < area; i++) {
        enum lem_mark mark = lem_ink_mark(inks[i]);
        if (!mark || lem_ink_material(inks[i]) != LEM_AIR)
            continue;
        if (mark == MARK_EXIT && is_beside_floor(inks, width, i)) /* The floor would go on. */
            continue;
        uint8_t *below = i + width < area ? &inks[i + width] : NULL;
        if (lem_mark_is_zone(mark) && below && lem_ink_material(*below) != LEM_AIR) {
            if (lem_ink_mark(*below) == MARK_NONE) /* The zone ends just above the floor. */
                continue;
            if (lem_ink_mark(*below) == mark)
                *below = lem_ink(MARK_NONE, lem_ink_material(*below));
        }
        inks[i] = lem_ink(mark, INK_PURE);
    }
}

static bool write_png(const struct lem_map *map, const uint8_t *inks, const char *template,
                      struct output *output, struct error *error)
{
    uint8_t palette[LEM_INK_COUNT][3] = {{UINT8_MAX, UINT8_MAX, UINT8_MAX}};
    for (int ink = 1; ink < LEM_INK_COUNT; ink++)
        for (int i = 0; i < 3; i++)
            palette[ink][i] = (uint8_t)(lem_ink_colour((uint8_t)ink) >> (16 - 8 * i));
    const struct bt_png_header header = {.width = map->width,
                                         .height = map->height,
                                         .palette = palette,
                                         .colours = LEM_INK_COUNT,
                                         .first_is_transparent = true,
                                         .keyword = LEM_PNG_KEYWORD,
                                         .text = template};
    struct bt_png_writer *writer = bt_png_writer_new(output, &header, error);
    if (!writer)
        return false;
    bt_png_write_rows(writer, inks, map->height);
    bt_png_write_end(writer);
    bt_png_writer_free(writer);
    return true;
}

bool lem_picture_write(const struct level *level, struct output *output, struct error *error)
{
    const struct lem_map *map = &level->map;
    struct output *template = output_to_memory(error);
    uint8_t *inks = template ? lem_map_inks(map, error) : NULL;
    if (inks) {
        prefer_unblended_colours(inks, (size_t)map->width,
                                 (size_t)map->width * (size_t)map->height);
        lem_write_level(level, false, template);
    }
    bool ok = inks && bt_output_check(template, error) &&
              write_png(map, inks, output_contents(template, NULL), output, error);
    free(inks);
    output_discard(template);
    return ok;
}
