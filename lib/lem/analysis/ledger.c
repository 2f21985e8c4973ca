#include "lem/analysis/ledger.h"

#include <stdlib.h>

#include "base/memory.h"

enum { TILE_LIMIT = 1 << 18 };

#define POSE_BIT(pose) (UINT64_C(1) << (pose))

/* Where the feet are, from a pixel, of those whose moves look at it. */
static const struct {
    uint64_t poses;
    int across, above, below;
} sights[SIGHT_COUNT] = {
    {~POSE_BIT(POSE_BLAST), .across = 4, .above = 3, .below = 13},
    {POSE_BIT(POSE_FALL), .above = FALL_SPEED * SAFE_FALL_FRAMES},
    {POSE_BIT(POSE_BASH), .across = TUNNEL_LENGTH + 3, .above = -6, .below = 6},
};

bool lem_ledger_init(struct ledger *ledger, int width, int height, struct error *error)
{
    *ledger = (struct ledger){.width = width, .strips = height / STRIP + 1, .count = 1};
    ledger->index = bt_allocate((size_t)(width + 2) * ledger->strips, sizeof *ledger->index, error);
    return ledger->index != NULL;
}

void lem_ledger_clear(struct ledger *ledger)
{
    free(ledger->index);
    free(ledger->tiles);
    *ledger = (struct ledger){0};
}

static struct tile *make_tile(struct ledger *ledger, int x, int strip)
{
    uint32_t *slot = ledger_slot(ledger, x, strip);
    if (!slot)
        return NULL;
    if (!*slot) {
        struct error ignored;
        if (ledger->count == TILE_LIMIT) {
            ledger->too_large = true;
            return NULL;
        }
        if (!RESERVE(ledger->tiles, ledger->capacity, ledger->count + 1, &ignored)) {
            ledger->out_of_memory = true;
            return NULL;
        }
        *slot = (uint32_t)ledger->count++;
        ledger->tiles[*slot] = (struct tile){.x = x, .y = strip * STRIP};
    }
    return &ledger->tiles[*slot];
}

static void enqueue(struct ledger *ledger, int queue, struct tile *tile)
{
    if (tile->queued[queue])
        return;
    uint32_t index = (uint32_t)(tile - ledger->tiles);
    tile->queued[queue] = true;
    tile->next[queue] = 0;
    if (ledger->first[queue])
        ledger->tiles[ledger->last[queue]].next[queue] = index;
    else
        ledger->first[queue] = index;
    ledger->last[queue] = index;
}

static struct tile *dequeue(struct ledger *ledger, int queue)
{
    struct tile *tile = &ledger->tiles[ledger->first[queue]];
    ledger->first[queue] = tile->next[queue];
    tile->queued[queue] = false;
    return tile;
}

static void add_movers(struct ledger *ledger, struct tile *tile, int pose, int side, uint32_t who)
{
    if (!who)
        return;
    tile->unmoved[pose][side] |= who;
    tile->pending[side] |= POSE_BIT(pose);
    enqueue(ledger, TO_MOVE, tile);
}

void lem_ledger_add(struct ledger *ledger, enum pose pose, struct party party, int clock)
{
    int strip = party.y >> STRIP_BITS, side = party.facing > 0;
    for (uint64_t who = (uint64_t)party.who << (party.y & (STRIP - 1)); who; who >>= STRIP) {
        struct tile *tile = (uint32_t)who ? make_tile(ledger, party.x, strip) : NULL;
        uint32_t newcomers = tile ? (uint32_t)who & ~tile->known[pose][side] : 0;
        if (newcomers) {
            tile->known[pose][side] |= newcomers;
            tile->held[side] |= POSE_BIT(pose);
            tile->frames = MAX(tile->frames, clock + party.frames);
            add_movers(ledger, tile, pose, side, newcomers);
        }
        strip++;
    }
}

static void stir_feet(struct ledger *ledger, int sight, int x, int top, int bottom)
{
    for (int strip = top >> STRIP_BITS; strip <= bottom >> STRIP_BITS; strip++) {
        uint32_t rows = UINT32_MAX << MAX(0, top - strip * STRIP) &
                        UINT32_MAX >> MAX(0, (strip + 1) * STRIP - 1 - bottom);
        for (int across = -sights[sight].across; across <= sights[sight].across; across++) {
            struct tile *tile = ledger_tile(ledger, x + across, strip);
            if (tile && (tile->held[0] | tile->held[1]) & sights[sight].poses) {
                tile->stirred[sight] |= rows;
                enqueue(ledger, TO_WAKE, tile);
            }
        }
    }
}

void lem_ledger_stir(struct ledger *ledger, int x, int top, int bottom)
{
    for (int sight = 0; sight < SIGHT_COUNT; sight++)
        stir_feet(ledger, sight, x, top - sights[sight].above, bottom + sights[sight].below);
}

static void wake(struct ledger *ledger, struct tile *tile)
{
    for (int sight = 0; sight < SIGHT_COUNT; sight++) {
        uint32_t rows = tile->stirred[sight];
        tile->stirred[sight] = 0;
        for (int side = 0; rows && side < 2; side++) {
            for (uint64_t poses = tile->held[side] & sights[sight].poses; poses;
                 poses &= poses - 1) {
                int pose = __builtin_ctzll(poses);
                add_movers(ledger, tile, pose, side, tile->known[pose][side] & rows);
            }
        }
    }
}

bool lem_ledger_take(struct ledger *ledger, enum pose *pose, struct party *party, int *clock)
{
    if (!ledger->first[TO_MOVE]) /* Waiting until now lets many changes share a waking. */
        while (ledger->first[TO_WAKE])
            wake(ledger, dequeue(ledger, TO_WAKE));
    if (!ledger->first[TO_MOVE])
        return false;
    struct tile *tile = &ledger->tiles[ledger->first[TO_MOVE]];
    int side = !tile->pending[0];
    *pose = (enum pose)__builtin_ctzll(tile->pending[side]);
    *party = (struct party){tile->unmoved[*pose][side], tile->x, tile->y, side ? 1 : -1, 0};
    *clock = tile->frames;
    tile->unmoved[*pose][side] = 0;
    tile->pending[side] &= ~POSE_BIT(*pose);
    if (!tile->pending[0] && !tile->pending[1])
        dequeue(ledger, TO_MOVE);
    return true;
}
