/* Writes the JSON that the HTML output embeds for its player; picture.js gives the types. */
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

/* Writes the data that precedes the frames. `first` supplies the fields that all frames share. */
void show_page_begin_data(const struct show_renderer *renderer,
                          const struct show_page_frame *first);
void show_page_write_frame(const struct show_renderer *renderer,
                           const struct show_page_frame *frame);
void show_page_end_data(const struct show_renderer *renderer);

#endif
