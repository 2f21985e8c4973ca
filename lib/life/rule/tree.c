/* A .rule file's @TREE: a decision diagram that looks at one cell on each level. */
#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"
#include "life/rule/table.h"

enum { NODE_LIMIT = 100000000 }; /* as in Golly; a file's size is the nearer limit */

struct tree_reader {
    struct life_section *section;
    struct life_table *table;
    unsigned neighbours, declared_nodes;
    uint8_t *levels; /* by node */
    size_t count, level_capacity, node_capacity;
};

static unsigned walk_tree(const struct life_table *table, const uint8_t cells[9])
{
    uint32_t at = table->root;
    for (unsigned i = 0; i < table->input_count; i++)
        at = table->nodes[at + cells[table->order[i]]];
    return at;
}

static bool read_child(struct tree_reader *reader, const char **text, unsigned level,
                       uint32_t *child)
{
    struct life_section *section = reader->section;
    unsigned states = reader->table->states, value;
    const char *start = bt_text_skip_blanks(*text);
    if (!(level == 1 ? life_section_number(section, text, "a state", 0, states - 1, &value)
                     : life_section_number(section, text, "a node", 0, NODE_LIMIT, &value)))
        return false;
    if (level > 1 && (value >= reader->count || reader->levels[value] != level - 1))
        return SECTION_FAIL(section, start, "%u is no earlier node of level %u", value, level - 1);
    *child = level == 1 ? value : value * states;
    return true;
}

static bool read_node(struct tree_reader *reader, const char *text)
{
    struct life_section *section = reader->section;
    struct life_table *table = reader->table;
    unsigned level;
    if (!table->states || !reader->neighbours || !reader->declared_nodes)
        return SECTION_FAIL(section, text,
                            "num_states, num_neighbors and num_nodes must come before the nodes");
    size_t start = reader->count * table->states;
    if (!life_section_number(section, &text, "a level", 1, reader->neighbours + 1, &level) ||
        !RESERVE(reader->levels, reader->level_capacity, reader->count + 1, section->error) ||
        !RESERVE(table->nodes, reader->node_capacity, start + table->states, section->error))
        return false;
    for (unsigned state = 0; state < table->states; state++)
        if (!read_child(reader, &text, level, &table->nodes[start + state]))
            return false;
    reader->levels[reader->count++] = (uint8_t)level;
    table->root = (uint32_t)start;
    return life_section_end_of_line(section, text);
}

static bool read_line(struct tree_reader *reader)
{
    struct life_section *section = reader->section;
    const char *text = section->text;
    bool sound;
    if (reader->count || text_is_digit(*text))
        return read_node(reader, text);
    if (life_section_key(&text, "num_states"))
        sound = life_section_number(section, &text, "num_states", 2, 256, &reader->table->states);
    else if (life_section_key(&text, "num_nodes"))
        sound = life_section_number(section, &text, "num_nodes", 1, NODE_LIMIT,
                                    &reader->declared_nodes);
    else if (life_section_key(&text, "num_neighbors") && (*text == '4' || *text == '8'))
        sound = (reader->neighbours = (unsigned)(*text++ - '0'));
    else
        return SECTION_FAIL(section, text,
                            "expected num_states, num_nodes or num_neighbors=4 or 8");
    return sound && life_section_end_of_line(section, text);
}

static bool finish(const struct tree_reader *reader)
{
    static const uint8_t order[9] = {0, 2, 6, 8, 1, 3, 5, 7, 4}; /* NW NE SW SE N W E S centre */
    struct life_table *table = reader->table;
    if (!reader->count || reader->count != reader->declared_nodes)
        return FAIL(reader->section->error, "the tree has %zu nodes, and num_nodes says %u",
                    reader->count, reader->declared_nodes);
    table->input_count = reader->neighbours + 1;
    if (reader->levels[reader->count - 1] != table->input_count)
        return FAIL(reader->section->error, "the tree's last node must have level %u",
                    table->input_count);
    for (unsigned i = 0; i < table->input_count; i++)
        table->order[i] = order[9 - table->input_count + i];
    table->inputs = reader->neighbours == 4 ? LIFE_VON_NEUMANN_CELLS : LIFE_MOORE_CELLS;
    table->next = walk_tree;
    table->bytes += reader->node_capacity * sizeof *table->nodes;
    return true;
}

bool life_read_tree(struct life_section *section, struct life_table *table)
{
    struct tree_reader reader = {.section = section, .table = table};
    bool sound = true;
    while (sound && life_section_line(section))
        sound = read_line(&reader);
    sound = sound && !section->failed && finish(&reader);
    free(reader.levels);
    return sound;
}
