/* Rules with up to 256 states on the 3x3 neighbourhood, given as a whole: by a .rule file's list of
 * transitions or decision tree, or by a function of ours. A rule store owns them. */
#ifndef BOARDTOOLS_LIFE_RULE_TABLE_H
#define BOARDTOOLS_LIFE_RULE_TABLE_H

#include "base/input_internal.h"
#include "life/rule/rule_internal.h"

enum { LIFE_VON_NEUMANN_CELLS = 0272, LIFE_MOORE_CELLS = 0777 };

/* The cells are in reading order, so the centre is the fifth. */
typedef unsigned life_table_function(const struct life_table *table, const uint8_t cells[9]);

struct life_table {
    char *name;
    char *source;  /* the text of its .rule file, or NULL */
    bool is_local; /* Another program would not find that file, so RLE carries it along. */
    bool has_file; /* It was not only given within a pattern. */
    bool has_colours;
    unsigned states;
    unsigned inputs;     /* the cells that matter, as the bits of a neighbourhood */
    unsigned symmetries; /* as the file declares them, or 0 */
    uint32_t colours[256];
    life_table_function *next; /* NULL if the file has only colours or icons */
    size_t bytes;

    unsigned input_count;
    uint8_t order[9]; /* of the cells, in a transition or on the way down the tree */
    /* Transitions come in groups of 64. Each group has a word for each input and state, whose bits
     * say which transitions allow it. */
    uint64_t *matches;
    uint8_t *outputs;
    size_t groups;
    /* A node of the tree is a word for each state: a child's offset, or at the bottom a result. */
    uint32_t *nodes;
    uint32_t root;
};

static inline unsigned life_table_next(const struct life_table *table, const uint8_t cells[9])
{
    return table->next(table, cells);
}

static inline unsigned life_table_inputs(const struct life_table *table)
{
    return table->inputs;
}

/* Each takes `name` or `source`, also on failure, when it returns NULL. The source starts with its
 * @RULE line, and errors name it `path`. */
struct life_table *life_table_new(char *name, struct error *error);
struct life_table *life_table_parse(char *source, const char *path, struct error *error);
void life_table_free(struct life_table *table); /* Accepts NULL. */

void life_table_set_default_colours(struct life_table *table);
/* Takes any @COLORS section of a .rule file. */
bool life_table_read_colours(struct life_table *table, struct input *input, struct error *error);

/* For the readers of sections. Moves to the next line that is more than a comment, and gives its
 * text without the indent. False at the section's end, or after a failure, which sets `failed`. */
struct life_section {
    struct input *input;
    struct bt_line line;
    const char *text;
    struct error *error;
    bool failed;
};
bool life_section_line(struct life_section *section);
#define SECTION_FAIL(section, at, ...) \
    FAIL_IN((section)->error, (section)->input, &(section)->line, at, __VA_ARGS__)
/* Whether the text starts with this whole word, in any letter case. */
bool life_is_section_head(const char *text, const char *name);
/* Moves past `key`, and a ':' or '=', if they are there. */
bool life_section_key(const char **text, const char *key);
bool life_section_number(struct life_section *section, const char **text, const char *what,
                         unsigned least, unsigned most, unsigned *value);
/* Fails if more than a comment follows. */
bool life_section_end_of_line(struct life_section *section, const char *text);

bool life_read_transitions(struct life_section *section, struct life_table *table); /* @TABLE */
bool life_read_tree(struct life_section *section, struct life_table *table);        /* @TREE */

#endif
