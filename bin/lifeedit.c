/* lifeedit: cuts, combines and takes apart Life boards. */
#include <stdlib.h>

#include "base/memory.h"
#include "cli/cli.h"
#include "cli/life_options.h"
#include "life/analysis/split.h"
#include "life/cells/edit.h"

static struct read_settings reading = {.warn = cli_warn, .rules = &cli_rules};
static struct board_writer writer = {.warn = cli_warn};
static struct rule rule;
static size_t combination;
static struct box kept, *erased;
static const char **codes;
static size_t erased_count, erased_capacity, code_count, code_capacity;
static bool rule_given, combine, crop, split;
static struct life_workspace work;

/* Keeps the part of a span where cells can be. */
static void clamp(int64_t start, uint64_t length, int64_t *first, int64_t *count)
{
    int128 end = MIN((int128)start + length, COORDINATE_LIMIT + 1);
    *first = MIN(MAX(start, -COORDINATE_LIMIT), COORDINATE_LIMIT);
    *count = (int64_t)MAX(end - MAX(start, -COORDINATE_LIMIT), 0);
}

static bool read_box(const char *text, struct box *box, struct error *error)
{
    const char *at = text;
    int64_t x, y;
    uint64_t width, height;
    if (!bt_scan_signed_count(&at, &x) || *at++ != ',' || !bt_scan_signed_count(&at, &y) ||
        *at++ != ',' || !bt_scan_count(&at, &width) || *at++ != 'x' ||
        !bt_scan_count(&at, &height) || *at)
        return FAIL(error, "'%.80s' is no rectangle: write X,Y,WxH, as in -5,0,20x10", text);
    if (!width || !height)
        return FAIL(error, "a rectangle is at least 1x1");
    clamp(x, width, &box->x, &box->width);
    clamp(y, height, &box->y, &box->height);
    box->width *= box->height > 0;
    return true;
}

static bool add_crop(const struct cli_option *option, const char *text, struct error *error)
{
    (void)option;
    struct box box;
    if (!read_box(text, &box, error))
        return false;
    kept = crop ? box_intersection(kept, box) : box;
    return crop = true;
}

static bool add_erasure(const struct cli_option *option, const char *text, struct error *error)
{
    (void)option;
    return RESERVE(erased, erased_capacity, erased_count + 1, error) &&
           read_box(text, &erased[erased_count++], error);
}

static bool add_code(const struct cli_option *option, const char *text, struct error *error)
{
    (void)option;
    if (!life_check_apgcode(text, error) || !RESERVE(codes, code_capacity, code_count + 1, error))
        return false;
    codes[code_count++] = text;
    return true;
}

static const struct cli_option options[] = {
    {"combine", 0, "HOW", "first fold all the boards into one, in order", .parse = cli_choice,
     .value = &combination, .given = &combine, .choice = life_combination_name},
    {"crop", 0, "X,Y,WxH", "then keep only this rectangle", .parse = add_crop},
    {"erase", 0, "X,Y,WxH", "then clear this rectangle; may be repeated", .parse = add_erasure},
    {"drop", 0, "APGCODE", "then remove every such object; may be repeated", .parse = add_code},
    {"split", 0, NULL, "then write each object as a board, in its place", .parse = cli_flag,
     .value = &split},
    OPTION_TO(writer),
    {"rule", 0, "RULE", "give every board this rule", .parse = option_rule, .value = &rule,
     .given = &rule_given},
    OPTIONS_FOR_READING(reading),
    {0},
};

static const struct cli_tool tool = {
    .name = "lifeedit",
    .operands = "[file ...]",
    .summary = "Cut, combine and take apart Life boards, keeping their places, rules and states.",
    .options = options,
    .examples = "lifestep -n 1200 patterns/r-pentomino.lif | lifeedit --drop xq4_153 | boardshow\n"
                "lifeedit --combine xor before.lif after.lif | boardshow\n"
                "lifeedit --split ash.rle | lifeconv -t apg | sort | uniq -c\n",
};

static bool write_board(void *context, const struct board *board, struct error *error)
{
    (void)context;
    if (!cli_write_board(&writer, board, error))
        return false;
    cli_end_record();
    return true;
}

static bool edit(struct board *board, void *context, struct error *error)
{
    if (crop && !life_cells_replace(&board->cells, cells_clipped(board->cells, kept, error)))
        return false;
    for (size_t i = 0; i < erased_count; i++)
        if (!life_cells_erase(&board->cells, erased[i], error))
            return false;
    if ((code_count && !life_board_drop(&work, board, codes, code_count, error)) ||
        !(split ? life_board_split(&work, board, write_board, context, error)
                : write_board(context, board, error)))
        return false;
    cli_flush();
    return true;
}

static bool fold(struct board *board, void *context, struct error *error)
{
    struct board *sum = context;
    if (!sum->cells)
        return life_board_merge(sum, board, error);
    if (!life_rule_equal(&sum->rule, &board->rule))
        return FAIL(
            error,
            "cannot combine a board of %.150s with one of %.150s; --rule gives them one rule",
            rule_text(&board->rule).text, rule_text(&sum->rule).text);
    return life_cells_combine(&sum->cells, (enum life_combination)combination, board->cells, error);
}

static bool read_boards(struct input *input, void *sum, struct error *error)
{
    return boards_each(input, &reading, combine ? fold : edit, sum, error);
}

int main(int argc, char **argv)
{
    char **paths = cli_start(&tool, argc, argv);
    cli_allow_in_place(true);
    writer.path = cli_output_path();
    reading.rule = rule_given ? &rule : NULL;

    struct board sum = {0};
    struct error error;
    if (!life_workspace_init(&work, NULL, &error))
        cli_fail(&error);
    cli_each_input(paths, read_boards, &sum);
    /* Without one of its boards, a combination would be a wrong answer. */
    if (sum.cells && cli_status() != CLI_TROUBLE && !edit(&sum, NULL, &error))
        cli_report(&error);
    board_clear(&sum);
    life_workspace_clear(&work);
    free(erased);
    free(codes);
    return cli_finish();
}
