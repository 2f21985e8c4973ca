/* HashLife's recursion. A square holds 3x3 overlapping squares of half its width. Their results
 * make up 2x2 more, whose results are the quarters of its own. For a full step, each of these two
 * stages takes half the generations. A shorter one gives the first stage half a full step or none,
 * and the second the rest, so any count takes one pass.
 *
 * Squares go through the stages in batches, whose cache misses then overlap. A leap can be dropped
 * at any point, when its slice of time ends or the forest is full. Started again, it soon gets back
 * to that point, by the results that it left. */
#ifndef BOARDTOOLS_LIFE_ENGINE_HASH_LEAP_H
#define BOARDTOOLS_LIFE_ENGINE_HASH_LEAP_H

#include "life/engine/hash/forest.h"

enum { LEAP_LEVELS = 72, LONGEST_LEAP_LEVEL = 60 };
/* With room for this many items, a leap gets further than it got before. */
enum { LEAP_LEAST_ROOM = 10 * LEAP_LEVELS + 2 * FOREST_MOST_AT_ONCE };

struct leap {
    struct forest *forest;
    const struct circuit *circuit;
    unsigned parity; /* of the first generation; it must be 0 for a leap of more than one */
    size_t batch;    /* at most PATCH_BATCH */
    uint64_t effort, most_effort;
    /* The tree, then the entries that are being worked on: what a collection must keep. */
    square_id held[1 + LEAP_LEVELS * (9 + 4) * PATCH_BATCH];
    size_t held_count;
};

enum leap_outcome { LEAP_DONE, LEAP_PAUSED, LEAP_NO_ROOM };

/* Advances the tree by at most 2^LONGEST_LEAP_LEVEL generations, or else leaves it as it is. */
enum leap_outcome life_leap_tree(struct leap *leap, struct tree *tree, uint64_t generations);

#endif
