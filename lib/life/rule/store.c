#include <limits.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "life/rule/ltl.h"
#include "life/rule/store_internal.h"

enum { STORE_BYTE_LIMIT = 1 << 30 };

struct store_entry {
    enum entry_kind { BY_RULESTRING, BY_SOURCE, BY_PATH } kind; /* One by path owns no table. */
    const char *key;
    struct life_table *table;
    struct life_ltl *ltl;
    char own_key[];
};

static int compare_entries(const void *first, const void *second)
{
    const struct store_entry *a = first, *b = second;
    return a->kind != b->kind ? (int)a->kind - (int)b->kind : strcmp(a->key, b->key);
}

static struct store_entry *find_entry(struct life_rule_store *store, enum entry_kind kind,
                                      const char *key)
{
    struct store_entry wanted = {.kind = kind, .key = key};
    struct store_entry *const *found = tfind(&wanted, &store->entries, compare_entries);
    return found ? *found : NULL;
}

static void release(const struct store_entry *entry)
{
    if (entry->kind != BY_PATH)
        life_table_free(entry->table);
    life_ltl_free(entry->ltl);
}

static void free_entry(void *entry)
{
    release(entry);
    free(entry);
}

void life_rule_store_clear(struct life_rule_store *store)
{
    tdestroy(store->entries, free_entry);
    store->entries = NULL;
    store->bytes = 0;
}

/* Takes what the entry owns, also on failure, when it returns NULL. */
static struct store_entry *add_entry(struct life_rule_store *store, const struct store_entry *fresh,
                                     size_t bytes, struct error *error)
{
    size_t key_size = fresh->kind == BY_SOURCE ? 0 : strlen(fresh->key) + 1;
    struct store_entry *entry = NULL;
    if ((store->bytes += bytes + sizeof *entry + key_size) > STORE_BYTE_LIMIT)
        error_set(error, "the rules of one run need over %d MiB", STORE_BYTE_LIMIT >> 20);
    else if ((entry = bt_allocate(1, sizeof *entry + key_size, error))) {
        *entry = *fresh;
        if (key_size)
            entry->key = memcpy(entry->own_key, fresh->key, key_size);
        if (tsearch(entry, &store->entries, compare_entries))
            return entry;
        bt_error_set_memory(error);
    }
    release(fresh);
    free(entry);
    return NULL;
}

static bool check_store(const struct life_rule_store *store, struct error *error)
{
    return store || FAIL(error, "Larger than Life and rule tables need a rule store");
}

static bool give_rule(const struct store_entry *entry, struct rule *rule)
{
    if (!entry)
        return false;
    *rule = (struct rule){.family = LIFE_TABLE, .table = entry->table, .ltl = entry->ltl};
    if (entry->ltl) {
        rule->family = LIFE_LARGER_THAN_LIFE;
        rule->dying_states = entry->ltl->states - 2;
    } else if (!(entry->table->inputs & ~LIFE_VON_NEUMANN_CELLS)) {
        rule->shape = RULE_VON_NEUMANN;
    } else if (entry->table->inputs != LIFE_MOORE_CELLS) {
        rule->shape = RULE_HEXAGONAL;
    }
    return true;
}

bool life_store_ltl(const char *text, struct life_rule_store *store, struct rule *rule,
                    struct error *error)
{
    if (!check_store(store, error))
        return false;
    if (give_rule(find_entry(store, BY_RULESTRING, text), rule))
        return true;
    struct store_entry entry = {BY_RULESTRING, text, NULL, life_ltl_parse(text, error)};
    return entry.ltl && give_rule(add_entry(store, &entry, entry.ltl->bytes, error), rule);
}

bool life_store_built_in(struct life_rule_store *store, const char *name, unsigned states,
                         life_table_function *next, const uint32_t *colours, struct rule *rule,
                         struct error *error)
{
    if (!check_store(store, error))
        return false;
    if (give_rule(find_entry(store, BY_RULESTRING, name), rule))
        return true;
    struct life_table *table = life_table_new(strdup(name), error);
    if (!table)
        return false;
    table->states = states;
    table->inputs = LIFE_VON_NEUMANN_CELLS;
    table->next = next;
    life_table_set_default_colours(table);
    if (colours)
        memcpy(table->colours, colours, states * sizeof *colours);
    struct store_entry entry = {BY_RULESTRING, name, table, NULL};
    return give_rule(add_entry(store, &entry, table->bytes, error), rule);
}

static bool append(struct life_rule_source *source, const char *text, size_t length,
                   struct error *error)
{
    if (source->length + length > LIFE_RULE_FILE_LIMIT)
        return FAIL(error, "a rule's text is longer than %d MiB", LIFE_RULE_FILE_LIMIT >> 20);
    if (!RESERVE(source->text, source->capacity, source->length + length + 1, error))
        return false;
    memcpy(source->text + source->length, text, length);
    source->text[source->length += length] = '\0';
    return true;
}

static bool begin_source(struct life_rule_source *source, const char *name, const char *line,
                         struct error *error)
{
    char own[LIFE_RULE_NAME_LIMIT + 2] = "";
    if (!name && life_is_section_head(line, "@RULE")) {
        line = bt_text_skip_blanks(line + strlen("@RULE"));
        strncat(own, line, MIN(bt_text_word_length(line), sizeof own - 1));
    }
    name = name ? name : own;
    if (!life_is_rule_name(name))
        return FAIL(error, "expected @RULE and a name that a file could have");
    return append(source, "@RULE ", strlen("@RULE "), error) &&
           append(source, name, strlen(name), error) && append(source, "\n", 1, error);
}

/* Our own @RULE line takes the place of the file's, so that it has the name that finds it. */
bool life_rule_source_add(struct life_rule_source *source, const char *name,
                          const struct bt_line *line, struct error *error)
{
    const char *text = bt_text_skip_blanks(line->text);
    if (!source->text) {
        source->line_shift = (long)line->number - 2;
        if (!begin_source(source, name, text, error))
            return false;
    }
    if ((long)line->number - source->line_shift > LIFE_RULE_LINE_LIMIT)
        return FAIL(error, "a rule's text has more than %d lines", LIFE_RULE_LINE_LIMIT);
    if (source->seen_head || !life_is_section_head(text, "@RULE"))
        return append(source, line->text, line->length, error) && append(source, "\n", 1, error);
    source->seen_head = true;
    source->line_shift++;
    return true;
}

static struct store_entry *source_entry(struct life_rule_store *store,
                                        struct life_rule_source *source, const char *path,
                                        struct error *error)
{
    char *text = source->text;
    source->text = NULL;
    struct store_entry *known = find_entry(store, BY_SOURCE, text);
    if (known) {
        free(text);
        return known;
    }
    struct store_entry entry = {BY_SOURCE, text, life_table_parse(text, path, error), NULL};
    if (!entry.table && error->line)
        error->line += (unsigned long)source->line_shift;
    return entry.table ? add_entry(store, &entry, entry.table->bytes, error) : NULL;
}

enum read_result life_store_source(struct life_rule_store *store, struct life_rule_source *source,
                                   const char *path, struct rule *rule, struct error *error)
{
    struct store_entry *entry =
        check_store(store, error) ? source_entry(store, source, path, error) : NULL;
    if (!entry)
        return READ_ERROR;
    entry->table->is_local = true;
    return entry->table->next && give_rule(entry, rule) ? READ_OK : READ_END;
}

static bool gather(struct input *input, const char *name, struct life_rule_source *source,
                   struct error *error)
{
    struct bt_line line = {0};
    enum read_result result;
    while ((result = input_line(input, &line, error)) == READ_OK)
        if (!life_rule_source_add(source, name, &line, error))
            break;
    if (result == READ_END && source->text)
        return true;
    if (result == READ_END)
        error_set(error, "the rule's file is empty");
    bt_error_locate(error, input_name(input), line.number, 0);
    return false;
}

bool life_rule_read(struct life_rule_store *store, struct input *input, struct rule *rule,
                    struct error *error)
{
    struct life_rule_source source = {0};
    enum read_result result = READ_ERROR;
    if (gather(input, NULL, &source, error))
        result = life_store_source(store, &source, input_name(input), rule, error);
    free(source.text);
    if (result == READ_END)
        bt_error_set_at(error, input_name(input), 0, 0, "the rule has no @TABLE or @TREE");
    return result == READ_OK;
}

static struct input *open_file(const struct life_rule_store *store, const char *path,
                               struct error *error)
{
    if (store->will_read)
        store->will_read(path);
    return input_open(path, error);
}

/* As in Golly, Worm-1.rule may take its colours from Worm-shared.rule. */
static bool share_colours(const struct life_rule_store *store, struct life_table *table,
                          const char *path, struct error *error)
{
    char shared[PATH_MAX];
    if (table->has_colours || !strchr(table->name, '-'))
        return true;
    snprintf(shared, sizeof shared, "%.*s-shared.rule", (int)(strrchr(path, '-') - path), path);
    if (!life_is_regular_file(shared))
        return true;
    struct input *input = open_file(store, shared, error);
    bool done = input && life_table_read_colours(table, input, error);
    input_close(input);
    return done;
}

static struct store_entry *load_file(struct life_rule_store *store, const char *path,
                                     struct error *error)
{
    char name[LIFE_RULE_NAME_LIMIT + 1];
    const char *slash = strrchr(path, '/'), *base = slash ? slash + 1 : path;
    snprintf(name, sizeof name, "%.*s", (int)(strlen(base) - strlen(".rule")), base);
    struct life_rule_source source = {0};
    struct input *input = open_file(store, path, error);
    struct store_entry *entry = input && gather(input, name, &source, error)
                                    ? source_entry(store, &source, path, error)
                                    : NULL;
    input_close(input);
    free(source.text);
    if (!entry || !share_colours(store, entry->table, path, error))
        return NULL;
    return add_entry(store, &(struct store_entry){BY_PATH, path, entry->table, NULL}, 0, error);
}

enum read_result life_store_file(struct life_rule_store *store, const char *path, bool is_local,
                                 struct rule *rule, struct error *error)
{
    struct store_entry *entry = find_entry(store, BY_PATH, path);
    if (!entry && !(entry = load_file(store, path, error)))
        return READ_ERROR;
    entry->table->has_file = true;
    entry->table->is_local |= is_local;
    return entry->table->next && give_rule(entry, rule) ? READ_OK : READ_END;
}
