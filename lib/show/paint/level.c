/* A level's scenery, in procedural textures. Nothing here moves with time, so that a film changes
 * only where the level does. */
#include <stdlib.h>

#include "show/paint/paint.h"

struct texel {
    int x, y;       /* in the map */
    struct box box; /* of the feature that is being painted */
    uint8_t under;
};

/* A texture gives the ink of one of its pixels. */
typedef uint8_t texture(struct texel texel);

static bool is_terrain(uint8_t ink)
{
    return ink >= INK_EARTH && ink <= INK_STEEL_SHADOW;
}

static unsigned noise(int x, int y)
{
    unsigned bits = (unsigned)x * 0x9E3779B1U ^ (unsigned)y * 0x85EBCA77U;
    return (bits ^ bits >> 15) * 0x2C1B3C6DU >> 24;
}

/* Rises from 0 to half the period, and falls again. */
static int zigzag(int x, int period)
{
    return period / 2 - abs((x + FRAME_MARGIN) % period - period / 2);
}

static uint8_t steel(struct texel texel)
{
    int x = texel.x & 15, y = texel.y & 15;
    bool rivet = (x == 3 || x == 12) && (y == 3 || y == 12);
    if (x == 15 || y == 15)
        return INK_STEEL_SHADOW;
    return x == 0 || y == 0 || rivet ? INK_STEEL_LIGHT : INK_STEEL;
}

static uint8_t sand(struct texel texel)
{
    return (texel.x + 2 * texel.y) % 4 == 0 ? INK_SAND_GRAIN : INK_SAND;
}

/* The three kinds of floor in a map of regions are solid, dashed and dotted. */
static uint8_t opened_floor(struct texel texel)
{
    return ((texel.x - texel.box.x) & 7) < 6 ? INK_OPENED : texel.under;
}

static uint8_t unreached_floor(struct texel texel)
{
    return (texel.x - texel.box.x) % 2 == 0 ? INK_UNREACHED : texel.under;
}

static uint8_t water(struct texel texel)
{
    int depth = texel.y - (int)texel.box.y, crest = zigzag(texel.x, 8) / 3;
    bool ripple = depth > 3 && depth % 4 == 1 && noise(texel.x >> 2, texel.y) < 24;
    if (is_terrain(texel.under))
        return texel.under;
    return depth <= crest || ripple ? INK_WATER_LIGHT : INK_WATER;
}

static uint8_t fire(struct texel texel)
{
    int depth = texel.y - (int)texel.box.y, tallest = (int)MIN(texel.box.height - 1, 8);
    int tongue = 2 * zigzag(texel.x, 6) + (int)noise((texel.x + FRAME_MARGIN) / 6, 0) % 3;
    int tip = tallest * (8 - tongue) / 8;
    if (depth < tip)
        return texel.under;
    return depth >= tip + 4 && noise(texel.x, texel.y >> 1) < 200 ? INK_FIRE_LIGHT : INK_FIRE;
}

/* Teeth, above and below. */
static bool in_jaws(struct texel texel)
{
    int from_top = texel.y - (int)texel.box.y, from_bottom = (int)texel.box.height - 1 - from_top;
    int x = texel.x - (int)texel.box.x;
    return from_bottom <= zigzag(x, 4) * 3 / 2 || from_top <= zigzag(x + 2, 4) * 3 / 2;
}

static uint8_t trap(struct texel texel)
{
    return in_jaws(texel) ? INK_TRAP : texel.under;
}

/* Its jaws are shut. */
static uint8_t busy_trap(struct texel texel)
{
    return in_jaws(texel) || texel.y == texel.box.y + texel.box.height / 2 ? INK_TRAP_BUSY
                                                                           : texel.under;
}

/* An arch, behind the terrain. */
static uint8_t door(struct texel texel)
{
    int across = abs(2 * (texel.x - (int)texel.box.x) + 1 - (int)texel.box.width);
    int width = (int)texel.box.width, corner = MIN(width, 12);
    int dx = MAX(0, across - (width - corner));
    int dy = MAX(0, corner - (2 * (texel.y - (int)texel.box.y) + 1));
    int distance = dx * dx + dy * dy; /* squared, in half pixels */
    if (is_terrain(texel.under) || distance > corner * corner)
        return texel.under;
    return distance > (corner - 4) * (corner - 4) ? INK_EXIT : INK_EXIT_GLOW;
}

/* A hatch with its two flaps hanging open. */
static uint8_t hatch(struct texel texel)
{
    int edge = (int)MIN(texel.x - texel.box.x, texel.box.x + texel.box.width - 1 - texel.x);
    int depth = texel.y - (int)texel.box.y, flap = 3 - depth / 2;
    return (depth < 3 ? edge >= 1 : edge == flap || edge == flap + 1) ? INK_ENTRANCE : texel.under;
}

struct zone_style {
    const char *label;
    texture *texture; /* NULL for plain ink */
    uint8_t ink;
    bool terrain_only;
};

static const struct zone_style zones[ZONE_KIND_COUNT] = {
    [ZONE_STEEL] = {"steel", steel, INK_STEEL, .terrain_only = true},
    [ZONE_SAND] = {"sand", sand, INK_SAND, .terrain_only = true},
    [ZONE_WATER] = {"water", water, INK_WATER, false},
    [ZONE_FIRE] = {"fire", fire, INK_FIRE, false},
    [ZONE_TRAP] = {"trap", trap, INK_TRAP, false},
    [ZONE_BUSY_TRAP] = {"busy trap", busy_trap, INK_TRAP_BUSY, false},
    [ZONE_EXIT] = {"exit", door, INK_EXIT, false},
    [ZONE_REACHED] = {"reached", NULL, INK_REACHED, false},
    [ZONE_OPENED] = {"with skills", opened_floor, INK_OPENED, false},
    [ZONE_UNREACHED] = {"out of reach", unreached_floor, INK_UNREACHED, false},
};

static const struct zone_style entrance = {"entrance", hatch, INK_ENTRANCE, false};

const char *show_zone_label(enum zone_kind kind)
{
    return zones[kind].label;
}

uint8_t show_zone_ink(enum zone_kind kind)
{
    return zones[kind].ink;
}

struct level_painter {
    struct show_picture *samples;
    const struct show_camera *camera;
    bool textured; /* and so at one cell a sample */
};

static void paint_feature(const struct level_painter *painter, struct zone_style feature,
                          struct box box)
{
    const struct show_camera *camera = painter->camera;
    struct box area = show_camera_samples(camera, box);
    for (int64_t row = area.y; row < area.y + area.height; row++) {
        uint8_t *inks = show_picture_row(painter->samples, row);
        for (int64_t column = area.x; column < area.x + area.width; column++) {
            struct texel texel = {(int)(camera->x + column), (int)(camera->y + row), box,
                                  inks[column]};
            if (!feature.terrain_only || is_terrain(texel.under))
                inks[column] =
                    painter->textured && feature.texture ? feature.texture(texel) : feature.ink;
        }
    }
}

/* Turf on top, shadow underneath and grain within. */
static void texture_earth(const struct level_painter *painter)
{
    const struct show_picture *samples = painter->samples;
    int width = samples->width, left = (int)(painter->camera->x & 0xFFFF);
    for (int row = 0; row < samples->height; row++) {
        uint8_t *inks = show_picture_row(samples, row);
        int y = (int)((painter->camera->y + row) & 0xFFFF);
        for (int i = 0; i < width; i++) {
            if (inks[i] != INK_EARTH)
                continue;
            bool top = row >= 1 && inks[i - width] == INK_AIR;
            bool near_top = row >= 2 && inks[i - 2 * width] == INK_AIR;
            if (top || (painter->textured && near_top && noise(left + i, y) < 150))
                inks[i] = INK_TURF;
            else if (row + 1 < samples->height && inks[i + width] == INK_AIR)
                inks[i] = INK_EARTH_SHADOW;
            else if (painter->textured && noise((left + i + y) >> 2, y >> 1) < 64)
                inks[i] = INK_EARTH_GRAIN;
        }
    }
}

/* An exit is tested against the foot, so its zone may be tiny. The door is a lemming's size. */
static struct box door_around(struct box exit)
{
    enum { WIDTH = 14, HEIGHT = 17 };
    int64_t wider = MAX(0, WIDTH - exit.width + 1) / 2, taller = MAX(0, HEIGHT - exit.height);
    return (struct box){exit.x - wider, exit.y - taller, exit.width + 2 * wider,
                        exit.height + taller};
}

static void paint_zone(const struct level_painter *painter, const struct frame_zone *zone)
{
    bool is_door = zone->kind == ZONE_EXIT && painter->textured;
    paint_feature(painter, zones[zone->kind], is_door ? door_around(zone->box) : zone->box);
}

void show_paint_level(struct show_picture *samples, const struct frame *frame,
                      const struct show_camera *camera, enum show_detail detail)
{
    struct level_painter painter = {samples, camera,
                                    detail == DETAIL_FULL && camera->zoom.shrink == 1};
    texture_earth(&painter);
    for (enum zone_kind kind = 0; kind < ZONE_KIND_COUNT; kind++)
        for (size_t i = 0; i < frame->zone_count; i++)
            if (frame->zones[i].kind == kind)
                paint_zone(&painter, &frame->zones[i]);
    for (size_t i = 0; i < frame->entrance_count; i++) {
        int x = frame->entrances[i].x, y = frame->entrances[i].y;
        struct box box = painter.textured ? (struct box){x - 9, MAX(y - 15, MIN(y, 0)), 19, 8}
                                          : (struct box){x - 1, y - 1, 3, 2};
        paint_feature(&painter, entrance, box);
    }
}

/* An icon is a tiny map. */
static void paint_icon(struct show_picture *icon, int earth_top, const struct zone_style *style,
                       struct box box)
{
    struct show_camera camera = {ACTUAL_SIZE, 0, 0, icon->width, icon->height};
    struct level_painter painter = {icon, &camera, true};
    show_picture_fill(icon, (struct box){0, earth_top, icon->width, icon->height}, INK_EARTH);
    texture_earth(&painter);
    if (style)
        paint_feature(&painter, *style, box);
}

void show_paint_earth_icon(struct show_picture *icon)
{
    paint_icon(icon, 2, NULL, (struct box){0});
}

void show_paint_zone_icon(struct show_picture *icon, enum zone_kind kind)
{
    const struct zone_style *style = &zones[kind];
    struct box box = show_picture_box(icon);
    if (kind >= ZONE_REACHED)
        box = (struct box){0, icon->height / 2, icon->width, 2};
    paint_icon(icon, style->terrain_only ? 0 : icon->height, style, box);
}

void show_paint_hatch_icon(struct show_picture *icon)
{
    paint_icon(icon, icon->height, &entrance, (struct box){0, 3, icon->width, 8});
}
