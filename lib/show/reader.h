/* Streams of scenes: Life boards, frames and hex lines, told apart by content. */
#ifndef BOARDTOOLS_SHOW_READER_H
#define BOARDTOOLS_SHOW_READER_H

#include "life/format/stream.h"
#include "show/scene.h"

struct scene_source {
    struct read_settings boards;
    bool hex; /* Read hex lines, whatever the content suggests. */
    struct ttt_defaults games;
    void (*report)(const struct error *error); /* told of each bad hex line; the rest still run */
};

/* The handler may move the scene away. An error from it that has no place gets the scene's. */
typedef bool scene_handler(struct scene *scene, void *context, struct error *error);
bool show_scenes_each(struct input *input, const struct scene_source *source, scene_handler *handle,
                      void *context, struct error *error);

#endif
