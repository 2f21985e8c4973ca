/* Spaceships in empty space, moved by arithmetic in place of tiles.
 *
 * A block's two buffers are four generations apart. If one is the other shifted, and both keep
 * clear of the block's sides, its cells are a spaceship, whatever the rule. It is then detached:
 * taken off the tiles, and listed with its velocity. Detached ships never meet each other. Every
 * few rounds, those that a cell on the tiles could reach before the next check are put back. */
#ifndef BOARDTOOLS_LIFE_ENGINE_TILE_SHIPS_H
#define BOARDTOOLS_LIFE_ENGINE_TILE_SHIPS_H

#include "life/cells/canvas_internal.h"
#include "life/engine/tile/blocks.h"

enum { SHIP_CELLS = 48 };

/* A small spaceship, or several with one velocity. */
struct detached_ship {
    int64_t x, y;   /* of its block's corner, in cells, when it was detached */
    uint64_t round; /* then */
    int dx, dy;     /* in each round */
    struct box box; /* of its cells, from that corner */
    size_t count;
    uint16_t cells[SHIP_CELLS]; /* 256 y + x, in order */
};

/* Detaches and restores as is due. A round of fewer than TILE_HALO generations restores them all.
 */
bool life_ships_before_round(struct tiling *tiling, int generations, struct error *error);
void life_ships_draw(const struct tiling *tiling, struct canvas *canvas);

#endif
