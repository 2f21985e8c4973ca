/* The interface of an output format. To add one, fill in a show_back_end and list it in back_end.c.
 */
#ifndef BOARDTOOLS_SHOW_BACK_END_H
#define BOARDTOOLS_SHOW_BACK_END_H

#include "base/output_internal.h"
#include "show/paint/legend.h"
#include "show/scene/trails.h"

struct show_summary { /* of the whole stream, for a back end that takes two passes */
    uint64_t count;
    enum show_world world;
    struct box bounds, area; /* around those of all the scenes */
    bool one_run;            /* each scene follows the one before */
    bool titled;
    struct show_legend legend;
};

struct show_renderer { /* What a back end works with. */
    const struct show_settings *settings;
    struct output *output;
    struct show_palette palette;
    struct show_summary summary;
    struct show_trails trails;
    uint64_t drawn; /* scenes so far */
    bool quit;
    void *state; /* the back end's own, zeroed at first */
};

struct show_back_end { /* Only `draw` is required. */
    const char *name;
    const char *extensions[2];
    bool binary;
    bool two_pass;        /* Scenes are spooled, and drawn once the summary is complete. */
    uint64_t scene_limit; /* 0 for none */
    size_t state_size;
    bool (*draw)(struct show_renderer *renderer, struct show_scene *scene, struct error *error);
    /* These two are for a terminal; see their namesakes in show.h. */
    bool (*wait_for_input)(struct show_renderer *renderer, int descriptor, struct error *error);
    bool (*end_animation)(struct show_renderer *renderer, struct error *error);
    void (*finish)(struct show_renderer *renderer); /* after at least one scene */
    void (*release)(void *state);                   /* frees what the state points to */
};

extern const struct show_back_end show_plain_back_end, show_png_back_end, show_gif_back_end,
    show_ppm_back_end, show_html_back_end;

/* The back ends for files and pipes, from 0, which is plain text. Past the last, these are NULL. */
const struct show_back_end *show_back_end(size_t index);
const char *show_back_end_name(size_t index);
/* The one that a file's extension asks for. */
bool show_back_end_for_path(const char *path, size_t *index, struct error *error);

/* Gives a scene its ids and trails and, if there was no first pass, its states' inks. Call it on
 * each scene in turn, when the one before will be painted no more. */
bool show_prepare(struct show_renderer *renderer, struct show_scene *scene, struct error *error);

/* How many bits the inks of the summarised scenes take. */
int show_ink_bits(const struct show_renderer *renderer);
/* Scenes a second: as asked, or else what suits the world. Unrelated boards need longer. */
double show_fps(const struct show_renderer *renderer, enum show_world world, bool one_run);

#endif
