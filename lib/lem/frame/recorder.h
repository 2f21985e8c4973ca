/* Turns the states of a simulation into frames, which can be written or drawn. */
#ifndef BOARDTOOLS_LEM_FRAME_RECORDER_H
#define BOARDTOOLS_LEM_FRAME_RECORDER_H

#include "lem/frame/frame.h"
#include "lem/sim/sim.h"

struct lem_recorder {   /* Takes frames of one run, and keeps what stays the same between them. */
    struct frame frame; /* A caller may add zones of its own before the first capture. */
    struct board board;
    size_t first_zone; /* of the map's zones, in the frame */
    size_t first_sand; /* The zones from here on are sand. */
    uint64_t revision; /* of the world, when the board's cells were drawn */
    size_t events_seen;
};

/* Fills in a zeroed recorder, which the caller must clear, also on failure. */
bool lem_recorder_init(struct lem_recorder *recorder, const struct level *level,
                       struct error *error);
/* Makes the recorder's board show the sim as the last update left it, with the events since the
 * last call. The sim may be one that has not started, or has gone back in time. */
bool lem_recorder_capture(struct lem_recorder *recorder, const struct lem_sim *sim,
                          struct error *error);
void lem_recorder_clear(struct lem_recorder *recorder);

#endif
