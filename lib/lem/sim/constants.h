/* The sizes and times in the rules of movement. */
#ifndef BOARDTOOLS_LEM_SIM_CONSTANTS_H
#define BOARDTOOLS_LEM_SIM_CONSTANTS_H

enum {
    BODY_HEIGHT = 10,
    STEP_HEIGHT = 6, /* One pixel more is a wall. */
    FALL_SPEED = 3,
    SAFE_FALL_FRAMES = 20,
    FLOATER_OPENS = 6, /* the frame of a fall */
    HEAD = 8,          /* how far above the foot a climber meets an overhang */
    BRICKS = 12,
    BRICK_LENGTH = 6,
    TUNNEL_LENGTH = 8, /* of one cut */
    BLAST_WIDTH = 8,   /* the half-axes */
    BLAST_HEIGHT = 11,
    EXIT_FRAMES = 8,
};

/* How far a blast reaches above and below its centre, so far across from it. */
static inline int blast_reach(int across)
{
    static const int reach[BLAST_WIDTH + 1] = {BLAST_HEIGHT, 10, 10, 10, 9, 8, 7, 5, 0};
    return reach[across < 0 ? -across : across];
}

#endif
