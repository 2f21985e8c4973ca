/* A rule store finds .rule files, and owns the tables and large neighbourhoods that rules borrow.
 * It must outlive those rules. One thread at a time may use it; any may use its rules. */
#ifndef BOARDTOOLS_LIFE_RULE_STORE_H
#define BOARDTOOLS_LIFE_RULE_STORE_H

#include "base/input.h"
#include "life/rule/rule.h"

/* Folders are searched in this order, after the pattern's own. The common names of rules rank just
 * before the installed ones. */
enum life_folder_kind {
    LIFE_FOLDERS_GIVEN, /* for this run alone, so RLE carries their rules along */
    LIFE_FOLDERS_USUAL,
    LIFE_FOLDERS_INSTALLED,
};

struct life_rule_store { /* Starts zeroed, but for the two functions, which may be NULL too. */
    /* NULL past the last of a kind. */
    const char *(*folder)(enum life_folder_kind kind, size_t index);
    void (*will_read)(const char *path); /* is told of each file before it is opened */
    void *entries;
    size_t bytes;
};

/* As rule_parse, but for every family. `pattern_path` is the file that names the rule; with NULL,
 * the current folder takes the place of that file's. An error has a place only within a .rule file.
 */
bool life_rule_find(struct life_rule_store *store, const char *text, const char *pattern_path,
                    struct rule *rule, struct error *error);
/* Reads a .rule file, which must name itself. */
bool life_rule_read(struct life_rule_store *store, struct input *input, struct rule *rule,
                    struct error *error);
void life_rule_store_clear(struct life_rule_store *store);

#endif
