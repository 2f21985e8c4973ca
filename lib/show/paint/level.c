/* A level's scenery. Nothing here moves with time, so that a film changes only where the level
 * does. */
#include <stdlib.h>

#include "show/paint/paint.h"

struct spot {
    int x, y;       /* in the map */
    struct box box; /* of the feature that is being painted */
    uint8_t under;
};

/* A texture gives a spot's ink. */
typedef uint8_t texture(struct spot spot);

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

static uint8_t steel(struct spot spot)
{
    int x = spot.x & 15, y = spot.y & 15;
    bool rivet = (x == 3 || x == 12) && (y == 3 || y == 12);
    if (x == 15 || y == 15)
        return INK_STEEL_SHADOW;
    return x == 0 || y == 0 || rivet ? INK_STEEL_LIGHT : INK_STEEL;
}

static uint8_t water(struct spot spot)
{
    int depth = spot.y - (int)spot.box.y, crest = zigzag(spot.x, 8) / 3;
    bool ripple = depth > 3 && depth % 4 == 1 && noise(spot.x >> 2, spot.y) < 24;
    if (is_terrain(spot.under))
        return spot.under;
    return depth <= crest || ripple ? INK_WATER_LIGHT : INK_WATER;
}

static uint8_t fire(struct spot spot)
{
    int depth = spot.y - (int)spot.box.y, tallest = (int)MIN(spot.box.height - 1, 8);
    int tongue = 2 * zigzag(spot.x, 6) + (int)noise((spot.x + FRAME_MARGIN) / 6, 0) % 3;
    int tip = tallest * (8 - tongue) / 8;
    if (depth < tip)
        return spot.under;
    return depth >= tip + 4 && noise(spot.x, spot.y >> 1) < 200 ? INK_FIRE_LIGHT : INK_FIRE;
}

/* Teeth, above and below. */
static bool in_jaws(struct spot spot)
{
    int from_top = spot.y - (int)spot.box.y, from_bottom = (int)spot.box.height - 1 - from_top;
    int x = spot.x - (int)spot.box.x;
    return from_bottom <= zigzag(x, 4) * 3 / 2 || from_top <= zigzag(x + 2, 4) * 3 / 2;
}

static uint8_t trap(struct spot spot)
{
    return in_jaws(spot) ? INK_TRAP : spot.under;
}

static uint8_t busy_trap(struct spot spot)
{
    return in_jaws(spot) ? INK_TRAP_BUSY : spot.under;
}

/* An arch, behind the terrain. */
static uint8_t door(struct spot spot)
{
    int across = abs(2 * (spot.x - (int)spot.box.x) + 1 - (int)spot.box.width);
    int width = (int)spot.box.width, corner = MIN(width, 12);
    int dx = MAX(0, across - (width - corner));
    int dy = MAX(0, corner - (2 * (spot.y - (int)spot.box.y) + 1));
    int distance = dx * dx + dy * dy; /* squared, in half pixels */
    if (is_terrain(spot.under) || distance > corner * corner)
        return spot.under;
    return distance > (corner - 4) * (corner - 4) ? INK_EXIT : INK_EXIT_GLOW;
}

/* A hatch with its two flaps hanging open. */
static uint8_t hatch(struct spot spot)
{
    int edge = (int)MIN(spot.x - spot.box.x, spot.box.x + spot.box.width - 1 - spot.x);
    int depth = spot.y - (int)spot.box.y, flap = 3 - depth / 2;
    return (depth < 3 ? edge >= 1 : edge == flap || edge == flap + 1) ? INK_ENTRANCE : spot.under;
}

struct feature {
    texture *texture; /* NULL for plain ink */
    uint8_t ink;
    bool terrain_only;
};

static const struct feature zones[ZONE_KIND_COUNT] = {
    [ZONE_STEEL] = {steel, INK_STEEL, .terrain_only = true},
    [ZONE_WATER] = {water, INK_WATER, false},
    [ZONE_FIRE] = {fire, INK_FIRE, false},
    [ZONE_TRAP] = {trap, INK_TRAP, false},
    [ZONE_BUSY_TRAP] = {busy_trap, INK_TRAP_BUSY, false},
    [ZONE_EXIT] = {NULL, INK_EXIT, false},
    [ZONE_REACHED] = {NULL, INK_REACHED, false},
    [ZONE_OPENED] = {NULL, INK_OPENED, false},
    [ZONE_UNREACHED] = {NULL, INK_UNREACHED, false},
};

struct easel {
    struct picture *samples;
    const struct camera *camera;
    bool textured; /* and so at one cell a sample */
};

static void paint_feature(const struct easel *easel, struct feature feature, struct box box)
{
    const struct camera *camera = easel->camera;
    struct box area = show_camera_samples(camera, box);
    for (int64_t row = area.y; row < area.y + area.height; row++) {
        uint8_t *inks = picture_row(easel->samples, row);
        for (int64_t column = area.x; column < area.x + area.width; column++) {
            struct spot spot = {(int)(camera->x + column), (int)(camera->y + row), box,
                                inks[column]};
            if (!feature.terrain_only || is_terrain(spot.under))
                inks[column] =
                    easel->textured && feature.texture ? feature.texture(spot) : feature.ink;
        }
    }
}

/* Turf on top, shadow underneath and grain within. */
static void dress_earth(const struct easel *easel)
{
    const struct picture *samples = easel->samples;
    int width = samples->width, left = (int)(easel->camera->x & 0xFFFF);
    for (int row = 0; row < samples->height; row++) {
        uint8_t *inks = picture_row(samples, row);
        int y = (int)((easel->camera->y + row) & 0xFFFF);
        for (int i = 0; i < width; i++) {
            if (inks[i] != INK_EARTH)
                continue;
            bool top = row >= 1 && inks[i - width] == INK_AIR;
            bool near_top = row >= 2 && inks[i - 2 * width] == INK_AIR;
            if (top || (easel->textured && near_top && noise(left + i, y) < 150))
                inks[i] = INK_TURF;
            else if (row + 1 < samples->height && inks[i + width] == INK_AIR)
                inks[i] = INK_EARTH_SHADOW;
            else if (easel->textured && noise((left + i + y) >> 2, y >> 1) < 64)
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

static void paint_zone(const struct easel *easel, const struct frame_zone *zone)
{
    if (zone->kind == ZONE_EXIT && easel->textured)
        paint_feature(easel, (struct feature){.texture = door}, door_around(zone->box));
    else
        paint_feature(easel, zones[zone->kind], zone->box);
}

void show_paint_level(struct picture *samples, const struct scene *scene,
                      const struct camera *camera, enum finish finish)
{
    const struct frame *frame = &scene->frame;
    struct easel easel = {samples, camera, finish == FINISH_FULL && camera->zoom.shrink == 1};
    dress_earth(&easel);
    for (enum zone_kind kind = 0; kind < ZONE_KIND_COUNT; kind++)
        for (size_t i = 0; i < frame->zone_count; i++)
            if (frame->zones[i].kind == kind)
                paint_zone(&easel, &frame->zones[i]);
    for (size_t i = 0; i < frame->entrance_count; i++) {
        int x = frame->entrances[i].x, y = frame->entrances[i].y;
        struct box box = easel.textured ? (struct box){x - 9, MAX(y - 15, MIN(y, 0)), 19, 8}
                                        : (struct box){x - 1, y - 1, 3, 2};
        paint_feature(&easel, (struct feature){hatch, INK_ENTRANCE, false}, box);
    }
}
