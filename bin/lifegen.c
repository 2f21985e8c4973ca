/* lifegen: random Life boards. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "cli/cli.h"
#include "cli/life_options.h"
#include "life/board_internal.h"
#include "life/cells/hashsoup.h"
#include "life/cells/symmetry.h"
#include "life/rule/isometry.h"
#include "life/soup.h"

enum { ROOT_LIMIT = 100, CELLS_A_FLUSH = 1 << 14 };

/* What a shell takes as it stands. */
static const char shell_word[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+.,:/=@%";

static struct cli_pair size = {16, 16};
static struct soup soup = {.density = 0.5};
static struct life_hashsoup_symmetry hash_symmetry;
static const char *root, *symmetry = "C1";
static uint64_t seed, count = 1, states;
static bool torus, series, seed_given, shape_given;
static struct rule rule;
static struct board_writer writer = {.warn = cli_warn};

/* Ours, and then Catagolue's, whose first is ours too. */
static const char *symmetry_name(size_t index)
{
    size_t own = 0;
    while (life_any_symmetry_name(own))
        own++;
    return index < own ? life_any_symmetry_name(index)
                       : life_hashsoup_symmetry_name(index - own + 1);
}

static const struct cli_option options[] = {
    {"size", 0, "WxH", "cells across and down, or N for a square (default 16)", .parse = cli_size,
     .value = &size, .given = &shape_given, .min = 1, .max = SOUP_SIDE_LIMIT},
    {"seed", 0, "S", "the seed, below 2^32 (default 420), or a hashsoup's number (default 0)",
     .parse = cli_count, .value = &seed, .given = &seed_given},
    {"density", 0, "P", "the chance that a cell is alive (default 0.5)", .parse = cli_real,
     .value = &soup.density, .given = &shape_given, .max = 1},
    {"count", 0, "N", "write a series of N boards, with seeds S, S+1 and so on", .parse = cli_count,
     .value = &count, .given = &series},
    {"states", 0, "N",
     "give live cells the states 1 to N-1 (default: all of a rule table's, else 1)",
     .parse = cli_count, .value = &states, .given = &shape_given, .min = 2, .max = 256},
    {"hashsoup", 0, "ROOT", "write the soup that Catagolue calls ROOT followed by the seed",
     .parse = cli_text, .value = &root},
    {"symmetry", 0, "NAME", "give the board this symmetry", .parse = cli_text, .value = &symmetry,
     .choice = symmetry_name},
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
                "lifegen --count 10000 | lifeinfo --census\n"
                "lifegen --hashsoup k_example --seed 1 --symmetry D8_1 | lifeinfo\n",
};

/* The command that makes one board again, less its seed. */
static char command_start[ROOT_LIMIT + 32], command_end[2 * sizeof(struct rule_text) + 96];

static void compose_command(void)
{
    if (root)
        snprintf(command_start, sizeof command_start, "--hashsoup %s", root);
    else
        snprintf(command_start, sizeof command_start, "--size %" PRId64 "x%" PRId64, size.x,
                 size.y);
    char *end = command_end;
    if (!root)
        end += sprintf(end, " --density %.15g", soup.density);
    if (states)
        end += sprintf(end, " --states %" PRIu64, states);
    if (strcmp(symmetry, "C1") != 0)
        end += sprintf(end, " --symmetry %s", symmetry);
    if (life_rule_is_conway(&rule) && !grid_is_bounded(&rule.grid))
        return;
    struct rule_text spelling = rule_text(&rule);
    end = stpcpy(end, " --rule ");
    for (const char *at = spelling.text; *at; *end++ = *at++)
        if (!strchr(shell_word, *at))
            *end++ = '\\';
}

static struct cells *draw_soup(uint64_t number, struct error *error)
{
    char text[ROOT_LIMIT + 24];
    soup.seed = (uint32_t)number;
    if (!root)
        return soup_cells(&soup, error);
    snprintf(text, sizeof text, "%s%" PRIu64, root, number);
    return life_hashsoup(text, hash_symmetry, error);
}

static bool write_soup(uint64_t number, struct error *error)
{
    struct board board = {.cells = draw_soup(number, error), .rule = rule, .in_series = series};
    bool done = board.cells &&
                board_add_comment(&board, error, "lifegen %s --seed %" PRIu64 "%s", command_start,
                                  number, command_end) &&
                cli_write_board(&writer, &board, error);
    board_clear(&board);
    return done;
}

/* The root goes into a command in each board's comment, so it may not need quoting. */
static void settle_hashsoup(void)
{
    size_t plain = strspn(root, shell_word);
    if (root[plain] || !plain || plain > ROOT_LIMIT)
        cli_usage_error("--hashsoup: a root is from 1 to %d ASCII letters, digits and _-+.,:/=@%%",
                        ROOT_LIMIT);
    if (shape_given)
        cli_usage_error(
            "a hashsoup has its own size, density and states; --symmetry 8x32 or iC1 gives another shape");
    if (!life_hashsoup_symmetry_parse(symmetry, &hash_symmetry))
        cli_usage_error(
            "--symmetry: a hashsoup takes Catagolue's names, such as C2_4, D2_+1 or D8_1, "
            "not '%.40s'",
            symmetry);
    struct box box = life_hashsoup_box(hash_symmetry);
    size = (struct cli_pair){box.width, box.height};
    if (count && count - 1 > UINT64_MAX - seed)
        cli_usage_error("--seed and --count run past the last seed, 2^64 - 1");
}

static void settle_random_soup(void)
{
    struct error error;
    seed = seed_given ? seed : 420;
    if (seed > UINT32_MAX || count > (uint64_t)UINT32_MAX + 1 - seed)
        cli_usage_error("--seed and --count run past the last seed, 2^32 - 1");
    if (life_hashsoup_symmetry_parse(symmetry, &hash_symmetry) && strcmp(symmetry, "C1") != 0)
        cli_usage_error("--symmetry %s is one of Catagolue's, which go with --hashsoup", symmetry);
    if (!cli_choice(&(struct cli_option){.value = &soup.symmetry, .choice = life_any_symmetry_name},
                    symmetry, &error))
        cli_usage_error("--symmetry: %s", error.message);
    if (life_symmetry_orientations(soup.symmetry) & ~life_grid_isometries(&rule))
        cli_usage_error("the grid of %s has no symmetry %s", rule_text(&rule).text, symmetry);
    symmetry = life_any_symmetry_name(soup.symmetry);
    if (states > life_rule_states(&rule))
        cli_usage_error("--states: %.150s has only %u", rule_text(&rule).text,
                        life_rule_states(&rule));
    soup.states = states                      ? (unsigned)states
                  : rule.family == LIFE_TABLE ? life_rule_states(&rule)
                                              : 2;
    soup.width = size.x;
    soup.height = size.y;
}

static void settle_grid(void)
{
    struct grid own = {.kind = GRID_TORUS, .width = size.x, .height = size.y};
    if (torus && grid_is_bounded(&rule.grid) && !life_grid_equal(&rule.grid, &own))
        cli_usage_error("--torus and --rule name different grids");
    struct error error;
    if (torus && !life_rule_set_grid(&rule, own, &error))
        cli_usage_error("--torus: %s", error.message);
    if (!box_encloses(grid_box(&rule.grid), grid_box(&own)))
        cli_usage_error("the soup is larger than the grid of %s", rule_text(&rule).text);
}

int main(int argc, char **argv)
{
    rule = rule_conway();
    cli_start(&tool, argc, argv);
    (root ? settle_hashsoup : settle_random_soup)();
    settle_grid();
    compose_command();
    writer.path = cli_output_path();
    uint64_t boards_a_flush = CELLS_A_FLUSH / (uint64_t)(size.x * size.y) + 1;
    for (uint64_t i = 0; i < count; i++) {
        struct error error;
        if (!write_soup(seed + i, &error))
            cli_fail(&error);
        (i % boards_a_flush ? cli_end_record : cli_flush)();
    }
    return cli_finish();
}
