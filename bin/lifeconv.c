/* lifeconv: converts Life patterns between formats, and moves, turns and merges them. */
#include "cli/cli.h"
#include "cli/life_options.h"
#include "life/cells/orientation.h"
#include "life/engine/bounded/border.h"

static struct read_settings reading = {.warn = cli_warn, .rules = &cli_rules};
static struct board_writer writer = {.warn = cli_warn};
static struct cli_pair shift;
static struct rule rule;
static unsigned quarter_turns;
static size_t flip_axis;
static bool rule_given, flip_given, merge;

static const char *axis_name(size_t index)
{
    return (const char *[]){"x", "y", NULL}[index];
}

static bool parse_angle(const struct cli_option *option, const char *text, struct error *error)
{
    const char *at = text;
    int64_t degrees;
    if (!bt_scan_signed(&at, &degrees) || *at || degrees % 90 != 0)
        return FAIL(error, "'%s' is not a multiple of 90", text);
    *(unsigned *)option->value = (unsigned)floor_modulo(degrees / 90, 4);
    return true;
}

static const struct cli_option options[] = {
    OPTION_TO(writer),
    {"crlf", 0, NULL, "end lines with CR and LF", .parse = cli_flag, .value = &writer.crlf},
    {"flip", 0, "AXIS", "first negate this coordinate", .parse = cli_choice, .value = &flip_axis,
     .given = &flip_given, .choice = axis_name},
    {"rotate", 0, "DEG", "then turn clockwise about (0,0), by a multiple of 90",
     .parse = parse_angle, .value = &quarter_turns},
    {"shift", 0, "X,Y", "then move right by X and down by Y", .parse = cli_offset, .value = &shift},
    {"rule", 0, "RULE", "give every board this rule", .parse = option_rule, .value = &rule,
     .given = &rule_given},
    {"merge", 0, NULL, "lay all the boards over each other, as one", .parse = cli_flag,
     .value = &merge},
    OPTIONS_FOR_READING(reading),
    {0},
};

static const struct cli_tool tool = {
    .name = "lifeconv",
    .operands = "[file ...]",
    .summary = "Convert Life patterns between formats. The input's format is told by its content.",
    .options = options,
    .examples = "lifeconv --to rle patterns/gun.lif\n"
                "lifeconv patterns/gun.lif -o gun.mc.gz\n"
                "echo xq4_153 | lifeconv --rotate 90 --shift 20,0\n",
};

static unsigned chosen_orientation(void)
{
    unsigned flip = !flip_given ? 0 : flip_axis == 0 ? ORIENT_NEGATE_X : ORIENT_NEGATE_Y;
    return orientation_turned(flip, quarter_turns);
}

static void warn_once(const char *message)
{
    static const char *last;
    struct error warning;
    error_set(&warning, "%s", message);
    if (message != last)
        cli_warn(&warning);
    last = message;
}

/* A plain grid turns with its cells, and a torus wraps them. Any other change is only pointed out.
 */
static bool follow_with_grid(struct board *board, unsigned orientation, struct error *error)
{
    struct grid *grid = &board->rule.grid;
    bool torus = grid_is_plain_torus(grid);
    if (orientation & ORIENT_SWAP && !rule_given && (torus || grid->kind == GRID_PLANE))
        *grid = (struct grid){.kind = grid->kind, .width = grid->height, .height = grid->width};
    if (torus && !life_cells_replace(&board->cells, life_cells_wrapped(board->cells, grid, error)))
        return false;
    if (!box_encloses(grid_box(grid), cells_bounds(board->cells)))
        warn_once("cells have moved off the grid");
    else if (orientation && !(life_rule_symmetries(&board->rule) >> orientation & 1))
        warn_once("the rule may lack this symmetry, so the turned pattern may run differently");
    else if (life_rule_is_triangular(&board->rule) && (shift.x ^ shift.y) & 1)
        warn_once("the triangles now point the other way, so the pattern will run differently");
    return true;
}

static bool move(struct board *board, struct error *error)
{
    struct cells **cells = &board->cells;
    unsigned orientation = chosen_orientation();
    if (!orientation && !shift.x && !shift.y)
        return true;
    if (orientation && !life_cells_replace(cells, cells_oriented(*cells, orientation, error)))
        return false;
    return life_cells_replace(cells, cells_shifted(*cells, shift.x, shift.y, error)) &&
           follow_with_grid(board, orientation, error);
}

static bool convert(struct board *board, void *context, struct error *error)
{
    (void)context;
    if (!move(board, error) || !cli_write_board(&writer, board, error))
        return false;
    cli_end_record();
    return true;
}

/* A pipe shows each board as soon as a flush after each would, with far fewer writes. */
static bool flush_before_reading(int descriptor, void *context, struct error *error)
{
    (void)descriptor, (void)context, (void)error;
    cli_flush();
    return true;
}

static bool convert_all(struct input *input, void *context, struct error *error)
{
    bt_input_set_waiter(input, (struct input_waiter){.wait = flush_before_reading});
    bool done = boards_each(input, &reading, convert, context, error);
    cli_flush();
    return done;
}

static bool gather(struct board *board, void *merged, struct error *error)
{
    return life_board_merge(merged, board, error);
}

static bool gather_all(struct input *input, void *merged, struct error *error)
{
    return boards_each(input, &reading, gather, merged, error);
}

int main(int argc, char **argv)
{
    char **paths = cli_start(&tool, argc, argv);
    cli_allow_in_place(true);
    writer.path = cli_output_path();
    reading.rule = rule_given ? &rule : NULL;

    struct board merged = {0};
    struct error error;
    cli_each_input(paths, merge ? gather_all : convert_all, &merged);
    if (merged.cells && !convert(&merged, NULL, &error))
        cli_report(&error);
    board_clear(&merged);
    return cli_finish();
}
