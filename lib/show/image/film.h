/* Scenes as pictures of one size, in one view, under a caption. */
#ifndef BOARDTOOLS_SHOW_IMAGE_FILM_H
#define BOARDTOOLS_SHOW_IMAGE_FILM_H

#include "show/back_end.h"
#include "show/paint/picture.h"

struct film { /* A zeroed one is empty. */
    struct camera camera;
    bool grid, titled;
    int dot;  /* the size of the caption's letters; 0 for no caption */
    int band; /* the caption's height */
    struct picture picture;
    struct picture samples; /* kept only for its memory */
};

/* Chooses the view and the zoom for all of `survey`. Where it is free to, it keeps within `room`.
 */
bool show_film_aim(struct camera *camera, const struct show_settings *settings,
                   const struct survey *survey, struct extent room, struct error *error);
/* Aims, and gives the picture its size. */
bool show_film_plan(struct film *film, const struct show_settings *settings,
                    const struct survey *survey, struct extent room, struct error *error);
/* Centres the camera on `view`, zooming out if the settings allow. The picture keeps its size. */
void show_film_follow(struct film *film, const struct show_settings *settings, struct box view);
bool show_film_shoot(struct film *film, const struct scene *scene, struct error *error);
void show_film_clear(struct film *film); /* Frees its memory. */

#endif
