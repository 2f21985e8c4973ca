/* Which cells a window of characters shows, and in which lettering. */
#ifndef BOARDTOOLS_SHOW_TEXT_VIEWER_H
#define BOARDTOOLS_SHOW_TEXT_VIEWER_H

#include "show/text/style.h"

struct viewer {
    const struct show_settings *settings;
    const struct style *style;
    struct extent window; /* in characters */

    enum world world;
    struct zoom zoom;
    bool dotted;      /* Half blocks have become too coarse, and braille has taken over. */
    int64_t x, y;     /* the cell in the middle */
    struct box limit; /* Nothing beyond it is shown. */
    bool steered;     /* by the keys, so it no longer follows the pattern */
};

/* Each of these needs only the first three members, and sets the rest. */
void show_viewer_frame_still(struct viewer *viewer, const struct scene *scene);
void show_viewer_frame_film(struct viewer *viewer, const struct scene *scene);

/* Moves and zooms out, if the pattern has left the window. */
void show_viewer_follow(struct viewer *viewer, const struct scene *scene);
/* By eighths of the window, and by a rung in (1) or out (-1). */
void show_viewer_steer(struct viewer *viewer, const struct scene *scene, int right, int down,
                       int in);

bool show_viewer_draw(const struct viewer *viewer, const struct scene *scene, struct sheet *sheet,
                      struct error *error);

#endif
