/* A frame is one moment of a level, as a Life board: the terrain, steel included, is the live
 * cells, with the map's corner at (0,0); the generation is the frame's number; the name is the
 * level's title; and all else is marks, which are comments that start with "Lem." (see
 * lemframe(5)). */
#ifndef BOARDTOOLS_LEM_FRAME_FRAME_H
#define BOARDTOOLS_LEM_FRAME_FRAME_H

#include "lem/level/names.h"
#include "life/board_internal.h"

/* Whatever is marked lies no further than this outside the map. */
enum { FRAME_MARGIN = 64 };

struct frame_zone {
    enum zone_kind kind;
    struct box box; /* not empty */
};

struct frame_lemming {
    int id;
    int x, y; /* The foot: the floor pixel that it stands on. The body is the ten rows above. */
    int facing;
    enum state state;
    int phase; /* frames spent in this state */
    int fuse;  /* frames until a bomber stops; 0 if not lit */
    bool climber, floater;
};

struct frame { /* The marks. A zeroed one is empty. Every number is at least 0, but coordinates. */
    int width, height;
    int total, released, saved, dead, target; /* lemmings */
    int time_limit;                           /* in frames */
    int skills[SKILL_COUNT];                  /* how many are left */
    struct frame_zone *zones;
    struct lem_entrance *entrances;
    struct frame_lemming *lemmings;
    struct lem_event *events; /* since the frame before it in its series, in order */
    size_t zone_count, entrance_count, lemming_count, event_count;
    size_t zone_capacity, entrance_capacity, lemming_capacity, event_capacity;
};

bool lem_frame_add_zone(struct frame *frame, enum zone_kind kind, struct box box,
                        struct error *error);
bool lem_frame_add_entrance(struct frame *frame, struct lem_entrance entrance, struct error *error);
bool lem_frame_add_lemming(struct frame *frame, struct frame_lemming lemming, struct error *error);
bool lem_frame_add_event(struct frame *frame, struct lem_event event, struct error *error);
/* Frees what the frame owns, and zeroes it. */
void lem_frame_clear(struct frame *frame);

bool lem_board_is_frame(const struct board *board);
/* Whether a comment is a mark, and so not for a caption. */
bool lem_comment_is_mark(const char *comment);

/* Fills in a zeroed frame, which the caller must clear, also on failure. Errors have no place. */
bool lem_frame_read(struct frame *frame, const struct board *board, struct error *error);
/* Adds the marks to the board's comments. */
bool lem_frame_write(const struct frame *frame, struct board *board, struct error *error);

#endif
