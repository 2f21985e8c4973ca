/* The move generator for any game: it works from the list of lines.
 *
 * A null-window search asks whether the attacker wins by a deadline. Only the lines that a side
 * can still complete by then matter. Without gravity and misere, these ideas cut the tree:
 *   - a fork wins in three plies;
 *   - the attacker fails if the Erdos-Selfridge potential of its lines is low enough, or if the
 *     defender has a pairing strategy;
 *   - a cell is not worth playing if all its lines pass through some other cell too. */
#include <limits.h>
#include <string.h>

#include "base/cpu.h"
#include "base/memory.h"
#include "base/random.h"
#include "ttt/game/symmetry.h"
#include "ttt/search/movegen.h"

enum {
    SYMMETRIC_STONES = 10, /* With more, a position's images seldom turn up. */
    POTENTIAL_BITS = 12,   /* after the point */
};

struct mnk_movegen {
    struct ttt_movegen movegen;
    struct ttt_game game;
    unsigned line_count, symmetry_count;
    uint64_t lines[TTT_MAX_LINES];
    struct ttt_permutation symmetries[TTT_MAX_SYMMETRIES];
};

/* The lines that one side could complete in time, each as the set of cells that it still lacks. */
struct open_lines {
    unsigned count;
    uint64_t gaps[TTT_MAX_LINES];
    uint64_t threats; /* the cells that would complete one */
    uint64_t cells;   /* those of all the gaps */
    int potential;
    int weights[TTT_MAX_CELLS]; /* the potential of the lines through each cell */
};

/* A line that lacks n stones has a potential of 2^-n, here rounded up. */
static ALWAYS_INLINE int potential_of(unsigned lacking)
{
    return 1 << (POTENTIAL_BITS - MIN(lacking, POTENTIAL_BITS));
}

static ALWAYS_INLINE void find_open_lines(const struct mnk_movegen *mnk, uint64_t own,
                                          uint64_t other, int moves_left, struct open_lines *open)
{
    unsigned count = 0;
    for (unsigned i = 0; i < mnk->line_count; i++) {
        uint64_t gap = mnk->lines[i] & ~own;
        open->gaps[count] = gap;
        count += !(gap & other) & ((int)ttt_count(gap) <= moves_left);
    }
    open->count = count;
    open->threats = open->cells = 0;
    for (unsigned i = 0; i < count; i++) {
        uint64_t gap = open->gaps[i];
        open->threats |= gap & (gap - 1) ? 0 : gap;
        open->cells |= gap;
    }
}

static ALWAYS_INLINE void weigh_cells(const struct mnk_movegen *mnk, struct open_lines *open)
{
    memset(open->weights, 0, mnk->game.cells * sizeof *open->weights);
    open->potential = 0;
    for (unsigned i = 0; i < open->count; i++) {
        int potential = potential_of(ttt_count(open->gaps[i]));
        open->potential += potential;
        for (uint64_t rest = open->gaps[i]; rest; rest &= rest - 1)
            open->weights[ttt_first(rest)] += potential;
    }
}

/* The cells where a stone makes two threats. */
static ALWAYS_INLINE uint64_t forks(const struct open_lines *open)
{
    uint64_t found = 0, seen = 0, partners[TTT_MAX_CELLS];
    for (unsigned i = 0; i < open->count; i++) {
        uint64_t gap = open->gaps[i];
        if (ttt_count(gap) != 2)
            continue;
        for (uint64_t rest = gap; rest; rest &= rest - 1) {
            unsigned cell = ttt_first(rest);
            found |= seen & ttt_bit(cell) && partners[cell] != gap ? ttt_bit(cell) : 0;
            partners[cell] = gap;
        }
        seen |= gap;
    }
    return found;
}

/* The two cells of `choices` that are together in the most lines, and alone in the fewest. */
static ALWAYS_INLINE uint64_t best_pair(uint64_t choices, const uint64_t *lines_through,
                                        uint64_t unpaired)
{
    uint64_t best = 0;
    int most = INT_MIN;
    for (; choices; choices &= choices - 1) {
        uint64_t first = lines_through[ttt_first(choices)] & unpaired;
        for (uint64_t rest = choices & (choices - 1); rest; rest &= rest - 1) {
            uint64_t second = lines_through[ttt_first(rest)] & unpaired;
            int merit = 2 * (int)ttt_count(first & second) - (int)ttt_count(first ^ second);
            best = merit > most ? (choices & -choices) | (rest & -rest) : best;
            most = MAX(most, merit);
        }
    }
    return best;
}

/* Looks, greedily, for disjoint pairs of cells such that each line holds one. The defender then
 * answers a stone in any pair with the other cell. */
static ALWAYS_INLINE bool has_pairing(const struct open_lines *open)
{
    uint64_t lines_through[TTT_MAX_CELLS] = {0}, free_cells = open->cells;
    if (open->count > 64 || open->count > ttt_count(free_cells) * 3 / 2)
        return false;
    for (unsigned i = 0; i < open->count; i++)
        for (uint64_t rest = open->gaps[i]; rest; rest &= rest - 1)
            lines_through[ttt_first(rest)] |= ttt_bit(i);
    for (uint64_t unpaired = (uint64_t)(((uint128)1 << open->count) - 1); unpaired;) {
        uint64_t tightest = UINT64_MAX;
        for (uint64_t rest = unpaired; rest; rest &= rest - 1) {
            uint64_t choices = open->gaps[ttt_first(rest)] & free_cells;
            tightest = ttt_count(choices) < ttt_count(tightest) ? choices : tightest;
        }
        uint64_t pair = best_pair(tightest & free_cells, lines_through, unpaired);
        if (!pair)
            return false;
        unpaired &= ~(lines_through[ttt_first(pair)] & lines_through[ttt_first(pair & (pair - 1))]);
        free_cells &= ~pair;
    }
    return true;
}

/* Whether the attacker is sure to complete none of these lines, of which there is at least one. */
static ALWAYS_INLINE bool attack_fails(const struct open_lines *attack, bool attacker_moves)
{
    int blocked = 0;
    for (uint64_t rest = attacker_moves ? 0 : attack->cells; rest; rest &= rest - 1)
        blocked = MAX(blocked, attack->weights[ttt_first(rest)]);
    return attack->potential - blocked < potential_of(1) || (attacker_moves && has_pairing(attack));
}

/* Drops each move whose lines all pass through another cell. Of equals, the lowest stays. */
static ALWAYS_INLINE uint64_t undominated(const struct open_lines sides[2])
{
    uint64_t moves = sides[0].cells | sides[1].cells, common[TTT_MAX_CELLS];
    for (uint64_t rest = moves; rest; rest &= rest - 1)
        common[ttt_first(rest)] = moves;
    for (int side = 0; side < 2; side++)
        for (unsigned i = 0; i < sides[side].count; i++)
            for (uint64_t rest = sides[side].gaps[i]; rest; rest &= rest - 1)
                common[ttt_first(rest)] &= sides[side].gaps[i];
    for (uint64_t rest = moves; rest; rest &= rest - 1) {
        unsigned cell = ttt_first(rest);
        for (uint64_t others = common[cell] ^ ttt_bit(cell); others; others &= others - 1)
            if (ttt_first(others) < cell || !(common[ttt_first(others)] & ttt_bit(cell)))
                moves &= ~ttt_bit(cell);
    }
    return moves;
}

/* A position under each of the game's symmetries, or only as it is once it has many stones. */
struct position_images {
    unsigned count;
    uint64_t own[TTT_MAX_SYMMETRIES], other[TTT_MAX_SYMMETRIES];
};

static void find_images(const struct mnk_movegen *mnk, uint64_t own, uint64_t other,
                        unsigned stones, struct position_images *images)
{
    images->count = stones <= SYMMETRIC_STONES ? mnk->symmetry_count : 1;
    images->own[0] = own;
    images->other[0] = other;
    for (unsigned g = 1; g < images->count; g++) {
        images->own[g] = ttt_permuted(&mnk->symmetries[g], own);
        images->other[g] = ttt_permuted(&mnk->symmetries[g], other);
    }
}

/* The key of the least image, after `move` (a cell or none) is added to the stones of `other`. */
static ALWAYS_INLINE struct ttt_key key_of(const struct mnk_movegen *mnk,
                                           const struct position_images *images, uint64_t move)
{
    uint64_t own = images->own[0], other = images->other[0] | move;
    for (unsigned g = 1; g < images->count; g++) {
        uint64_t image = images->other[g] | ttt_permuted(&mnk->symmetries[g], move);
        if (images->own[g] < own || (images->own[g] == own && image < other)) {
            own = images->own[g];
            other = image;
        }
    }
    return (struct ttt_key){hash_pair(own, other), own};
}

static ALWAYS_INLINE void list_children(const struct mnk_movegen *mnk,
                                        const struct ttt_transpositions *table,
                                        const struct ttt_node *node, uint64_t moves,
                                        const struct open_lines sides[2], int beta,
                                        struct ttt_children *children)
{
    /* What a cell's potential is worth, for one's own lines and for the other side's. */
    static const int normal[2][2] = {{2, 3}, {3, 2}}, misere[2][2] = {{-2, -3}, {-2, -3}};
    const int *worth = mnk->game.misere ? misere[beta > 0] : normal[beta > 0];
    struct position_images images;
    find_images(mnk, node->other, node->own, node->stones + 1, &images);
    for (unsigned i = 0; moves; moves &= moves - 1, children->count = ++i) {
        unsigned cell = ttt_first(moves);
        struct ttt_key key = key_of(mnk, &images, ttt_bit(cell));
        __builtin_prefetch(ttt_bucket(table, key.hash));
        children->move[i] = ttt_bit(cell);
        children->threats[i] = 0;
        children->hash[i] = key.hash;
        children->rest[i] = key.rest;
        children->priority[i] =
            worth[0] * sides[0].weights[cell] + worth[1] * sides[1].weights[cell];
    }
}

/* The moves that do not lose by the next ply, if that is in time to matter. */
static ALWAYS_INLINE uint64_t safe_moves(const struct ttt_game *game, uint64_t playable,
                                         const struct open_lines sides[2])
{
    if (game->misere) {
        uint64_t moves = playable & ~sides[0].threats;
        uint64_t idle = game->gravity ? 0 : moves & ~sides[0].cells & ~sides[1].cells;
        return moves ^ (idle & (idle - 1)); /* Cells in no line are all alike. */
    }
    uint64_t forced = playable & sides[1].threats;
    uint64_t moves = forced & (forced - 1) ? 0 : forced ? forced : playable;
    return game->gravity ? moves & ~ttt_below(game, sides[1].threats) : moves;
}

/* Lines that come too late are left out, so nothing is learnt beyond the question asked: the result
 * is `beta` for yes and one less for no. */
static ALWAYS_INLINE int expand(const struct ttt_movegen *movegen,
                                const struct ttt_transpositions *table, const struct ttt_node *node,
                                int beta, struct ttt_children *children)
{
    const struct mnk_movegen *mnk = (const struct mnk_movegen *)movegen;
    const struct ttt_game *game = &mnk->game;
    int plies = ttt_plies_to_deadline(game->cells, node->stones, beta);
    int yes = beta, no = beta - 1, no_attack = beta > 0 ? no : yes;
    struct open_lines sides[2]; /* the mover's, and the other side's */
    struct open_lines *attack = &sides[(beta > 0) == game->misere];
    children->count = 0;
    find_open_lines(mnk, node->own, node->other, (plies + 1) / 2, &sides[0]);
    find_open_lines(mnk, node->other, node->own, plies / 2, &sides[1]);
    if (!attack->count)
        return no_attack;
    uint64_t moves = safe_moves(game, ttt_open_cells(game, node->own | node->other), sides);
    bool plain = !game->gravity && !game->misere;
    if (!moves)
        return no;
    if (plain && moves & forks(&sides[0]))
        return yes;
    weigh_cells(mnk, &sides[0]);
    weigh_cells(mnk, &sides[1]);
    if (plain && attack_fails(attack, beta > 0))
        return no_attack;
    if (plain && moves & (moves - 1))
        moves = undominated(sides);
    list_children(mnk, table, node, moves, sides, beta, children);
    return no;
}

static int expand_generic(const struct ttt_movegen *movegen, const struct ttt_transpositions *table,
                          const struct ttt_node *node, int beta, struct ttt_children *children)
{
    return expand(movegen, table, node, beta, children);
}

CPU_AVX2_TARGET static int expand_avx2(const struct ttt_movegen *movegen,
                                       const struct ttt_transpositions *table,
                                       const struct ttt_node *node, int beta,
                                       struct ttt_children *children)
{
    return expand(movegen, table, node, beta, children);
}

static struct ttt_node root(const struct ttt_movegen *movegen, struct ttt_board board)
{
    const struct mnk_movegen *mnk = (const struct mnk_movegen *)movegen;
    struct ttt_node node = {
        .own = board.stones[board.turn],
        .other = board.stones[ttt_other(board.turn)],
        .stones = ttt_count(ttt_occupied(board)),
    };
    struct position_images images;
    find_images(mnk, node.own, node.other, node.stones, &images);
    node.key = key_of(mnk, &images, 0);
    return node;
}

struct ttt_movegen *ttt_mnk_movegen(const struct ttt_game *game, struct error *error)
{
    struct mnk_movegen *mnk = bt_allocate(1, sizeof *mnk, error);
    if (!mnk)
        return NULL;
    bool plain = !game->gravity && !game->misere;
    mnk->movegen = (struct ttt_movegen){
        .expand = bt_cpu_has_avx2() ? expand_avx2 : expand_generic,
        .root = root,
        .cells = game->cells,
        .wide_keys = true,
        .nodes_per_entry = 1,
        .shared_plies = game->gravity ? 12 : 7,
        .shallow_divisor = plain ? 1 : 8,
    };
    mnk->game = *game;
    mnk->line_count = ttt_list_lines(game, mnk->lines);
    mnk->symmetry_count = ttt_list_symmetries(game, mnk->symmetries);
    return &mnk->movegen;
}
