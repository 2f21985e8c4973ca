/* Mirek's Cellebration (.mcl), with Golly's #GOLLY line for the rules that MCell cannot spell. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "life/format/fields.h"
#include "life/format/runs.h"
#include "life/rule/family.h"
#include "life/rule/ltl.h"
#include "life/rule/table.h"

struct mcell {
    char rule[LIFE_RULESTRING_LIMIT + 1]; /* the #RULE lines, joined */
    char other_game[48];                  /* one that we lack, or empty */
    unsigned long rule_line, game_line;
    bool golly;
    struct grid grid;
    struct run_reader runs;
};

static bool is_header(const char *text)
{
    return life_starts_with_word(text, "#MCell") || life_starts_with_word(text, "#MCLife");
}

static bool read_header(struct life_parser *parser, struct mcell *mcell, const char *at)
{
    (void)mcell, (void)at;
    parser->stage = AFTER_HEADER;
    return true;
}

/* The spelling of #RULE tells these apart. */
static bool read_game(struct life_parser *parser, struct mcell *mcell, const char *at)
{
    static const char *const games[] = {"Life",          "Generations",    "Larger than Life",
                                        "Weighted Life", "General binary", "Neumann binary"};
    for (size_t i = 0; i < COUNT_OF(games); i++)
        if (life_starts_with_word(at, games[i]))
            return true;
    snprintf(mcell->other_game, sizeof mcell->other_game, "%.*s", (int)MAX(parser->end - at, 0),
             at);
    mcell->game_line = parser->line.number;
    return true;
}

static bool read_rule_part(struct life_parser *parser, struct mcell *mcell, const char *at)
{
    size_t used = strlen(mcell->rule), length = at < parser->end ? (size_t)(parser->end - at) : 0;
    if (used + length >= sizeof mcell->rule)
        return READ_FAIL(parser, at, "the rule is too long");
    memcpy(mcell->rule + used, at, length);
    mcell->rule_line = parser->line.number;
    return true;
}

static bool read_golly_rule(struct life_parser *parser, struct mcell *mcell, const char *at)
{
    bool first = !mcell->golly;
    mcell->golly = true;
    return !first || life_parser_rule(parser, at);
}

static bool scan_side(const char **at, int64_t *side)
{
    *at = bt_text_skip_blanks(*at);
    bool sound = bt_scan_signed(at, side) && *side >= 0 && *side <= GRID_SIDE_LIMIT;
    *at = bt_text_skip_blanks(*at);
    return sound;
}

static bool read_board_size(struct life_parser *parser, struct mcell *mcell, const char *start)
{
    const char *at = start;
    bool sound = scan_side(&at, &mcell->grid.width) && bt_text_starts_with(at++, "x") &&
                 scan_side(&at, &mcell->grid.height) && !*at;
    return sound ||
           READ_FAIL(parser, start, "the board must be WxH, with sides up to %d", GRID_SIDE_LIMIT);
}

static bool read_wrap(struct life_parser *parser, struct mcell *mcell, const char *at)
{
    mcell->grid.kind = *at == '1' ? GRID_TORUS : GRID_PLANE;
    return ((*at == '0' || *at == '1') && at + 1 == parser->end) ||
           READ_FAIL(parser, at, "#WRAP must be 0 or 1");
}

static bool read_diversity(struct life_parser *parser, struct mcell *mcell, const char *at)
{
    (void)mcell;
    if (strstr(at, "act=1") && !bt_text_starts_with(at, "#SYSTEM"))
        life_parser_warn(parser, at, "MCell's disturbances are dropped");
    return true;
}

/* The directives of the heading. One without a reader is only about the display. */
static const struct {
    const char *word;
    bool (*read)(struct life_parser *parser, struct mcell *mcell, const char *at);
} directives[] = {
    {"#MCell", read_header},   {"#MCLife", read_header},    {"#GAME", read_game},
    {"#RULE", read_rule_part}, {"#GOLLY", read_golly_rule}, {"#BOARD", read_board_size},
    {"#WRAP", read_wrap},      {"#DIV", read_diversity},    {"#CCOLORS", NULL},
    {"#COLORING", NULL},       {"#PALETTE", NULL},          {"#SPEED", NULL},
};

static bool find_own_rule(struct life_parser *parser, const struct mcell *mcell)
{
    static const char historical_life[] = /* a "Rules table" that Golly takes for LifeHistory */
        "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2";
    const char *path = input_name(parser->input);
    if (strcmp(mcell->rule, historical_life) == 0)
        return life_parser_find_rule(parser, "LifeHistory");
    if (*mcell->other_game)
        return FAIL_AT(parser->error, path, mcell->game_line, 0,
                       "MCell's game '%s' is not supported", mcell->other_game);
    if (!*mcell->rule || life_parser_find_rule(parser, mcell->rule))
        return true;
    bt_error_locate(parser->error, path, mcell->rule_line, 0);
    return false;
}

/* Under one of MCell's own rules, the states that it lacks are only colours. */
static bool resolve_rule(struct life_parser *parser, struct mcell *mcell)
{
    struct rule *rule = &parser->board->rule;
    if (!mcell->golly) {
        bool known = find_own_rule(parser, mcell);
        if (!known && !parser->settings->rule)
            return false;
        parser->first_colour = known ? life_rule_states(rule) : 0;
    }
    return grid_is_bounded(&rule->grid) || !grid_is_bounded(&mcell->grid) ||
           life_rule_set_grid(rule, mcell->grid, parser->error);
}

static bool read_cells(struct life_parser *parser, struct mcell *mcell)
{
    if (parser->stage != IN_BODY && !resolve_rule(parser, mcell))
        return false;
    parser->stage = IN_BODY;
    const char *stop = life_read_runs(parser, &mcell->runs, parser->text + strlen("#L"));
    return stop && (stop == parser->end || life_parser_stray_text(parser, stop));
}

static bool read_line(struct life_parser *parser, struct mcell *mcell)
{
    const char *text = parser->text;
    if (*text != '#')
        return !*text || life_parser_unexpected(parser, text);
    if (text[1] == 'L' || life_starts_with_word(text, "#l"))
        return read_cells(parser, mcell);
    for (size_t i = 0; i < COUNT_OF(directives); i++)
        if (life_starts_with_word(text, directives[i].word))
            return !directives[i].read ||
                   directives[i].read(parser, mcell,
                                      bt_text_skip_blanks(text + strlen(directives[i].word)));
    return life_parser_hash_line(parser);
}

/* Where a pattern of this length starts: as in MCell on the plane, and as in Golly on a board. */
static int64_t centred(int64_t length, int64_t side)
{
    return side ? (side + 1 - length) / 2 - side / 2 : -(length / 2);
}

static bool centre(struct life_parser *parser)
{
    struct board *board = parser->board;
    struct box bounds = cells_bounds(board->cells);
    int64_t x = centred(bounds.width, board->rule.grid.width);
    int64_t y = centred(bounds.height, board->rule.grid.height);
    return life_cells_replace(
        &board->cells, cells_shifted(board->cells, x - bounds.x, y - bounds.y, parser->error));
}

static bool read_mcell(struct life_parser *parser)
{
    struct mcell mcell = {.runs.dialect = RUNS_MCELL};
    while (life_parser_line(parser))
        if (!read_line(parser, &mcell))
            return false;
    return !parser->failed && life_finish_runs(parser, &mcell.runs) &&
           resolve_rule(parser, &mcell) && life_parser_finish_cells(parser) && centre(parser);
}

/* MCell's name for the family of a rule on the plane, or NULL if MCell cannot spell the rule. Golly
 * needs a board for MCell's Larger than Life. */
static const char *game_of(const struct rule *rule, bool on_board)
{
    struct rule base = life_rule_base(rule);
    unsigned births, survivals;
    if (rule->ltl)
        return on_board && strstr(rule->ltl->rulestring, "..") &&
                       strchr("MN", rule->ltl->neighbourhood)
                   ? "Larger than Life"
                   : NULL;
    if (rule->table)
        return !rule->table->source && text_is_digit(*rule->table->name) ? "Neumann binary" : NULL;
    if (life_rule_has_marks(rule) || !life_rule_to_counts(&base, &births, &survivals))
        return NULL;
    return rule->dying_states ? "Generations" : "Life";
}

static void write_rule(const struct life_printer *printer)
{
    struct rule rule = printer->board->rule;
    struct grid grid = rule.grid;
    bool on_board =
        grid.width && grid.height && (grid.kind == GRID_PLANE || grid_is_plain_torus(&grid));
    if (on_board)
        rule.grid = (struct grid){0};
    const char *game = grid_is_bounded(&rule.grid) ? NULL : game_of(&rule, on_board);
    if (game) {
        rule.shape = RULE_MOORE;
        life_write_labelled(printer, "#GAME ", game);
        life_write_labelled(printer, "#RULE ", life_rule_text_survival_first(&rule).text);
    } else {
        life_write_labelled(printer, "#GOLLY ", rule_text(&rule).text);
    }
    if (life_rule_states(&rule) > 2)
        life_write_labelled(printer, "#CCOLORS ", decimal(life_rule_states(&rule)).text);
    if (on_board) {
        bt_output_printf(printer->output, "#BOARD %" PRId64, grid.width);
        life_write_labelled(printer, "x", decimal((uint64_t)grid.height).text);
        life_write_labelled(printer, "#WRAP ", grid.kind == GRID_TORUS ? "1" : "0");
    }
}

/* Readers centre the cells, which does no harm where all places are alike. */
static bool loses_position(const struct board *board)
{
    const struct grid *grid = &board->rule.grid;
    struct box bounds = cells_bounds(board->cells);
    return bounds.width && !grid_is_plain_torus(grid) &&
           ((grid->width && bounds.x != centred(bounds.width, grid->width)) ||
            (grid->height && bounds.y != centred(bounds.height, grid->height)));
}

static bool write_mcell(struct life_printer *printer)
{
    if (loses_position(printer->board))
        printer->lost = "the pattern's position on its grid";
    life_write_line(printer, "#MCell 4.20");
    life_write_start_mark(printer);
    write_rule(printer);
    life_write_fields_as_comments(printer, "#D");
    return life_write_runs(printer, RUNS_MCELL, cells_bounds(printer->board->cells));
}

const struct format format_mcell = {
    .name = "mcl",
    .extensions = {".mcl"},
    .is_header = is_header,
    .read = read_mcell,
    .write = write_mcell,
    .holds_states = true,
};
