/* The ways to reach each position, up to symmetry, are passed on a ply at a time. */
#include "ttt/table/generator/games.h"

#include <stdlib.h>

#include "base/map.h"
#include "base/memory.h"

struct ply {
    struct ply_position {
        ttt_pattern position;
        uint128 ways;
    } * visits;
    size_t count, capacity;
    struct map places;
};

static bool add_ways(struct ply *ply, ttt_pattern position, uint128 ways, struct error *error)
{
    struct map_key key = {position, 0};
    uint64_t place;
    if (ply->count && bt_map_get(&ply->places, key, &place)) {
        ply->visits[place].ways += ways;
        return true;
    }
    if (!RESERVE(ply->visits, ply->capacity, ply->count + 1, error))
        return false;
    ply->visits[ply->count] = (struct ply_position){position, ways};
    return bt_map_put(&ply->places, key, ply->count++, error);
}

static bool play_on(const struct ttt_game *game, const struct ttt_symmetries *symmetries,
                    const struct ply *ply, struct ply *next, uint128 games[3], struct error *error)
{
    for (size_t i = 0; i < ply->count; i++) {
        struct ttt_board board = ttt_pattern_board(ply->visits[i].position);
        uint32_t moves = ttt_moves(game, board);
        if (!moves)
            games[ttt_result(game, board)] += ply->visits[i].ways;
        for (; moves; moves &= moves - 1) {
            ttt_pattern child = ttt_pattern_of(ttt_play(board, ttt_first(moves)));
            if (!add_ways(next, ttt_least_image(symmetries, child, NULL), ply->visits[i].ways,
                          error))
                return false;
        }
    }
    return true;
}

bool ttt_count_games(const struct ttt_game *game, const struct ttt_symmetries *symmetries,
                     uint128 games[3], struct error *error)
{
    struct ply ply = {0};
    games[TTT_X_WON] = games[TTT_O_WON] = games[TTT_DRAWN] = 0;
    bool ok = add_ways(&ply, 0, 1, error);
    while (ok && ply.count) {
        struct ply next = {0};
        bt_map_clear(&ply.places);
        ok = play_on(game, symmetries, &ply, &next, games, error);
        free(ply.visits);
        ply = next;
    }
    bt_map_clear(&ply.places);
    free(ply.visits);
    return ok;
}
