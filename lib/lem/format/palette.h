/* The colours of a painted level, for the reader and the writer of such pictures. A pixel has a
 * material and perhaps a mark, and an ink stands for the pair. */
#ifndef BOARDTOOLS_LEM_FORMAT_PALETTE_H
#define BOARDTOOLS_LEM_FORMAT_PALETTE_H

#include "lem/level/level_internal.h"

#define LEM_PNG_KEYWORD "lemlevel" /* of the text that holds all of a level but its terrain */

enum lem_mark { /* The zones are in the order of lem_map_zone_kinds. */
                MARK_NONE,
                MARK_EXIT,
                MARK_TRAP,
                MARK_WATER,
                MARK_FIRE,
                MARK_ENTRANCE,
                MARK_LEFT_ENTRANCE,
                MARK_COUNT
};

/* The low bits of an ink are a material, or this: air in the mark's pure colour. A zone in its pure
 * colour includes the floor that it stands on. */
enum {
    INK_PURE = LEM_MATERIAL_COUNT,
    INK_MARK_SHIFT = 3,
    LEM_INK_COUNT = MARK_COUNT << INK_MARK_SHIFT
};

static inline uint8_t lem_ink(enum lem_mark mark, unsigned material)
{
    return (uint8_t)(mark << INK_MARK_SHIFT | material);
}

static inline enum lem_mark lem_ink_mark(uint8_t ink)
{
    return (enum lem_mark)(ink >> INK_MARK_SHIFT);
}

static inline bool lem_ink_is_pure(uint8_t ink)
{
    return ink & INK_PURE;
}

static inline enum lem_material lem_ink_material(uint8_t ink)
{
    return (enum lem_material)(ink % LEM_MATERIAL_COUNT);
}

static inline bool lem_mark_is_zone(enum lem_mark mark)
{
    return mark >= MARK_EXIT && mark <= MARK_FIRE;
}

/* Whether pixel `i` of a picture's inks is terrain with air above it. */
static inline bool lem_is_floor(const uint8_t *inks, size_t width, size_t i)
{
    return i >= width && lem_ink_material(inks[i]) != LEM_AIR &&
           lem_ink_material(inks[i - width]) == LEM_AIR;
}

/* As 0xRRGGBB. Unmarked air, which is transparent, and inks that cannot occur get earth's. */
uint32_t lem_ink_colour(uint8_t ink);

/* The map's inks, row after row, none of them pure. Where marks overlap, the one that acts first is
 * seen, and an entrance before all. The caller frees the result; NULL on failure. */
uint8_t *lem_map_inks(const struct lem_map *map, struct error *error);

#endif
