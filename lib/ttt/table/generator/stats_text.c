/* The counts of a game, as text for people and as JSON. */
#include <inttypes.h>

#include "ttt/table/generator/generator.h"

enum { ROW_COUNT = 8, PLY_COLUMNS = 5 }; /* The table of plies has the first rows as its columns. */

struct rows {
    struct ttt_tally of[ROW_COUNT];
};

static const char *const row_names[ROW_COUNT] = {
    "positions", "wins", "draws", "losses", "finished", "x_won", "o_won", "drawn",
};

static struct rows rows_of(const struct ttt_counts *counts)
{
    const struct ttt_tally *values = counts->values, *results = counts->results;
    return (struct rows){{counts->positions, values[TTT_WIN], values[TTT_DRAW], values[TTT_LOSS],
                          counts->finished, results[TTT_X_WON], results[TTT_O_WON],
                          results[TTT_DRAWN]}};
}

static const char *result_name(unsigned result)
{
    return row_names[PLY_COLUMNS + result];
}

static uint128 all_games(const struct ttt_stats *stats)
{
    return stats->games[TTT_X_WON] + stats->games[TTT_O_WON] + stats->games[TTT_DRAWN];
}

static void write_plies(const struct ttt_stats *stats, int width, struct output *output)
{
    bt_output_printf(output, "\nply%*s%*s", width, row_names[0], width, "distinct");
    for (unsigned i = 1; i < PLY_COLUMNS; i++)
        bt_output_printf(output, "%*s", width, row_names[i]);
    for (unsigned ply = 0; ply <= stats->game.cells; ply++) {
        struct rows rows = rows_of(&stats->plies[ply]);
        bt_output_printf(output, "\n%-3u%*" PRIu64 "%*" PRIu64, ply, width, rows.of[0].all, width,
                         rows.of[0].distinct);
        for (unsigned i = 1; i < PLY_COLUMNS; i++)
            bt_output_printf(output, "%*" PRIu64, width, rows.of[i].all);
    }
    bt_output_char(output, '\n');
}

void ttt_stats_write(const struct ttt_stats *stats, struct output *output)
{
    int width = 10;
    for (uint64_t rest = stats->total.positions.all / 1000000000; rest; rest /= 10)
        width++;
    bt_output_printf(output, "%-12s%s\n%-12s%s\n", "game", ttt_game_name(&stats->game).text,
                     "value", ttt_value_name(stats->value));
    if (stats->games_counted) {
        bt_output_printf(output, "%-12s%s\n", "games", decimal(all_games(stats)).text);
        for (unsigned i = 0; i < COUNT_OF(stats->games); i++)
            bt_output_printf(output, "games_%-6s%s\n", result_name(i),
                             decimal(stats->games[i]).text);
    }
    bt_output_printf(output, "\n%*s%*s\n", 10 + width, "all", width, "distinct");
    struct rows rows = rows_of(&stats->total);
    for (unsigned i = 0; i < ROW_COUNT; i++)
        bt_output_printf(output, "%-10s%*" PRIu64 "%*" PRIu64 "\n", row_names[i], width,
                         rows.of[i].all, width, rows.of[i].distinct);
    write_plies(stats, width, output);
}

static void write_census_json(const struct ttt_counts *counts, struct output *output)
{
    struct rows rows = rows_of(counts);
    for (unsigned i = 0; i < ROW_COUNT; i++)
        bt_output_printf(output, "\"%s\":%" PRIu64 ",", row_names[i], rows.of[i].all);
    output_text(output, "\"distinct\":");
    for (unsigned i = 0; i < ROW_COUNT; i++)
        bt_output_printf(output, "%c\"%s\":%" PRIu64, i ? ',' : '{', row_names[i],
                         rows.of[i].distinct);
    bt_output_char(output, '}');
}

void ttt_stats_write_json(const struct ttt_stats *stats, struct output *output)
{
    bt_output_printf(output, "{\"game\":\"%s\",\"value\":\"%s\",", ttt_game_name(&stats->game).text,
                     ttt_value_name(stats->value));
    if (stats->games_counted) {
        bt_output_printf(output, "\"games\":%s,", decimal(all_games(stats)).text);
        for (unsigned i = 0; i < COUNT_OF(stats->games); i++)
            bt_output_printf(output, "\"games_%s\":%s,", result_name(i),
                             decimal(stats->games[i]).text);
    }
    write_census_json(&stats->total, output);
    output_text(output, ",\"plies\":[");
    for (unsigned ply = 0; ply <= stats->game.cells; ply++) {
        output_text(output, ply ? ",{" : "{");
        write_census_json(&stats->plies[ply], output);
        bt_output_char(output, '}');
    }
    output_text(output, "]}\n");
}
