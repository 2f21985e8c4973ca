/* Reads streams of scenes: Life boards, frames, levels and hex lines, told apart by content, or
 * series of populations for a plot. */
#ifndef BOARDTOOLS_SHOW_SCENE_READER_H
#define BOARDTOOLS_SHOW_SCENE_READER_H

#include "life/format/stream_internal.h"
#include "show/scene/scene.h"

/* The handler may move the scene away. An error from it that has no place gets the scene's. */
typedef bool show_scene_handler(struct show_scene *scene, void *context, struct error *error);
typedef bool show_scene_reader(struct input *input, show_scene_handler *handle, void *context,
                               struct error *error);

struct show_source {
    struct read_settings boards;
    struct ttt_defaults games; /* With a notation, all is hex lines, whatever the content. */
    void (*report)(const struct error *error); /* told of each bad hex line; the rest still run */
    show_scene_reader *read_levels;            /* for JSON, as this layer knows only frames */
};

bool show_read_scenes(struct input *input, const struct show_source *source,
                      show_scene_handler *handle, void *context, struct error *error);

/* Gets the generation and population of each line of lifestep -p, or of each board. */
typedef bool show_sample_handler(uint64_t generation, uint128 population, void *context,
                                 struct error *error);
bool show_read_samples(struct input *input, const struct read_settings *boards,
                       show_sample_handler *handle, void *context, struct error *error);
/* Whether a line is one of lifestep -p. */
bool show_is_sample(const char *line);

#endif
