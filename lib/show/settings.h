/* What a user may choose about drawing. */
#ifndef BOARDTOOLS_SHOW_SETTINGS_H
#define BOARDTOOLS_SHOW_SETTINGS_H

#include "show/camera.h"

enum { FPS_LIMIT = 1000 };

enum show_glyphs { GLYPHS_AUTO, GLYPHS_BLOCKS, GLYPHS_BRAILLE, GLYPHS_ASCII, GLYPHS_COUNT };

struct show_settings { /* Zeroed, these are the defaults. */
    size_t theme;      /* an index of show_theme_name */
    size_t glyphs;     /* an enum show_glyphs */
    double fps;
    struct show_zoom zoom;
    struct box view;
    bool no_caption, no_grid;
    bool legend, no_legend; /* With neither, the legend goes with the caption. */
    bool ids, trails;       /* of lemmings */
    bool track;             /* Life patterns */

    /* What a terminal can do: */
    bool utf8;
    enum { COLOURS_NONE, COLOURS_256, COLOURS_TRUE } colours;
};

static inline bool show_wants_legend(const struct show_settings *settings)
{
    return !settings->no_legend && (settings->legend || !settings->no_caption);
}

#endif
