/* lifegen: random Life boards. */
#include <inttypes.h>

#include "cli/cli.h"
#include "cli/life_options.h"
#include "life/analysis/isometry.h"
#include "life/board_internal.h"
#include "life/soup.h"

static struct cli_pair size = {16, 16};
static struct soup soup = {.density = 0.5};
static uint64_t seed = 420, count = 1;
static bool torus, series;
static struct rule rule;
static struct board_writer writer = {.warn = cli_warn};

static const struct cli_option options[] = {
    {"size", 0, "WxH", "cells across and down, or N for a square (default 16)", .parse = cli_size,
     .value = &size, .min = 1, .max = SOUP_SIDE_LIMIT},
    {"seed", 0, "S", "the seed, below 2^32 (default 420)", .parse = cli_count, .value = &seed,
     .max = UINT32_MAX},
    {"density", 0, "P", "the chance that a cell is alive (default 0.5)", .parse = cli_real,
     .value = &soup.density, .max = 1},
    {"count", 0, "N", "write a series of N boards, with seeds S, S+1 and so on", .parse = cli_count,
     .value = &count, .given = &series},
    {"symmetry", 0, "NAME", "give the board this symmetry", .parse = cli_choice,
     .value = &soup.symmetry, .choice = life_any_symmetry_name},
    {"rule", 0, "RULE", "the board's rule (default B3/S23)", .parse = option_rule, .value = &rule},
    {"torus", 0, NULL, "put the board on a torus of its own size", .parse = cli_flag,
     .value = &torus},
    OPTION_RULE_FOLDER,
    OPTION_TO(writer),
    {0},
};

static const struct cli_tool tool = {
    .name = "lifegen",
    .summary = "Write random Life boards, the same for a seed on every machine.",
    .options = options,
    .examples = "lifegen --size 50 --seed 18 | boardshow\n"
                "lifegen --size 1024 --torus | lifestep -n 1000 -p\n"
                "lifegen --count 10000 | lifeinfo --census\n",
};

/* The comment is the command that makes this one board again. */
static bool describe(struct board *board, struct error *error)
{
    bool hexagonal = life_symmetry_orientations(soup.symmetry) & ~LIFE_SQUARE_ISOMETRIES;
    return board_add_comment(
        board, error,
        "lifegen --size %" PRId64 "x%" PRId64 " --seed %" PRIu32 " --density %.15g%s%s%s%s",
        soup.width, soup.height, soup.seed, soup.density, soup.symmetry ? " --symmetry " : "",
        soup.symmetry ? life_any_symmetry_name(soup.symmetry) : "", hexagonal ? " --rule " : "",
        hexagonal ? rule_text(&rule).text : "");
}

static bool write_soup(struct error *error)
{
    struct board board = {.cells = soup_cells(&soup, error), .rule = rule, .in_series = series};
    bool done = board.cells && describe(&board, error) && cli_write_board(&writer, &board, error);
    board_clear(&board);
    return done;
}

static void settle_grid(void)
{
    struct grid own = {.kind = GRID_TORUS, .width = size.x, .height = size.y};
    if (torus && grid_is_bounded(&rule.grid) && !life_grid_equal(&rule.grid, &own))
        cli_usage_error("--torus and --rule name different grids");
    if (torus)
        rule.grid = own;
    if (!box_encloses(grid_box(&rule.grid), grid_box(&own)))
        cli_usage_error("--size is larger than the grid of %s", rule_text(&rule).text);
}

int main(int argc, char **argv)
{
    rule = rule_conway();
    cli_start(&tool, argc, argv);
    if (count > (uint64_t)UINT32_MAX + 1 - seed)
        cli_usage_error("--seed and --count run past the last seed, 2^32 - 1");
    if (life_symmetry_orientations(soup.symmetry) & ~life_grid_isometries(&rule))
        cli_usage_error("the grid of %s has no symmetry %s", rule_text(&rule).text,
                        life_any_symmetry_name(soup.symmetry));
    settle_grid();
    soup.width = size.x;
    soup.height = size.y;
    writer.path = cli_output_path();
    for (uint64_t i = 0; i < count; i++) {
        struct error error;
        soup.seed = (uint32_t)(seed + i);
        if (!write_soup(&error))
            cli_fail(&error);
        cli_flush();
    }
    return cli_finish();
}
