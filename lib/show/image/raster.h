/* The layout that PNG, GIF and PPM share: a scene as a picture of fixed size, with its caption
 * above and its legend below. */
#ifndef BOARDTOOLS_SHOW_IMAGE_RASTER_H
#define BOARDTOOLS_SHOW_IMAGE_RASTER_H

#include "show/back_end.h"

struct show_raster { /* A zeroed one is empty. */
    struct show_camera camera;
    bool grid_lines, titled;
    int font_scale;     /* the size of the letters */
    int caption_height; /* 0 for none */
    int scene_height;
    struct show_picture picture;
    struct show_picture samples; /* kept only for its memory */
};

/* Chooses one view and zoom for all the scenes. Where it is free to, it keeps within `room`. */
bool show_choose_camera(struct show_camera *camera, const struct show_settings *settings,
                        const struct show_summary *summary, struct show_size room,
                        struct error *error);
/* Chooses the camera, gives the picture its size and paints the legend. */
bool show_raster_plan(struct show_raster *raster, const struct show_settings *settings,
                      const struct show_summary *summary, struct show_size room,
                      struct error *error);
/* Centres the camera on `view`, zooming out if the settings allow. The picture keeps its size. */
void show_raster_follow(struct show_raster *raster, const struct show_settings *settings,
                        struct box view);
bool show_raster_draw(struct show_raster *raster, const struct show_scene *scene,
                      struct error *error);
void show_raster_clear(struct show_raster *raster); /* Frees its memory. */

int show_font_scale_for_width(int width); /* the size of letters that suits a picture */

#endif
