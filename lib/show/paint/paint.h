/* The painters of the three worlds. */
#ifndef BOARDTOOLS_SHOW_PAINT_PAINT_H
#define BOARDTOOLS_SHOW_PAINT_PAINT_H

#include "show/camera.h"
#include "show/paint/picture.h"
#include "show/scene.h"

enum finish {
    FINISH_FLAT, /* for text: a level's features are plain boxes, and its lemmings are left out */
    FINISH_FULL,
};

/* Resizes `samples` and paints a Life board or a frame on it, one ink a sample. */
bool show_paint_scene(struct picture *samples, const struct scene *scene,
                      const struct camera *camera, enum finish finish, struct error *error);
/* Paints a board in the middle of the picture, with cells `scale` pixels wide. */
void show_paint_game(struct picture *picture, const struct ttt_record *game, int scale);

/* The parts of show_paint_scene. */

/* Inks each sample that holds a live cell; with INK_LIVE, by how many it holds. */
bool show_paint_cells(struct picture *samples, const struct cells *cells,
                      const struct camera *camera, uint8_t ink, struct error *error);
/* Turns bare INK_EARTH into a landscape, and adds the frame's zones and entrances. */
void show_paint_level(struct picture *samples, const struct scene *scene,
                      const struct camera *camera, enum finish finish);
void show_paint_lemmings(struct picture *samples, const struct frame *frame,
                         const struct camera *camera);

/* Workers are drawn last, where a crowd cannot hide them. */
bool show_lemming_is_working(const struct frame_lemming *lemming);
/* How a lemming's job is told where there is no room to draw it. */
uint8_t show_lemming_ink(const struct frame_lemming *lemming);
char show_lemming_letter(const struct frame_lemming *lemming); /* 0 if it only walks */

#endif
