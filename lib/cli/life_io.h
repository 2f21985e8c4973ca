/* What the Life tools add to the library's reading and writing: where rules are found, and what
 * becomes of a result that the chosen format cannot hold. */
#ifndef BOARDTOOLS_CLI_LIFE_IO_H
#define BOARDTOOLS_CLI_LIFE_IO_H

#include "life/format/stream_internal.h"
#include "life/rule/store.h"

/* For `rules` in every tool's struct read_settings. It searches the folders of -I, then those of
 * BOARDTOOLS_RULES, then ours and Golly's. */
extern struct life_rule_store cli_rules;

bool cli_add_rule_folder(const char *folder, struct error *error);
/* For --rule, which may also be the path of a .rule file. */
bool cli_find_rule(const char *text, struct rule *rule, struct error *error);

/* board_write, to the tool's output. If the format of an -o file cannot hold the board, it still
 * fails, but first writes one that can, so that the board is kept in FILE.partial. */
bool cli_write_board(struct board_writer *writer, const struct board *board, struct error *error);

#endif
