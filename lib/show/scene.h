/* One moment of any of the three worlds, with its caption: all that a back end is given. */
#ifndef BOARDTOOLS_SHOW_SCENE_H
#define BOARDTOOLS_SHOW_SCENE_H

#include "lem/frame/frame.h"
#include "show/camera.h"
#include "ttt/hex.h"

enum world { WORLD_LIFE, WORLD_LEMMINGS, WORLD_GAME, WORLD_COUNT };

enum { COUNTER_LIMIT = 6, COUNTER_ROOM = 64, TITLE_ROOM = 200, NOTES_ROOM = 2000 };

struct caption { /* Its texts are UTF-8 with no control characters. */
    char title[TITLE_ROOM];
    int counter_count;
    struct counter { /* The most wanted come first, because the last may not fit. */
        const char *label;
        char value[COUNTER_ROOM];
        uint8_t ink; /* If not 0, it is part of a legend, and its value is the ink's letter. */
    } counters[COUNTER_LIMIT];
};

struct scene { /* It owns all that it points to. A zeroed one can be cleared. */
    enum world world;
    struct caption caption;
    char *notes;         /* the board's author and comments, a line each; or NULL */
    uint64_t time;       /* the generation, the frame, or the number of stones */
    struct box ground;   /* the grid, the map or the board; all of the plane if it is open */
    struct cells *cells; /* the live cells or the terrain; NULL in a game */
    struct frame frame;
    struct ttt_record game;
};

/* Takes the board's cells. The caller must clear `scene`, also on failure. */
bool show_scene_from_board(struct scene *scene, struct board *board, struct error *error);
void show_scene_from_game(struct scene *scene, const struct ttt_record *game);
void show_scene_clear(struct scene *scene);
/* Replaces `to`, and leaves `from` zeroed. */
void show_scene_move(struct scene *to, struct scene *from);

/* Its caption for the eye: with a legend for counters if it shows a level's regions, and with one
 * more counter if it is seen zoomed out. */
struct caption show_scene_caption(const struct scene *scene, struct zoom zoom);

const char *show_world_name(enum world world); /* in the plural: "Life boards" */

/* What a picture should show: the ground where that is bounded, else the live cells. */
struct box show_scene_subject(const struct scene *scene);

struct moment { /* Enough of a scene to tell whether another carries on from it. Zeroed: none. */
    uint64_t story, time;
};
struct moment show_scene_moment(const struct scene *scene);
/* Whether the scene is a later generation or frame of the same run. Moves of a game are not. */
bool show_scene_follows(const struct scene *scene, struct moment earlier);

#endif
