/* Numbers and games as bytes, in the files of tables and books. Numbers are little-endian. */
#ifndef BOARDTOOLS_TTT_TABLE_BYTES_H
#define BOARDTOOLS_TTT_TABLE_BYTES_H

#include <stdint.h>
#include <string.h>

#include "base/bytes.h"
#include "ttt/game/rules.h"

enum { TTT_MISERE_FLAG = 1, TTT_GRAVITY_FLAG = 2 };

static inline void ttt_put_64(unsigned char *bytes, uint64_t value)
{
    value = little_endian(value);
    memcpy(bytes, &value, 8);
}

static inline void ttt_put_32(unsigned char *bytes, uint32_t value)
{
    uint64_t wide = little_endian(value);
    memcpy(bytes, &wide, 4);
}

static inline uint64_t ttt_get_64(const unsigned char *bytes)
{
    uint64_t value;
    memcpy(&value, bytes, 8);
    return little_endian(value);
}

static inline uint32_t ttt_get_32(const unsigned char *bytes)
{
    uint64_t wide = 0;
    memcpy(&wide, bytes, 4);
    return (uint32_t)little_endian(wide);
}

static inline void ttt_put_game(unsigned char bytes[4], const struct ttt_game *game)
{
    bytes[0] = (unsigned char)game->width;
    bytes[1] = (unsigned char)game->height;
    bytes[2] = (unsigned char)game->k;
    bytes[3] = (game->misere ? TTT_MISERE_FLAG : 0) | (game->gravity ? TTT_GRAVITY_FLAG : 0);
}

static inline bool ttt_get_game(const unsigned char bytes[4], struct ttt_game *game,
                                struct error *error)
{
    if (bytes[3] & ~(TTT_MISERE_FLAG | TTT_GRAVITY_FLAG))
        return FAIL(error, "the file is for rules that this release does not know");
    return ttt_game_make(game, bytes[0], bytes[1], bytes[2], bytes[3] & TTT_MISERE_FLAG,
                         bytes[3] & TTT_GRAVITY_FLAG, error);
}

#endif
