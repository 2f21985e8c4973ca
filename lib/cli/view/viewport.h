/* Which cells a window of characters shows and with which glyphs, as it fits a scene, follows a
 * pattern, or is panned and zoomed by keys. */
#ifndef BOARDTOOLS_CLI_VIEW_VIEWPORT_H
#define BOARDTOOLS_CLI_VIEW_VIEWPORT_H

#include "show/text/ansi.h"

struct viewport {
    const struct show_settings *settings;
    const struct show_ansi *ansi;
    struct show_size window; /* in characters */

    enum show_world world;
    bool many_states;
    struct show_zoom zoom;
    bool braille;     /* Half blocks have become too coarse. */
    int64_t x, y;     /* the cell in the middle */
    struct box limit; /* Nothing beyond it is shown. */
    bool manual;      /* It was moved by hand, and no longer follows the pattern. */
};

/* Each of these needs only the first three members, and sets the rest. */
void viewport_fit_still(struct viewport *viewport, const struct show_scene *scene);
void viewport_fit_run(struct viewport *viewport, const struct show_scene *scene);

/* Moves and zooms out, if the pattern has left the window. */
void viewport_follow(struct viewport *viewport, const struct show_scene *scene);
/* Moves, if the cell is not well inside the window. */
void viewport_reveal(struct viewport *viewport, int64_t x, int64_t y);
/* The arrows pan, + and - zoom, and 0 fits. False for any other event of the terminal. */
bool viewport_take_key(struct viewport *viewport, const struct show_scene *scene, int event);

bool viewport_camera(const struct viewport *viewport, struct show_camera *camera,
                     struct error *error);
struct show_size viewport_glyph_size(const struct viewport *viewport);
bool viewport_draw(const struct viewport *viewport, const struct show_scene *scene,
                   struct show_glyph_grid *grid, struct error *error);

#endif
