/* Turns a sim into frames. */
#ifndef BOARDTOOLS_LEM_FRAME_CAMERA_H
#define BOARDTOOLS_LEM_FRAME_CAMERA_H

#include "lem/sim/sim.h"

struct camera {         /* Takes frames of one run, and keeps what stays the same between them. */
    struct frame frame; /* A caller may add zones of its own before the first shot. */
    struct board board;
    size_t first_zone; /* of the map's zones, in the frame */
    size_t first_sand; /* The zones from here on are sand. */
    uint64_t revision; /* of the world, when the board's cells were drawn */
    size_t events_seen;
};

/* Fills in a zeroed camera, which the caller must clear, also on failure. */
bool lem_camera_init(struct camera *camera, const struct level *level, struct error *error);
/* Makes the camera's board show the sim as the last update left it, with the events since the last
 * call. The sim may be one that has not started, or has gone back in time. */
bool lem_camera_shoot(struct camera *camera, const struct sim *sim, struct error *error);
void lem_camera_clear(struct camera *camera);

#endif
