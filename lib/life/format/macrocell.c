/* Writing macrocell files, and their row in the table of formats. */
#include "life/format/macrocell.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"
#include "life/cells/state_tree.h"
#include "life/format/embedded_rule.h"
#include "life/format/fields.h"

enum { LINE_ROOM = 5 * (NUMBER_ROOM + 1) + LINE_END_ROOM };

/* Equal squares get one number, so the text depends on the cells alone and not on their tree. */
struct numbering {
    const struct life_printer *printer;
    struct map pictures, nodes; /* With states, the first holds the nodes of level 1. */
    uint32_t *by_id;            /* 0 until written */
    uint32_t count;
    bool failed;
};

/* Gives the key's number, and says whether it is new and so needs its line. */
static bool is_new(struct numbering *numbering, struct map *map, struct map_key key,
                   uint32_t *number)
{
    uint64_t known = 0;
    bool found = numbering->failed || !(key.first | key.second) || bt_map_get(map, key, &known);
    *number = found ? (uint32_t)known : ++numbering->count;
    struct error *error = numbering->printer->error;
    if (!found && *number > MACROCELL_NODE_LIMIT)
        numbering->failed =
            !FAIL(error, "the board needs more than %d nodes; use --to rle", MACROCELL_NODE_LIMIT);
    else if (!found)
        numbering->failed = !bt_map_put(map, key, *number, error);
    return !found;
}

static uint32_t write_picture(struct numbering *numbering, uint64_t picture)
{
    uint32_t number;
    if (!is_new(numbering, &numbering->pictures, (struct map_key){picture, 0}, &number))
        return number;
    const struct life_printer *printer = numbering->printer;
    char *start = bt_output_reserve(printer->output, LINE_ROOM), *at = start;
    for (; picture; picture >>= MACROCELL_LEAF_SIZE) {
        uint8_t row = (uint8_t)picture;
        put_eight_cells(at, row);
        at += 31 - __builtin_clz(2u * row + 1);
        *at++ = '$';
    }
    bt_output_advance(printer->output, (size_t)(put_line_end(printer, at) - start));
    return number;
}

static uint32_t write_node(struct numbering *numbering, int level, const uint32_t quarters[4])
{
    uint32_t number;
    struct map *map = level == 1 ? &numbering->pictures : &numbering->nodes;
    if (!is_new(numbering, map, quarters_key(quarters), &number))
        return number;
    const struct life_printer *printer = numbering->printer;
    char *start = bt_output_reserve(printer->output, LINE_ROOM),
         *at = life_put_number(start, level);
    for (int i = NW; i <= SE; i++) {
        *at++ = ' ';
        at = life_put_number(at, quarters[i]);
    }
    bt_output_advance(printer->output, (size_t)(put_line_end(printer, at) - start));
    return number;
}

static uint32_t write_bitmap(struct numbering *numbering, const uint64_t *rows, int x, int level)
{
    if (level == MACROCELL_LEAF_LEVEL) {
        uint64_t picture = 0;
        for (int y = 0; y < MACROCELL_LEAF_SIZE; y++)
            picture |= (rows[y] >> x & UINT8_MAX) << MACROCELL_LEAF_SIZE * y;
        return write_picture(numbering, picture);
    }
    int half = 1 << (level - 1);
    uint32_t quarters[4];
    for (int i = NW; i <= SE; i++)
        quarters[i] =
            write_bitmap(numbering, &rows[i & SW ? half : 0], x + i % 2 * half, level - 1);
    return write_node(numbering, level, quarters);
}

static uint32_t write_tree(struct numbering *numbering, const struct cells *cells, node_id id,
                           int level)
{
    uint32_t *number = &numbering->by_id[id], quarters[4];
    if (!id || *number || numbering->failed)
        return *number;
    if (level == LEAF_LEVEL)
        return *number = write_bitmap(numbering, tree_leaf(cells, id)->rows, 0, level);
    for (int i = NW; i <= SE; i++)
        quarters[i] = write_tree(numbering, cells, cells->nodes[id].quarters[i], level - 1);
    return *number = write_node(numbering, level, quarters);
}

static bool write_cells(struct numbering *numbering, const struct cells *cells)
{
    for (int level = MACROCELL_LEAF_LEVEL + 1; level <= LEAF_LEVEL; level++)
        if (box_encloses(macrocell_root_box(level), cells_bounds(cells))) {
            struct leaf leaf = {{0}};
            cells_to_bitmap(cells, macrocell_root_box(level), leaf.rows, 1);
            write_bitmap(numbering, leaf.rows, 0, level);
            return !numbering->failed;
        }
    struct error *error = numbering->printer->error;
    struct cells *raised = cells_shifted(cells, 0, -MACROCELL_Y_OFFSET, error);
    if (raised && (numbering->by_id = bt_allocate(raised->node_count, sizeof(uint32_t), error)))
        write_tree(numbering, raised, raised->root, raised->level);
    cells_free(raised);
    return numbering->by_id && !numbering->failed;
}

static uint32_t write_bytes(struct numbering *numbering, const struct life_state_leaf *leaf, int x,
                            int y, int level)
{
    int half = 1 << (level - 1);
    uint32_t quarters[4];
    for (int i = NW; i <= SE; i++)
        quarters[i] = level == 1 ? leaf->states[y + i / 2][x + i % 2]
                                 : write_bytes(numbering, leaf, x + i % 2 * half, y + i / 2 * half,
                                               level - 1);
    return write_node(numbering, level, quarters);
}

static bool write_state_leaf(void *context, const struct life_state_leaf *leaf, uint32_t *number,
                             struct error *error)
{
    struct numbering *numbering = context;
    (void)error;
    *number = write_bytes(numbering, leaf, 0, 0, LEAF_LEVEL);
    return !numbering->failed;
}

static bool write_state_node(void *context, int level, const uint32_t quarters[4], uint32_t *number,
                             struct error *error)
{
    struct numbering *numbering = context;
    (void)error;
    *number = write_node(numbering, level, quarters);
    return !numbering->failed;
}

static bool write_states(struct numbering *numbering, const struct cells *cells)
{
    struct error *error = numbering->printer->error;
    struct life_tree_visitor visitor = {write_state_leaf, write_state_node, numbering};
    struct cells *raised = cells_shifted(cells, 0, -MACROCELL_Y_OFFSET, error);
    uint32_t root;
    int level;
    bool done = raised && life_cells_fold(raised, &visitor, &root, &level, error);
    cells_free(raised);
    return done;
}

static bool write_macrocell(struct life_printer *printer)
{
    const struct board *board = printer->board;
    life_write_line(printer, "[M2] (boardtools)");
    life_write_start_mark(printer);
    if (printer->embeds_rule)
        life_write_embedded_rule(printer, "#:");
    life_write_labelled(printer, "#R ", rule_text(&board->rule).text);
    if (board->generation)
        life_write_labelled(printer, "#G ", decimal(board->generation).text);
    life_write_fields_and_comments(printer, "#C");
    struct numbering numbering = {.printer = printer};
    bool pictures = life_rule_states(&board->rule) == 2 && !board->rule.table; /* as Golly needs */
    bool done = (pictures ? write_cells : write_states)(&numbering, board->cells);
    bt_map_clear(&numbering.pictures);
    bt_map_clear(&numbering.nodes);
    free(numbering.by_id);
    return done;
}

static bool is_header(const char *text)
{
    return bt_text_starts_with(text, "[M2]");
}

const struct format format_macrocell = {
    .name = "mc",
    .extensions = {".mc"},
    .is_header = is_header,
    .read = life_macrocell_read,
    .write = write_macrocell,
    .holds_states = true,
    .embeds_rules = true,
    .keeps_sharing = true,
    .has_generation = true,
};
