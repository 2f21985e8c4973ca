/* The rules that people call by name. The list is compiled in, so it needs no data folder. */
#include <stdio.h>

#include "life/rule/notation.h"

static const unsigned char list[] = {
#include "aliases.tsv.inc"
    '\0'};

/* How nearly two names agree. Punctuation always counts: Conway-- is not Conway. */
enum likeness { UNLIKE, BUT_FOR_CASE_AND_BLANKS, BUT_FOR_BLANKS, BUT_FOR_CASE, SAME };

static enum likeness compare_names(const char *name, const char *row)
{
    bool same_blanks = true, same_case = true;
    for (;; name++, row++) {
        size_t blanks = strspn(name, " "), row_blanks = strspn(row, " ");
        same_blanks &= blanks == row_blanks;
        name += blanks;
        row += row_blanks;
        if (!*name && *row == '\t')
            return (enum likeness)(BUT_FOR_CASE_AND_BLANKS + same_case + 2 * same_blanks);
        if (!*name || tolower((unsigned char)*name) != tolower((unsigned char)*row))
            return UNLIKE;
        same_case &= *name == *row;
    }
}

static int field_length(const char *field)
{
    return (int)strcspn(field, "\t\n");
}

static const char *rulestring_of(const char *row)
{
    return row + field_length(row) + 1;
}

enum life_alias_result life_rule_alias(const char *name, char rulestring[LIFE_ALIAS_ROOM],
                                       struct error *error)
{
    enum likeness best = UNLIKE;
    const char *found = NULL, *rival = NULL;
    for (const char *row = (const char *)list; *row; row = strchr(row, '\n') + 1) {
        enum likeness likeness = *row == '#' ? UNLIKE : compare_names(name, row);
        if (likeness > best) {
            best = likeness;
            found = rulestring_of(row);
            rival = NULL;
        } else if (found && likeness == best &&
                   strncmp(found, rulestring_of(row), (size_t)field_length(found) + 1) != 0) {
            rival = rulestring_of(row);
        }
    }
    if (rival) {
        error_set(error, "the name is used for both %.*s and %.*s; give the rule itself",
                  field_length(found), found, field_length(rival), rival);
        return LIFE_ALIAS_AMBIGUOUS;
    }
    if (found)
        snprintf(rulestring, LIFE_ALIAS_ROOM, "%.*s", field_length(found), found);
    return found ? LIFE_ALIAS_FOUND : LIFE_NO_ALIAS;
}
