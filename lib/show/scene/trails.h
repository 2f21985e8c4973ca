/* The paths that lemmings have taken so far in a run, and the places of its assignments and deaths.
 * A step that many lemmings take is kept once, so memory follows the routes and not the frames. */
#ifndef BOARDTOOLS_SHOW_SCENE_TRAILS_H
#define BOARDTOOLS_SHOW_SCENE_TRAILS_H

#include "base/map.h"
#include "show/scene/scene.h"

enum { MARK_ID_LIMIT = 3 };

struct show_trails { /* A zeroed one is empty. */
    struct show_step {
        struct show_point from, to; /* of the foot */
        bool guessed;               /* The frames were too far apart to show the way. */
    } * steps;
    struct show_mark { /* for all events of one kind at about one place */
        struct lem_event first;
        int count;
        int ids[MARK_ID_LIMIT]; /* the first so many */
        int last_id;
        bool consecutive;
    } * marks;
    size_t step_count, step_capacity, mark_count, mark_capacity;

    struct show_run_position position;
    struct map last_seen, known_steps, known_marks;
};

/* Adds a frame. One that does not carry on from the last starts afresh. */
bool show_trails_add(struct show_trails *trails, const struct show_scene *scene,
                     struct error *error);
void show_trails_clear(struct show_trails *trails);

/* The skill that was assigned, the cause of a death, or "saved". */
const char *show_event_word(const struct lem_event *event);

struct show_id_list { /* "4", "2-11", "1,5" or "1,5,7 +2" */
    char text[48];
};
struct show_id_list show_mark_ids(const struct show_mark *mark);

enum { TRAIL_GUESS_FRAMES = 16 }; /* Beyond so many, a straight step is only a guess. */

#endif
