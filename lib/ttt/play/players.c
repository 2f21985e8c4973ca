#include "ttt/play/players.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

static void close_player(struct ttt_open_player *open)
{
    ttt_player_free(open->player);
    open->player = NULL;
    ttt_book_clear(&open->book);
}

static bool plays(const struct ttt_open_player *open, const struct ttt_game *game)
{
    return open->player && ttt_game_equal(ttt_player_game(open->player), game);
}

static bool open_table(const struct ttt_players *players, struct ttt_open_player *open,
                       const char *path, struct error *error)
{
    struct ttt_table *table = ttt_table_open(path, NULL, error);
    open->player = table ? ttt_player_new(table, &players->settings, error) : NULL;
    return open->player;
}

static bool open_book(const struct ttt_players *players, struct ttt_open_player *open,
                      const char *path, struct error *error)
{
    struct ttt_search_settings search = players->search;
    search.book = &open->book;
    if (ttt_book_read(&open->book, path, NULL, error))
        open->player = ttt_searching_player(&open->book.game, &players->settings, &search, error);
    return open->player;
}

bool ttt_players_use_table(struct ttt_players *players, const char *path, struct error *error)
{
    return open_table(players, &players->named, path, error);
}

bool ttt_players_use_book(struct ttt_players *players, const char *path, struct error *error)
{
    return open_book(players, &players->named, path, error);
}

/* A file that is there but cannot be read counts as found, so that it gives an error. */
static bool find_file(const struct ttt_players *players, const struct ttt_game *game,
                      const char *ending, char path[PATH_MAX])
{
    snprintf(path, PATH_MAX, "%s%s.%s", players->folder, ttt_game_name(game).text, ending);
    return access(path, F_OK) == 0 || errno != ENOENT;
}

static bool open_recent(struct ttt_players *players, const struct ttt_game *game,
                        struct error *error)
{
    struct ttt_open_player *open = &players->recent;
    char path[PATH_MAX];
    bool has_table = find_file(players, game, "ttt", path);
    if (!has_table && (players->no_book || !find_file(players, game, "book", path))) {
        open->player = ttt_searching_player(game, &players->settings, &players->search, error);
        return open->player;
    }
    return (has_table ? open_table : open_book)(players, open, path, error) &&
           (plays(open, game) ||
            FAIL_AT(error, path, 0, 0, "the %s is for %s, not %s", has_table ? "table" : "book",
                    ttt_game_name(ttt_player_game(open->player)).text, ttt_game_name(game).text));
}

struct ttt_player *ttt_players_find(struct ttt_players *players, const struct ttt_game *game,
                                    struct error *error)
{
    if (plays(&players->named, game))
        return players->named.player;
    if (!plays(&players->recent, game)) {
        close_player(&players->recent);
        if (!open_recent(players, game, error))
            close_player(&players->recent);
    }
    return players->recent.player;
}

void ttt_players_clear(struct ttt_players *players)
{
    close_player(&players->named);
    close_player(&players->recent);
}
