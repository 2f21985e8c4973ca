/* The state of a simulation. It is installed because `struct run` contains it. Only the tally and
 * the rulings are for other programs: the rest may change in any release. */
#ifndef BOARDTOOLS_LEM_SIM_STATE_H
#define BOARDTOOLS_LEM_SIM_STATE_H

#include "lem/level/level.h"

struct lem_sand { /* A zeroed one is that of a map without sand. */
    struct lem_layer grains;
    bool active;     /* If it is false, no grain can move. */
    uint8_t *watch;  /* for each column, in how many more updates it is to be examined */
    int left, right; /* No column outside these is watched. */
    struct lem_slide *slides;
    size_t slide_count, slide_capacity;
    int64_t work; /* columns examined so far */
};

struct lem_world {
    const struct lem_map *map;
    struct lem_layer solid;
    struct lem_layer turns[2]; /* where fields turn those who face left [0] and right [1] */
    struct lem_sand sand;
    struct lem_change *journal;
    size_t changes, journal_capacity;
    uint64_t revision; /* grows with every change, and with every undoing of one */
    int *ready_at;     /* for each zone: the frame from which a trap kills again */
    int frame;
    bool out_of_memory; /* Once it is set, changes have been lost. */
};

/* What came of an assignment. */
enum verdict {
    VERDICT_TAKEN,
    VERDICT_BUSY,   /* The lemming is in no state to accept it. */
    VERDICT_ABSENT, /* It is yet to be released. */
    VERDICT_GONE,
    VERDICT_BUDGET,
    VERDICT_STEEL,
    VERDICT_OVERLAP,
    VERDICT_CEILING,
    VERDICT_ALREADY,
};

struct ruling { /* on an assignment */
    enum verdict verdict;
    int frame; /* when it was taken or refused; -1 if it never came to that */
};

struct tally {
    int released, saved, dead;
    int success_frame; /* -1 until the target is met */
    int skills[SKILL_COUNT];
};

struct lem_sim {
    const struct level *level;
    struct lem_world world; /* Its frame is the next to be updated. */
    struct tally tally;
    struct lem_lemming *lemmings; /* those in play, oldest first */
    int count;
    struct lem_departure *departures; /* one for each that is saved or dead, in order */
    struct lem_event *events;         /* assignments taken and departures, in order */
    size_t event_count, event_capacity;

    /* Settings, which may be changed before a reset: */
    const int *subset; /* the ids to release, in ascending order; NULL for all */
    int subset_size;
    bool stop_at_target;
    bool plain; /* Take no fast path. For tests. */
};

#endif
