/* Follows a Life pattern through a run by moving its cells back, so that a spaceship stands still.
 *
 * A window around the pattern slides only as far as it must to keep hold of it, so the wobble of
 * the bounding box moves nothing. A shape that comes again is put exactly where it was before. */
#ifndef BOARDTOOLS_SHOW_SCENE_TRACK_H
#define BOARDTOOLS_SHOW_SCENE_TRACK_H

#include "base/map.h"
#include "show/scene/scene.h"

struct show_tracker { /* A zeroed one is ready. */
    struct show_run_position position;
    struct box window;         /* around the cells, as they are drawn */
    struct show_offset offset; /* of the last scene */
    struct map corners;        /* of each shape so far, from the first window's corner */
    struct show_offset origin; /* that corner */
};

/* Moves the scene's cells, and sets its offset. Only patterns on the plane or a torus are tracked.
 */
bool show_track(struct show_tracker *tracker, struct show_scene *scene, struct error *error);
void show_tracker_clear(struct show_tracker *tracker);

#endif
