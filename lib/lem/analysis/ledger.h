/* A flood's record of where lemmings have been, in which pose, and of who has yet to move on. */
#ifndef BOARDTOOLS_LEM_ANALYSIS_LEDGER_H
#define BOARDTOOLS_LEM_ANALYSIS_LEDGER_H

#include <stddef.h>

#include "base/fail.h"
#include "lem/analysis/party.h"

enum { TO_MOVE, TO_WAKE, QUEUE_COUNT };
enum { SIGHT_COUNT = 3 };

struct tile { /* A strip of a column. The arrays of two are by facing: left, then right. */
    uint32_t known[POSE_COUNT][2], unmoved[POSE_COUNT][2];
    uint64_t held[2], pending[2];  /* the poses in which anyone is known, and is unmoved */
    uint32_t stirred[SIGHT_COUNT]; /* the rows that have seen the terrain change */
    int x, y;
    int frames; /* the latest at which anyone came */
    uint32_t next[QUEUE_COUNT];
    bool queued[QUEUE_COUNT];
};

struct ledger { /* A zeroed one can be cleared. */
    int width, strips;
    uint32_t *index; /* of each tile, or 0 if no one has been there */
    struct tile *tiles;
    size_t count, capacity;
    uint32_t first[QUEUE_COUNT], last[QUEUE_COUNT];
    bool too_large, out_of_memory; /* Once either is set, entries have been lost. */
};

bool lem_ledger_init(struct ledger *ledger, int width, int height, struct error *error);
void lem_ledger_clear(struct ledger *ledger);

/* `clock` is when the party's move began. */
void lem_ledger_add(struct ledger *ledger, enum pose pose, struct party party, int clock);
/* Those whose moves depend on these rows of a column are to move again. */
void lem_ledger_stir(struct ledger *ledger, int x, int top, int bottom);
/* Takes some who have yet to move, if there are any. All of them have come by `*clock`. */
bool lem_ledger_take(struct ledger *ledger, enum pose *pose, struct party *party, int *clock);

static inline bool ledger_is_busy(const struct ledger *ledger)
{
    return ledger->first[TO_MOVE] || ledger->first[TO_WAKE];
}

/* NULL off the map. A walker turns inside a wall, so there is a column more at each side. */
static inline uint32_t *ledger_slot(const struct ledger *ledger, int x, int strip)
{
    if (x < -1 || x > ledger->width || strip < 0 || strip >= ledger->strips)
        return NULL;
    return &ledger->index[(size_t)strip * (ledger->width + 2) + x + 1];
}

static inline struct tile *ledger_tile(const struct ledger *ledger, int x, int strip) /* or NULL */
{
    const uint32_t *slot = ledger_slot(ledger, x, strip);
    return slot && *slot ? &ledger->tiles[*slot] : NULL;
}

/* Those of the party who have not been there in that pose. */
static inline struct party ledger_new(const struct ledger *ledger, enum pose pose,
                                      struct party party)
{
    int strip = party.y >> STRIP_BITS, offset = party.y & (STRIP - 1), side = party.facing > 0;
    uint64_t who = (uint64_t)party.who << offset, known = 0;
    const struct tile *tile;
    if ((uint32_t)who && (tile = ledger_tile(ledger, party.x, strip)))
        known = tile->known[pose][side];
    if (who >> STRIP && (tile = ledger_tile(ledger, party.x, strip + 1)))
        known |= (uint64_t)tile->known[pose][side] << STRIP;
    return only(party, ~(uint32_t)(known >> offset));
}

#endif
