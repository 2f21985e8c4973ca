/* The legend: a key for each colour and shape that scenes use, and its painting. */
#ifndef BOARDTOOLS_SHOW_PAINT_LEGEND_H
#define BOARDTOOLS_SHOW_PAINT_LEGEND_H

#include "show/paint/picture.h"
#include "show/scene/scene.h"
#include "show/settings.h"

enum { KEY_LIMIT = 40, ICON_WIDTH = 13, ICON_HEIGHT = 13 };

enum show_icon {
    ICON_NONE, /* a remark */
    ICON_SWATCH,
    ICON_EARTH,
    ICON_ZONE, /* `variant` is its kind */
    ICON_HATCH,
    ICON_LEMMING, /* `variant` is its state */
    ICON_TRAIL,
    ICON_ASSIGNMENT,
    ICON_DEATH,
    ICON_CURVE,
    ICON_DISC, /* `variant` is its side */
    ICON_BEST, /* `variant` says whether there is gravity */
    ICON_LAST, /* likewise */
};

struct show_legend_entry {
    char label[CURVE_NAME_ROOM + 8]; /* ASCII */
    enum show_icon icon;
    int variant;
    uint8_t ink;
    char letter; /* what stands for it in text */
    int rank;    /* Keys are kept in this order, and none twice. */
};

struct show_legend { /* A zeroed one is empty. */
    struct show_legend_entry keys[KEY_LIMIT];
    int count;
    bool conflicting; /* Scenes gave one key two colours, so there is no legend for them all. */
};

/* Adds the keys of all that the scene shows. With `include_future`, a level also gets those that
 * its later frames may need. */
void show_legend_add(struct show_legend *legend, const struct show_scene *scene,
                     const struct show_settings *settings, bool include_future);

/* Paints a key's icon on a picture of ICON_WIDTH by ICON_HEIGHT. */
void show_paint_icon(struct show_picture *icon, const struct show_legend_entry *key);

/* The size of its letters: `font_scale`, or smaller if that would take many lines. */
int show_legend_font_scale(const struct show_legend *legend, int width, int font_scale);
/* The keys run on from line to line, in letters of `font_scale` pixels a dot. The height is even.
 */
int show_legend_height(const struct show_legend *legend, int width, int font_scale);
void show_paint_legend(struct show_picture *band, const struct show_legend *legend, int font_scale);

#endif
