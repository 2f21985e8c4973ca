/* From a rule's text to the rule. The text is a rulestring, a common name or the name of a .rule
 * file, with perhaps a suffix for marks, and then a grid. */
#include <strings.h>

#include "base/text.h"
#include "life/rule/family.h"
#include "life/rule/notation.h"
#include "life/rule/two_state.h"

enum { TEXT_LIMIT = LIFE_RULESTRING_LIMIT };

/* The first that sniffs a text reads it, so the loosest is last. */
static const struct life_notation *const notations[] = {
    &life_map_notation,           &life_wolfram_notation,        &life_von_neumann_notation,
    &life_weighted_life_notation, &life_general_binary_notation, &life_neumann_binary_notation,
    &life_ltl_notation,           &life_conditions_notation,
};

struct rule_name {
    char spaced[TEXT_LIMIT + 1]; /* with each stretch of blanks as one space */
    char packed[TEXT_LIMIT + 1]; /* with none */
};

bool life_fail_unexpected(const char *at, struct error *error)
{
    return FAIL(error, "unexpected %s", *at ? bt_character_name(*at).text : "end");
}

static void cut_name(struct rule_name *name, size_t length)
{
    while (length && name->spaced[length - 1] == ' ')
        length--;
    name->spaced[length] = '\0';
    char *to = name->packed;
    for (size_t i = 0; i <= length; i++)
        if (name->spaced[i] != ' ')
            *to++ = name->spaced[i];
}

/* Takes the grid off, and a comma at the end, as Golly does. One name has a colon before a digit.
 */
static bool split(const char *text, struct rule_name *name, struct grid *grid, struct error *error)
{
    size_t length = 0;
    for (text = bt_text_skip_blanks(text); *text && length < TEXT_LIMIT; length++) {
        const char *next = bt_text_skip_blanks(text);
        name->spaced[length] = (char)(next > text ? ' ' : *text);
        text = next > text ? next : text + 1;
    }
    if (*text)
        return FAIL(error, "it is longer than %d characters", TEXT_LIMIT);
    cut_name(name, length);
    if (bt_text_ends_with(name->spaced, ","))
        cut_name(name, strlen(name->spaced) - 1);
    const char *colon = strrchr(name->packed, ':');
    *grid = (struct grid){0};
    if (!colon || text_is_digit(colon[1]))
        return true;
    if (colon[1] && !life_grid_parse(colon + 1, grid, error))
        return false;
    cut_name(name, (size_t)(strrchr(name->spaced, ':') - name->spaced));
    return true;
}

/* LifeViewer's families that we lack. */
static const char *unsupported_family(const char *text)
{
    if (strchr(text, '|'))
        return "alternating";
    if (is_one_of(*text, "m") && strchr(text, ','))
        return "Margolus";
    return bt_text_starts_with(text, "2PCA4,") ? "partitioned" : NULL;
}

/* Here and below, READ_END says that the text is not of this kind, and leaves the error alone. */
static enum read_result parse_rulestring(const char *text, struct life_rule_store *store,
                                         struct rule *rule, struct error *error)
{
    if (strcasecmp(text, "Life") == 0) {
        *rule = rule_conway();
        return READ_OK;
    }
    if (unsupported_family(text)) {
        error_set(error, "%s rules are not supported", unsupported_family(text));
        return READ_ERROR;
    }
    for (size_t i = 0; i < COUNT_OF(notations); i++)
        if (notations[i]->sniff(text))
            return notations[i]->parse(text, store, rule, error) ? READ_OK : READ_ERROR;
    return READ_END;
}

struct lookup {
    struct life_rule_store *store;
    const char *pattern_path;
    bool by_alias;
    struct rule *rule;
    struct error *error;
};

static enum read_result parse_plain(const struct lookup *lookup, const struct rule_name *name)
{
    char rulestring[LIFE_ALIAS_ROOM];
    if (!lookup->by_alias)
        return parse_rulestring(name->packed, lookup->store, lookup->rule, lookup->error);
    enum life_alias_result alias = life_rule_alias(name->spaced, rulestring, lookup->error);
    if (alias != LIFE_ALIAS_FOUND)
        return alias == LIFE_NO_ALIAS ? READ_END : READ_ERROR;
    if (parse_rulestring(rulestring, lookup->store, lookup->rule, lookup->error) == READ_OK)
        return READ_OK;
    error_set(lookup->error, "it stands for %.100s, and %s", rulestring, lookup->error->message);
    return READ_ERROR;
}

static bool add_marks(struct rule *rule, enum life_family family, struct error *error)
{
    const char *suffix = life_families[family]->name;
    if (rule->family != LIFE_TWO_STATE)
        return FAIL(error, "%s goes only with a two-state rule on the 3x3 neighbourhood", suffix);
    rule->family = family;
    return !life_rule_alternates(rule) ||
           FAIL(error, "%s does not go with a B0 rule whose background flashes", suffix);
}

static enum read_result parse_with_suffix(const struct lookup *lookup, const struct rule_name *name)
{
    enum read_result whole = parse_plain(lookup, name);
    for (enum life_family family = 0; whole != READ_OK && family <= LIFE_TABLE; family++) {
        const char *suffix = life_families[family]->name;
        if (!life_families[family]->has_marks || !bt_text_ends_with(name->spaced, suffix))
            continue;
        struct rule_name base = *name;
        cut_name(&base, strlen(base.spaced) - strlen(suffix));
        enum read_result result = parse_plain(lookup, &base);
        if (result != READ_END)
            return result == READ_OK && add_marks(lookup->rule, family, lookup->error) ? READ_OK
                                                                                       : READ_ERROR;
    }
    return whole;
}

static enum read_result find_file(const struct lookup *lookup, const char *name, bool installed,
                                  struct error *error)
{
    if (!lookup->store || !life_is_rule_name(name))
        return READ_END;
    return life_find_rule_file(lookup->store, name, lookup->pattern_path, installed, lookup->rule,
                               error);
}

/* A rulestring comes first, then the user's files, then the common names, then installed files.
 * What is wrong with a rulestring or a name is told only if nothing later fits. */
static bool resolve(struct lookup *lookup, const struct rule_name *name)
{
    enum read_result parsed = parse_with_suffix(lookup, name), file;
    if (parsed == READ_OK)
        return true;
    if ((file = find_file(lookup, name->packed, false, lookup->error)) != READ_END)
        return file == READ_OK;
    lookup->by_alias = true;
    enum read_result named = parse_with_suffix(lookup, name);
    if (named == READ_OK)
        return true;
    struct error missing;
    error_set(&missing, "no rule has this name");
    file = find_file(lookup, name->packed, true, &missing);
    if (file == READ_ERROR || (parsed == READ_END && named == READ_END))
        *lookup->error = missing;
    return file == READ_OK;
}

bool life_rule_set_grid(struct rule *rule, struct grid grid, struct error *error)
{
    int range = life_rule_range(rule);
    rule->grid = grid;
    return ((!grid.width || grid.width >= range) && (!grid.height || grid.height >= range)) ||
           FAIL(error, "a side of its grid is shorter than its range, %d", range);
}

bool life_rule_find(struct life_rule_store *store, const char *text, const char *pattern_path,
                    struct rule *rule, struct error *error)
{
    struct rule_name name;
    struct rule found;
    struct grid grid;
    struct lookup lookup = {store, pattern_path, .rule = &found, .error = error};
    if (split(text, &name, &grid, error) && resolve(&lookup, &name) &&
        life_rule_set_grid(&found, grid, error)) {
        *rule = found;
        return true;
    }
    return !*error->file &&
           FAIL(error, "rule '%.100s': %s", bt_text_skip_blanks(text), error->message);
}

bool rule_parse(const char *text, struct rule *rule, struct error *error)
{
    return life_rule_find(NULL, text, NULL, rule, error);
}

bool life_rule_names_table(const char *text, const struct rule *table_rule, struct rule *rule)
{
    struct rule_name name;
    struct grid grid;
    struct error ignored;
    if (!table_rule->table || !split(text, &name, &grid, &ignored) ||
        strcasecmp(name.packed, table_rule->table->name) != 0)
        return false;
    *rule = *table_rule;
    rule->grid = grid;
    return true;
}
