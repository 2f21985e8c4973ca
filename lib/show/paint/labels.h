/* Label placement for a frame: the ids of its lemmings, and the words at its trails' marks. Each
 * label greedily takes the nearest free place around its subject, so none hides another. Pictures
 * and text share this, with lengths in pixels or in characters. */
#ifndef BOARDTOOLS_SHOW_PAINT_LABELS_H
#define BOARDTOOLS_SHOW_PAINT_LABELS_H

#include "show/scene/scene.h"

enum { LABEL_LIMIT = 400 };

struct show_label_metrics {
    struct show_size room;
    struct show_size unit; /* the camera's pixels in one unit of length */
    int font_scale;        /* of the font; 0 for text */
};

struct show_labels {
    struct show_label {
        struct box box;
        struct show_point anchor; /* what it belongs to */
        char text[80];
        uint8_t ink;
        bool is_id;
    } items[LABEL_LIMIT];
    int count;
    size_t left_out; /* lemmings in view, for whose ids there was no room */
};

void show_labels_place(struct show_labels *labels, const struct show_scene *scene,
                       const struct show_camera *camera, struct show_label_metrics metrics);

/* The centre of a lemming whose foot is at (x, y), in pixels or characters. Marks and trails go
 * there. */
struct show_point show_body_place(const struct show_camera *camera, struct show_size unit, int x,
                                  int y);

enum { LABEL_PADDING = 1, MARK_RADIUS = 4 }; /* in dots */

#endif
