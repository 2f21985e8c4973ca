/* A scene is one thing to draw, with its caption: a Life board, a lemming frame, a game's board or
 * a plot. It is all that a back end is given. */
#ifndef BOARDTOOLS_SHOW_SCENE_SCENE_H
#define BOARDTOOLS_SHOW_SCENE_SCENE_H

#include "lem/frame/frame.h"
#include "show/camera.h"
#include "show/palette.h"
#include "show/scene/analysis.h"
#include "show/scene/series.h"

enum show_world { WORLD_LIFE, WORLD_LEMMINGS, WORLD_GAME, WORLD_PLOT, WORLD_COUNT };

const char *show_world_name(enum show_world world); /* in the plural: "Life boards" */

/* Whether it is seen through a camera. The others are diagrams, which are always drawn whole. */
static inline bool show_world_has_cells(enum show_world world)
{
    return world == WORLD_LIFE || world == WORLD_LEMMINGS;
}

enum { COUNTER_LIMIT = 12, COUNTER_ROOM = 64, TITLE_ROOM = 200, NOTES_ROOM = 2000 };

struct show_caption { /* Its texts are UTF-8 with no control characters. */
    char title[TITLE_ROOM];
    int counter_count;
    struct show_counter { /* The most wanted come first, because the last may not fit. */
        const char *label;
        char value[COUNTER_ROOM];
    } counters[COUNTER_LIMIT];
};

PRINTF_LIKE(3)
void show_caption_add(struct show_caption *caption, const char *label, const char *format, ...);

struct show_run_position { /* Zeroed, it is in no run. */
    uint64_t run;          /* a checksum of what stays the same through a run */
    uint64_t time;         /* the generation, the frame, or the number of samples */
};

struct show_offset {
    int64_t x, y;
};

struct show_game {
    struct ttt_record record;
    struct show_analysis analysis;
};

struct show_trails;

struct show_scene { /* It owns all that it points to, but `trails`. A zeroed one can be cleared. */
    enum show_world world;
    struct show_caption caption;
    char *notes; /* the board's author and comments, a line each; or NULL */
    struct show_run_position position;
    struct box area;     /* the grid, the map or the board; all of the plane if it is open */
    struct cells *cells; /* the live cells or the terrain; NULL in a diagram */

    /* Life: */
    struct show_states *states; /* NULL if the theme has the colours */
    bool torus;
    struct show_offset offset; /* how far tracking has moved the cells back */

    /* Lemmings: */
    struct frame frame;
    bool unplayed; /* a level as its file gives it */
    bool ids;
    const struct show_trails *trails; /* or NULL */

    struct show_game *game;
    struct show_plot plot;
};

/* These fill in a scene, which the caller must clear, also on failure. The first two take the
 * board's cells. */
bool show_scene_from_board(struct show_scene *scene, struct board *board, struct error *error);
/* For the frame of a level that has not begun. */
bool show_scene_from_level(struct show_scene *scene, struct board *board, struct error *error);
bool show_scene_from_game(struct show_scene *scene, const struct show_game *game,
                          struct error *error);
bool show_scene_from_series(struct show_scene *scene, const struct show_series *series,
                            bool logarithmic, struct error *error);

void show_scene_clear(struct show_scene *scene);
/* Replaces `to`, and leaves `from` zeroed. */
void show_scene_move(struct show_scene *to, struct show_scene *from);

/* Its caption, with one more counter if it is seen zoomed out. */
struct show_caption show_scene_caption(const struct show_scene *scene, struct show_zoom zoom);

/* What a picture should show: the area where that is bounded, else the live cells. */
struct box show_scene_bounds(const struct show_scene *scene);

/* The ink of a cell that holds nothing. */
uint8_t show_scene_background(const struct show_scene *scene);

/* Whether the scene is a later generation or frame of the same run. Moves of a game are not. */
bool show_scene_follows(const struct show_scene *scene, struct show_run_position earlier);

#endif
