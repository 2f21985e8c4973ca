#include "cli/life_io.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/atomic_file.h"
#include "base/text.h"
#include "cli/cli.h"
#include "life/rule/store_internal.h"

static const char *given_folders[INCLUDE_FOLDER_LIMIT + 1];

bool cli_add_rule_folder(const char *folder, struct error *error)
{
    for (size_t i = 0; i < INCLUDE_FOLDER_LIMIT; i++)
        if (!given_folders[i]) {
            given_folders[i] = folder;
            return true;
        }
    return FAIL(error, "there is room for only %d folders", INCLUDE_FOLDER_LIMIT);
}

/* Valid until the next call. */
static const char *folder_in_list(const char *list, size_t index)
{
    static char folder[PATH_MAX];
    for (; list && *(list += strspn(list, ":")); list += strcspn(list, ":"))
        if (index-- == 0) {
            snprintf(folder, sizeof folder, "%.*s", (int)strcspn(list, ":"), list);
            return folder;
        }
    return NULL;
}

static const char *rule_folder(enum life_folder_kind kind, size_t index)
{
    static char *own;
    if (kind == LIFE_FOLDERS_GIVEN)
        return given_folders[index];
    if (kind == LIFE_FOLDERS_USUAL)
        return folder_in_list(getenv("BOARDTOOLS_RULES"), index);
    if (index > 0)
        return folder_in_list("/usr/local/share/golly/Rules:/usr/share/golly/Rules", index - 1);
    return own ? own : (own = cli_data_path("rules"));
}

struct life_rule_store cli_rules = {.folder = rule_folder, .will_read = cli_protect};

bool cli_find_rule(const char *text, struct rule *rule, struct error *error)
{
    if (!bt_text_ends_with(text, ".rule"))
        return life_rule_find(&cli_rules, text, NULL, rule, error);
    enum read_result result = life_store_file(&cli_rules, text, true, rule, error);
    return result == READ_OK ||
           (result == READ_END && FAIL_AT(error, text, 0, 0, "the rule has no @TABLE or @TREE"));
}

bool cli_write_board(struct board_writer *writer, const struct board *board, struct error *error)
{
    struct output *output = cli_output();
    if (!bt_output_file(output)->temporary || life_writer_has_room(writer, board, error))
        return board_write(writer, board, output, error);
    struct board_writer any_format = {.crlf = writer->crlf};
    if (board_write(&any_format, board, output, error))
        cli_end_record();
    return false;
}
