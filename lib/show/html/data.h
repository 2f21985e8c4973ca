/* The JSON inside a page, as the types in picture.js describe it. */
#ifndef BOARDTOOLS_SHOW_HTML_DATA_H
#define BOARDTOOLS_SHOW_HTML_DATA_H

#include "show/back_end.h"
#include "show/image/delta.h"

struct show_page_frame {
    const struct show_scene *scene;
    const struct show_camera *camera;
    const struct show_picture *picture;
    const struct show_delta *delta;
    bool key;                          /* The delta is a whole picture. */
    bool restart;                      /* The scene does not carry on from the last. */
    const char *new_title, *new_notes; /* NULL where they are as before */
};

/* All up to the first frame, which is given for what holds throughout. */
void show_page_begin_data(const struct show_renderer *renderer,
                          const struct show_page_frame *first);
void show_page_write_frame(const struct show_renderer *renderer,
                           const struct show_page_frame *frame);
void show_page_end_data(const struct show_renderer *renderer);

#endif
