/* The move generator for Connect Four. It lists only the moves that do not lose at once, and
 * settles a node by itself if one of them wins in three plies or allows the follow-up strategy. */
#include <string.h>

#include "base/cpu.h"
#include "base/memory.h"
#include "ttt/search/connect4/follow_up.h"
#include "ttt/search/connect4/ordering.h"

enum { MIRRORED_STONES = 12 }; /* With more, a position's mirror image seldom turns up. */

struct connect4 {
    struct ttt_movegen movegen;
    struct grid_masks grid;
    int centrality[64]; /* by bit */
};

static uint64_t mirrored(struct grid_masks grid, uint64_t cells)
{
    uint64_t image = 0;
    for (unsigned x = 0; x < grid.width; x++, cells >>= grid.height + 1)
        image = image << (grid.height + 1) | (cells & (ttt_bit(grid.height + 1) - 1));
    return image;
}

/* The mover's stones, with a bit on top of each column, tell the whole position. */
static ALWAYS_INLINE uint64_t hash_of(struct grid_masks grid, uint64_t own, uint64_t occupied,
                                      unsigned stones)
{
    uint64_t key = own + occupied + grid.bottom;
    if (stones <= MIRRORED_STONES) {
        uint64_t image = mirrored(grid, key);
        key = MIN(key, image);
    }
    return key * UINT64_C(0x9E3779B97F4A7C15);
}

/* The moves that do not let the other side win at once. */
static ALWAYS_INLINE uint64_t safe_moves(uint64_t playable, uint64_t threats)
{
    uint64_t forced = playable & threats;
    return forced & (forced - 1) ? 0 : (forced ? forced : playable) & ~(threats >> 1);
}

/* Takes the next four of `moves`, or as many as there are, and makes them. */
static ALWAYS_INLINE void play_batch(struct grid_masks grid, const struct ttt_node *node,
                                     uint64_t *moves, struct child_batch *batch)
{
    uint64_t first = *moves, second = first & (first - 1), third = second & (second - 1);
    lanes rest = {first, second, third, third & (third - 1)};
    *moves = rest[3] & (rest[3] - 1);
    batch->move = rest & -rest;
    batch->own = node->own | batch->move;
    batch->other = in_all_lanes(node->other);
    batch->empty = grid.board ^ batch->own ^ batch->other;
    batch->playable = ((batch->own | batch->other) + grid.bottom) & grid.board;
    batch->threats = line_gaps(grid, batch->own) & batch->empty;
}

/* The best score that one of the batch's first `count` moves is sure of without a search, if that
 * reaches `beta`; else some lower number. */
static ALWAYS_INLINE int static_score(struct grid_masks grid, const struct child_batch *batch,
                                      unsigned count, unsigned stones, int beta)
{
    unsigned cells = grid.width * grid.height;
    for (unsigned i = 0; i < count; i++)
        if (!safe_moves(batch->playable[i], batch->threats[i]))
            return ttt_win_score(cells, stones + 2);
    struct follow_up plan = follow_up(grid, batch, (cells - stones) % 2);
    for (unsigned i = 0; i < count; i++) {
        if (plan.flaws[i])
            continue;
        int score = follow_up_score(grid, batch->own[i], plan.gains[i], plan.in_play[i], stones);
        if (score >= beta)
            return score;
    }
    return beta - 1;
}

static ALWAYS_INLINE int expand(const struct ttt_movegen *movegen, struct grid_masks grid,
                                const struct ttt_transpositions *table, const struct ttt_node *node,
                                int beta, struct ttt_children *children)
{
    unsigned cells = grid.width * grid.height, stones = node->stones, count = 0;
    uint64_t occupied = node->own | node->other;
    uint64_t moves = safe_moves((occupied + grid.bottom) & grid.board, node->threats);
    children->count = 0;
    if (!moves || stones + 2 >= cells)
        return moves ? 0 : -ttt_win_score(cells, stones + 2);
    int least = -ttt_win_score(cells, stones + 4);
    if (least >= beta)
        return least;
    if (ttt_win_score(cells, stones + 3) < beta)
        return ttt_win_score(cells, stones + 3);
    if (beta > 0 && !has_line(grid, grid.board & ~node->other))
        return 0;

    for (uint64_t rest = moves; rest; rest &= rest - 1, count++) {
        children->hash[count] = hash_of(grid, node->other, occupied | (rest & -rest), stones + 1);
        __builtin_prefetch(ttt_bucket(table, children->hash[count]));
    }
    int most = ttt_win_score(cells, stones + 5); /* unless a move is found to win in three plies */
    for (unsigned first = 0; moves; first += LANES) {
        struct child_batch batch;
        unsigned size = MIN(count - first, LANES);
        play_batch(grid, node, &moves, &batch);
        int score = static_score(grid, &batch, size, stones + 1, beta);
        if (score >= beta)
            return score;
        memcpy(children->move + first, &batch.move, sizeof batch.move);
        memcpy(children->threats + first, &batch.threats, sizeof batch.threats);
        children->priority[first] = 0;
        if (count > 1 && most >= beta)
            prioritise(grid, ((const struct connect4 *)movegen)->centrality, node, &batch, size,
                       beta, children->priority + first);
    }
    children->count = most >= beta ? count : 0;
    return most >= beta ? least : most;
}

/* Each processor gets two copies of `expand`, of which one has the usual board built in. */
#define DEFINE_EXPAND(name, target)                                                             \
    target static int name(const struct ttt_movegen *movegen,                                   \
                           const struct ttt_transpositions *table, const struct ttt_node *node, \
                           int beta, struct ttt_children *children)                             \
    {                                                                                           \
        const struct grid_masks *grid = &((const struct connect4 *)movegen)->grid;              \
        return grid->width == 7 && grid->height == 6                                            \
                   ? expand(movegen, masks_of(7, 6), table, node, beta, children)               \
                   : expand(movegen, *grid, table, node, beta, children);                       \
    }

DEFINE_EXPAND(expand_generic, )
DEFINE_EXPAND(expand_avx2, CPU_AVX2_TARGET)
DEFINE_EXPAND(expand_avx512, CPU_AVX512_TARGET)

static uint64_t by_columns(struct grid_masks grid, uint64_t cells)
{
    uint64_t bits = 0;
    for (; cells; cells &= cells - 1) {
        unsigned x = ttt_first(cells) % grid.width, y = ttt_first(cells) / grid.width;
        bits |= ttt_bit(x * (grid.height + 1) + grid.height - 1 - y);
    }
    return bits;
}

static struct ttt_node root(const struct ttt_movegen *movegen, struct ttt_board board)
{
    struct grid_masks grid = ((const struct connect4 *)movegen)->grid;
    struct ttt_node node = {
        .own = by_columns(grid, board.stones[board.turn]),
        .other = by_columns(grid, board.stones[ttt_other(board.turn)]),
        .stones = ttt_count(ttt_occupied(board)),
    };
    uint64_t occupied = node.own | node.other;
    node.threats = line_gaps(grid, in_all_lanes(node.other))[0] & grid.board & ~occupied;
    node.key.hash = hash_of(grid, node.own, occupied, node.stones);
    return node;
}

bool ttt_is_connect4(const struct ttt_game *game)
{
    return game->gravity && !game->misere && game->k == 4 && game->width >= 4 &&
           game->height >= 4 && game->width * (game->height + 1) <= 64;
}

struct ttt_movegen *ttt_connect4_movegen(const struct ttt_game *game, struct error *error)
{
    struct connect4 *connect4 = bt_allocate(1, sizeof *connect4, error);
    if (!connect4)
        return NULL;
    connect4->movegen = (struct ttt_movegen){
        .expand = bt_cpu_has_avx512() ? expand_avx512
                  : bt_cpu_has_avx2() ? expand_avx2
                                      : expand_generic,
        .root = root,
        .cells = game->cells,
        .small_plies =
            game->width * (game->height + 1) <= TTT_HASH_BITS + TTT_SMALL_TABLE_BITS ? 17 : 0,
        .nodes_per_entry = 4,
        .shared_plies = 22,
        .shallow_divisor = 128,
    };
    connect4->grid = masks_of(game->width, game->height);
    for (unsigned bit = 0; bit < game->width * (game->height + 1); bit++) {
        unsigned x = bit / (game->height + 1);
        connect4->centrality[bit] = (int)MIN(x, game->width - 1 - x);
    }
    return &connect4->movegen;
}
