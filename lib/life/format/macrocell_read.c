#include <inttypes.h>
#include <stdlib.h>

#include "base/memory.h"
#include "life/cells/state_tree.h"
#include "life/format/embedded_rule.h"
#include "life/format/macrocell.h"
#include "life/format/parser.h"

enum { LEVEL_LIMIT = 10000 };

struct file_node {
    union {
        uint64_t picture;
        uint32_t quarters[4]; /* 0 for any that is empty; at level 1, states */
    };
    node_id built;
    int16_t level;
    bool is_picture : 1, alive : 1, used : 1;
};

struct macrocell {
    struct life_parser *parser;
    struct file_node *nodes; /* by number; node 0 is empty */
    size_t count, capacity;
    bool has_timeline, has_states; /* The second: it has nodes of level 1. */
};

static bool read_picture(struct life_parser *parser, struct file_node *node)
{
    int x = 0, y = 0;
    node->level = MACROCELL_LEAF_LEVEL;
    node->is_picture = true;
    for (const char *at = parser->text; at < parser->end; at++) {
        if (*at == '$') {
            x = 0;
            y++;
        } else if (*at != '.' && *at != '*') {
            return life_parser_stray_text(parser, at);
        } else if (x >= MACROCELL_LEAF_SIZE || y >= MACROCELL_LEAF_SIZE) {
            return READ_FAIL(parser, at, "a leaf is larger than 8x8");
        } else {
            node->picture |= (uint64_t)(*at == '*') << (MACROCELL_LEAF_SIZE * y + x++);
        }
        node->alive = node->picture;
    }
    return true;
}

static bool add_quarter(struct macrocell *file, struct file_node *node, int which, const char *at,
                        uint64_t number)
{
    struct life_parser *parser = file->parser;
    if (node->level == 1) {
        bool sound = life_parser_state(parser, at, &number);
        file->has_states = true;
        node->quarters[which] = (uint32_t)number;
        node->alive |= number != 0;
        return sound;
    }
    if (number >= file->count)
        return READ_FAIL(parser, at, "node %" PRIu64 " has not been defined", number);
    struct file_node *quarter = &file->nodes[number];
    if (number && quarter->level != node->level - 1)
        return READ_FAIL(parser, at, "node %" PRIu64 " has level %d, not %d", number,
                         quarter->level, node->level - 1);
    quarter->used = true;
    node->alive |= quarter->alive;
    node->quarters[which] = quarter->alive ? (uint32_t)number : 0;
    return true;
}

static bool read_quarters(struct macrocell *file, struct file_node *node)
{
    struct life_parser *parser = file->parser;
    const char *at = parser->text;
    uint64_t number;
    if (!bt_scan_unsigned(&at, &number) || number < 1 || number > LEVEL_LIMIT)
        return READ_FAIL(parser, parser->text, "a level must be from 1 to %d", LEVEL_LIMIT);
    node->level = (int16_t)number;
    for (int which = NW; which <= SE; which++) {
        const char *start = at = bt_text_skip_blanks(at);
        if (!bt_scan_unsigned(&at, &number))
            return READ_FAIL(parser, at, "a node needs the numbers of its four quarters");
        if (!add_quarter(file, node, which, start, number))
            return false;
    }
    return at == parser->end || life_parser_stray_text(parser, bt_text_skip_blanks(at));
}

static bool add_node(struct macrocell *file, struct file_node node)
{
    if (file->count > MACROCELL_NODE_LIMIT)
        return READ_FAIL(file->parser, file->parser->text, "there are more than %d nodes",
                         MACROCELL_NODE_LIMIT);
    if (!RESERVE(file->nodes, file->capacity, file->count + 1, file->parser->error))
        return false;
    file->nodes[file->count++] = node;
    return true;
}

static bool read_directive(struct macrocell *file)
{
    struct life_parser *parser = file->parser;
    const char *text = parser->text;
    if (bt_text_starts_with(text, "#:@RULE "))
        return life_read_prefixed_rule(parser, "#:");
    if (life_starts_with_word(text, "#R"))
        return life_parser_rule(parser, text + 2);
    if (life_starts_with_word(text, "#G")) {
        text += 2;
        return life_parser_generation(parser, &text) &&
               (text == parser->end || life_parser_stray_text(parser, text));
    }
    if (life_starts_with_word(text, "#FRAMES")) {
        life_parser_warn(parser, text, "the timeline is dropped: the last node is the board");
        file->has_timeline = true;
        return true;
    }
    return life_starts_with_word(text, "#FRAME") || life_parser_hash_line(parser);
}

static bool read_line(struct macrocell *file)
{
    struct life_parser *parser = file->parser;
    struct file_node node = {0};
    if (*parser->text == '#')
        return read_directive(file);
    if (format_macrocell.is_header(parser->text)) {
        parser->stage = AFTER_HEADER;
        return true;
    }
    parser->stage = IN_BODY;
    return (text_is_digit(*parser->text) ? read_quarters(file, &node)
                                         : read_picture(parser, &node)) &&
           add_node(file, node);
}

static void draw(const struct macrocell *file, const struct file_node *node, int x, int y,
                 struct leaf *leaf)
{
    if (node->is_picture || !node->alive) {
        for (uint64_t rest = node->picture; rest; rest >>= MACROCELL_LEAF_SIZE)
            leaf->rows[y++] |= (rest & UINT8_MAX) << x;
        return;
    }
    int half = 1 << (node->level - 1);
    for (int i = NW; i <= SE; i++)
        draw(file, &file->nodes[node->quarters[i]], x + i % 2 * half, y + i / 2 * half, leaf);
}

static node_id build(struct macrocell *file, struct file_node *node, struct cells *cells)
{
    if (node->built || !node->alive || cells->fault)
        return node->built;
    if (node->level == LEAF_LEVEL) {
        struct leaf leaf = {{0}};
        draw(file, node, 0, 0, &leaf);
        return node->built = life_tree_add_leaf(cells, &leaf);
    }
    node_id quarters[4];
    for (int i = NW; i <= SE; i++)
        quarters[i] = build(file, &file->nodes[node->quarters[i]], cells);
    return node->built = life_tree_add_node(cells, node->level, quarters);
}

static void draw_states(const struct macrocell *file, const struct file_node *node, int x, int y,
                        struct life_state_leaf *leaf)
{
    if (node->is_picture || !node->alive) {
        for (uint64_t rest = node->picture; rest; rest &= rest - 1) {
            int bit = __builtin_ctzll(rest);
            leaf->states[y + bit / MACROCELL_LEAF_SIZE][x + bit % MACROCELL_LEAF_SIZE] = 1;
        }
        return;
    }
    int half = 1 << (node->level - 1);
    for (int i = NW; i <= SE; i++)
        if (node->level == 1)
            leaf->states[y + i / 2][x + i % 2] = (uint8_t)node->quarters[i];
        else
            draw_states(file, &file->nodes[node->quarters[i]], x + i % 2 * half, y + i / 2 * half,
                        leaf);
}

static NEVER_INLINE uint32_t build_state_leaf(const struct macrocell *file,
                                              const struct file_node *node,
                                              struct life_tree_builder *builder)
{
    struct life_state_leaf leaf = {{{0}}};
    draw_states(file, node, 0, 0, &leaf);
    return life_tree_builder_leaf(builder, &leaf);
}

/* A node that failed has no number, but is not tried again. */
static uint32_t build_states(struct macrocell *file, struct file_node *node,
                             struct life_tree_builder *builder)
{
    if (node->built || !node->alive)
        return node->built;
    if (node->level == LEAF_LEVEL) {
        node->built = build_state_leaf(file, node, builder);
    } else {
        uint32_t quarters[4];
        for (int i = NW; i <= SE; i++)
            quarters[i] = build_states(file, &file->nodes[node->quarters[i]], builder);
        node->built = life_tree_builder_node(builder, node->level, quarters);
    }
    node->alive = node->built;
    return node->built;
}

/* Centred as the file has it. NULL on failure. */
static struct cells *build_root(struct macrocell *file, struct file_node *root, struct error *error)
{
    if (file->has_states) {
        struct life_tree_builder *builder = life_tree_builder_new(error);
        return builder ? life_tree_builder_finish(builder, build_states(file, root, builder),
                                                  root->level, error)
                       : NULL;
    }
    struct cells *cells = cells_new(error);
    if (cells && life_tree_set_root(cells, build(file, root, cells), root->level, error))
        return cells;
    cells_free(cells);
    return NULL;
}

/* Cuts the root down to TOP_LEVEL. False if that would lose cells. */
static bool trim_root(const struct macrocell *file, struct file_node *root)
{
    for (; root->level > TOP_LEVEL; root->level--)
        for (int i = NW; i <= SE; i++) {
            const uint32_t *inner = file->nodes[root->quarters[i]].quarters;
            for (int j = NW; j <= SE; j++)
                if (j != SE - i && inner[j])
                    return false;
            root->quarters[i] = inner[SE - i];
        }
    return true;
}

static bool make_cells(struct macrocell *file)
{
    struct life_parser *parser = file->parser;
    struct file_node root = file->nodes[file->count - 1];
    if (!root.alive)
        return true;
    if (root.level <= LEAF_LEVEL) {
        struct life_state_leaf leaf = {{{0}}};
        draw_states(file, &root, 0, 0, &leaf);
        life_canvas_set_bytes(parser->canvas, macrocell_root_box(root.level),
                              (const uint8_t *)leaf.states, LEAF_SIZE);
        return true;
    }
    if (!trim_root(file, &root)) {
        life_error_set_out_of_range(parser->error);
        return false;
    }
    struct cells *cells = build_root(file, &root, parser->error);
    if (cells)
        parser->board->cells = cells_shifted(cells, 0, MACROCELL_Y_OFFSET, parser->error);
    cells_free(cells);
    return parser->board->cells;
}

/* The format has no end mark, but a file that lost its end has nodes that belong to no other. */
static bool check_unreferenced_nodes(const struct macrocell *file)
{
    for (size_t number = 1; number + 1 < file->count && !file->has_timeline; number++)
        if (!file->nodes[number].used)
            return FAIL(file->parser->error,
                        "the file is cut short: node %zu is no part of the last one", number);
    return true;
}

bool life_macrocell_read(struct life_parser *parser)
{
    struct macrocell file = {.parser = parser};
    bool sound = add_node(&file, (struct file_node){0});
    while (sound && life_parser_line(parser))
        sound = !*parser->text || read_line(&file);
    sound = sound && !parser->failed && check_unreferenced_nodes(&file) && make_cells(&file);
    free(file.nodes);
    return sound;
}
