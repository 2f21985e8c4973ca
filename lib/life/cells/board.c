#include "life/board_internal.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "life/cells/states.h"
#include "life/rule/family.h"

bool board_add_comment(struct board *board, struct error *error, const char *format, ...)
{
    if (!RESERVE(board->comments, board->comment_capacity, board->comment_count + 1, error))
        return false;
    va_list values;
    va_start(values, format);
    int length = vasprintf(&board->comments[board->comment_count], format, values);
    va_end(values);
    board->comment_count += length >= 0;
    return length >= 0 || FAIL_MEMORY(error);
}

static bool take_remarks(struct board *board, const struct board *more, struct error *error)
{
    if (more->name && !board_add_comment(board, error, "%s", more->name))
        return false;
    if (more->author && !board_add_comment(board, error, "%s", more->author))
        return false;
    for (size_t i = 0; i < more->comment_count; i++)
        if (!board_add_comment(board, error, "%s", more->comments[i]))
            return false;
    return true;
}

bool life_board_merge(struct board *board, struct board *more, struct error *error)
{
    if (!board->cells) {
        *board = *more;
        *more = (struct board){0};
        board->in_series = false;
        return true;
    }
    if (!life_rule_equal(&board->rule, &more->rule))
        return FAIL(error, "cannot merge a board of %s into one of %s; --rule gives them one rule",
                    rule_text(&more->rule).text, rule_text(&board->rule).text);
    return life_cells_add(board->cells, more->cells, error) && take_remarks(board, more, error);
}

static bool translate_marks(struct board *board, const struct rule *rule, struct error *error)
{
    uint8_t map[LIFE_STATE_LIMIT];
    return life_cells_plane_count(board->cells) == 1 ||
           !life_mark_translation(board->rule.family, rule->family, map) ||
           life_cells_replace(&board->cells, life_cells_mapped(board->cells, map, error));
}

bool life_board_set_rule(struct board *board, const struct rule *rule, struct error *error)
{
    unsigned highest = 0, states = life_rule_states(rule);
    if (!translate_marks(board, rule, error) ||
        (1u << life_cells_plane_count(board->cells) > states &&
         !life_cells_highest_state(board->cells, &highest, error)))
        return false;
    if (highest >= states)
        return FAIL(error, "a cell has state %u, which the rule does not have", highest);
    board->rule = *rule;
    return true;
}

bool life_board_drop_marks(struct board *board, struct error *error)
{
    struct rule base = life_rule_base(&board->rule);
    return !life_rule_has_marks(&board->rule) || life_board_set_rule(board, &base, error);
}

bool life_board_has_walls(const struct board *board)
{
    if (!life_rule_has_marks(&board->rule) || life_cells_plane_count(board->cells) == 1)
        return false;
    if (board->rule.family == LIFE_INVESTIGATOR)
        return true;
    struct error ignored;
    static const uint8_t only_walls[LIFE_STATE_LIMIT] = {[LIFE_BOUNDARY_STATE] = 1};
    struct cells *walls = life_cells_mapped(board->cells, only_walls, &ignored);
    bool found = !walls || cells_population(walls);
    cells_free(walls);
    return found;
}

void board_clear(struct board *board)
{
    cells_free(board->cells);
    free(board->name);
    free(board->author);
    for (size_t i = 0; i < board->comment_count; i++)
        free(board->comments[i]);
    free(board->comments);
    *board = (struct board){0};
}
