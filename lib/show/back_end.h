/* What a back end is given, and what it supplies. To add one, add its row in show.c. */
#ifndef BOARDTOOLS_SHOW_BACK_END_H
#define BOARDTOOLS_SHOW_BACK_END_H

#include "show/show.h"
#include "show/theme.h"

struct survey { /* of the whole stream, for a back end that plans ahead */
    uint64_t count;
    enum world world;
    struct box subject, ground; /* around those of all the scenes */
    bool one_run;               /* each scene follows the one before */
    bool titled;
};

struct stage {
    const struct show_settings *settings;
    struct output *output;
    struct palette palette;
    struct survey survey;
    uint64_t drawn; /* scenes so far */
    bool quit;
    void *state; /* the back end's own, zeroed at first */
};

struct back_end { /* Only `draw` is required. */
    const char *name;
    const char *extensions[2];
    bool binary;
    bool plans_ahead;     /* Scenes are spooled, and drawn once the survey is complete. */
    uint64_t scene_limit; /* 0 for none */
    size_t state_size;
    bool (*draw)(struct stage *stage, struct scene *scene, struct error *error);
    bool (*await)(struct stage *stage, int descriptor, struct error *error);
    bool (*rest)(struct stage *stage, struct error *error);
    void (*finish)(struct stage *stage); /* after at least one scene */
    void (*release)(void *state);        /* frees what the state points to */
};

extern const struct back_end show_plain_back_end, show_terminal_back_end, show_png_back_end,
    show_gif_back_end, show_ppm_back_end, show_html_back_end;

/* How many bits the inks of a world's pictures take. */
int show_world_ink_bits(enum world world);
/* Scenes a second: as asked, or else what suits the world. Unrelated boards need longer. */
double show_stage_fps(const struct stage *stage, enum world world, bool one_run);

#endif
