/* How rules get into a store. Each function gives a rule on the plane, takes it from the store if
 * it is there already, and fails if the store is NULL. */
#ifndef BOARDTOOLS_LIFE_RULE_STORE_INTERNAL_H
#define BOARDTOOLS_LIFE_RULE_STORE_INTERNAL_H

#include "life/rule/store.h"
#include "life/rule/table.h"

enum {
    LIFE_RULE_FILE_LIMIT = 64 << 20,
    LIFE_RULE_LINE_LIMIT = 1 << 23,
    LIFE_RULE_NAME_LIMIT = 250
};

bool life_store_ltl(const char *text, struct life_rule_store *store, struct rule *rule,
                    struct error *error);
/* For the von Neumann neighbourhood. With NULL it has the default colours. */
bool life_store_built_in(struct life_rule_store *store, const char *name, unsigned states,
                         life_table_function *next, const uint32_t *colours, struct rule *rule,
                         struct error *error);
/* READ_END if the file has no table or tree. The path ends in ".rule". */
enum read_result life_store_file(struct life_rule_store *store, const char *path, bool is_local,
                                 struct rule *rule, struct error *error);

/* The text of a .rule file, gathered line by line. It starts zeroed. */
struct life_rule_source {
    char *text;
    size_t length, capacity;
    long line_shift; /* from a line's number here to that in its file */
    bool seen_head;
};
/* The name is that of the first line, which is a @RULE line, unless `name` is not NULL. */
bool life_rule_source_add(struct life_rule_source *source, const char *name,
                          const struct bt_line *line, struct error *error);
/* Takes the text, unless the store is NULL. READ_END if it has no table or tree. Errors name
 * `path`. */
enum read_result life_store_source(struct life_rule_store *store, struct life_rule_source *source,
                                   const char *path, struct rule *rule, struct error *error);

/* Whether it could be the name of a .rule file in a folder, and survives being written as a rule.
 */
bool life_is_rule_name(const char *name);
bool life_is_regular_file(const char *path);
/* Searches the pattern's folder and the user's, or else the installed ones. READ_END if there is no
 * such rule; after the installed ones, the error then lists every folder. */
enum read_result life_find_rule_file(struct life_rule_store *store, const char *name,
                                     const char *pattern_path, bool installed, struct rule *rule,
                                     struct error *error);

/* If `text` is the name of `table_rule`, with any grid, makes `*rule` that rule on that grid. */
bool life_rule_names_table(const char *text, const struct rule *table_rule, struct rule *rule);

#endif
