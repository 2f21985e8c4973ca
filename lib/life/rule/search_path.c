/* Looking for NAME.rule in the folders of a rule store. */
#include <dirent.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "life/rule/store_internal.h"

struct search {
    struct life_rule_store *store;
    char file[LIFE_RULE_NAME_LIMIT + sizeof ".rule"];
    char pattern_folder[PATH_MAX];
    struct rule *rule;
    struct error *error;
    bool any_case;
};

bool life_is_rule_name(const char *name)
{
    size_t length = strlen(name);
    for (const char *at = name; *at; at++)
        if ((unsigned char)*at <= ' ' || strchr("/\\:,\x7F", *at))
            return false;
    return length > 0 && length <= LIFE_RULE_NAME_LIMIT;
}

bool life_is_regular_file(const char *path)
{
    struct stat file;
    return stat(path, &file) == 0 && S_ISREG(file.st_mode);
}

/* The pattern's folder counts as the first that was given. */
static const char *folder_at(const struct search *search, enum life_folder_kind kind, size_t index)
{
    if (kind == LIFE_FOLDERS_GIVEN && index-- == 0)
        return search->pattern_folder;
    return search->store->folder ? search->store->folder(kind, index) : NULL;
}

/* Patterns made on Windows and macOS often spell a file's name in another case. Of several such
 * files, none is taken. */
static bool match_case(const char *folder, char *file)
{
    DIR *listing = opendir(folder);
    int matches = 0;
    for (struct dirent *entry; listing && (entry = readdir(listing));)
        if (strcasecmp(entry->d_name, file) == 0 && matches++ == 0)
            memcpy(file, entry->d_name, strlen(file) - strlen(".rule"));
    if (listing)
        closedir(listing);
    return matches == 1;
}

static enum read_result search_kind(const struct search *search, enum life_folder_kind kind)
{
    enum read_result result = READ_END;
    const char *folder;
    for (size_t i = 0; result == READ_END && (folder = folder_at(search, kind, i)); i++) {
        char path[PATH_MAX], file[sizeof search->file];
        memcpy(file, search->file, sizeof file);
        if ((!search->any_case || match_case(folder, file)) &&
            snprintf(path, sizeof path, "%s/%s", folder, file) < (int)sizeof path &&
            life_is_regular_file(path))
            result = life_store_file(search->store, path, kind == LIFE_FOLDERS_GIVEN, search->rule,
                                     search->error);
    }
    return result;
}

static enum read_result search_kinds(const struct search *search, enum life_folder_kind first,
                                     enum life_folder_kind last)
{
    enum read_result result = READ_END;
    for (enum life_folder_kind kind = first; result == READ_END && kind <= last; kind++)
        result = search_kind(search, kind);
    return result;
}

static void list_folders(const struct search *search)
{
    const char *separator = " ", *folder;
    error_set(search->error, "no rule has this name, and no such .rule file with a table is in");
    for (enum life_folder_kind kind = LIFE_FOLDERS_GIVEN; kind <= LIFE_FOLDERS_INSTALLED; kind++)
        for (size_t i = 0; (folder = folder_at(search, kind, i)); i++, separator = ", ")
            error_set(search->error, "%s%s%s", search->error->message, separator,
                      strcmp(folder, ".") == 0 ? "the current folder" : folder);
}

enum read_result life_find_rule_file(struct life_rule_store *store, const char *name,
                                     const char *pattern_path, bool installed, struct rule *rule,
                                     struct error *error)
{
    struct search search = {.store = store, .rule = rule, .error = error};
    const char *slash = pattern_path ? strrchr(pattern_path, '/') : NULL;
    snprintf(search.file, sizeof search.file, "%s.rule", name);
    snprintf(search.pattern_folder, sizeof search.pattern_folder, "%.*s",
             slash && slash > pattern_path ? (int)(slash - pattern_path) : 1,
             slash ? pattern_path : ".");
    if (!installed)
        return search_kinds(&search, LIFE_FOLDERS_GIVEN, LIFE_FOLDERS_USUAL);
    enum read_result result = search_kind(&search, LIFE_FOLDERS_INSTALLED);
    search.any_case = true;
    if (result == READ_END)
        result = search_kinds(&search, LIFE_FOLDERS_GIVEN, LIFE_FOLDERS_INSTALLED);
    if (result == READ_END)
        list_folders(&search);
    return result;
}
