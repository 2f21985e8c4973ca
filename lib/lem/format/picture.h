/* Levels as painted pictures (see lemconv(1)).
 *
 * Colours cannot say everything: the counts, the order of entrances, zones that overlap. So a PNG
 * also holds the level without its terrain, as a text. That is the template: a picture takes its
 * counts from it, and each list of zones or entrances that the pixels still agree with. */
#ifndef BOARDTOOLS_LEM_FORMAT_PICTURE_H
#define BOARDTOOLS_LEM_FORMAT_PICTURE_H

#include "lem/level/level_internal.h"

struct lem_picture_settings {  /* Zeroed, these are the defaults. */
    const char *template_path; /* a level to stand in for the picture's own template */
    bool has_air;
    uint32_t air;              /* as 0xRRGGBB */
    struct box entrance, exit; /* marked as well as what is painted, unless they are empty */
};

/* Fills in a zeroed level, which the caller must clear, also on failure. With no template, only
 * the map is filled in, and there are 0 lemmings. */
bool lem_picture_read(struct level *level, struct input *input,
                      const struct lem_picture_settings *settings, struct error *error);
bool lem_picture_write(const struct level *level, struct output *output, struct error *error);

#endif
