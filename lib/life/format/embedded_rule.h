/* The text of a .rule file inside a board. In RLE it follows the cells, where Golly and LifeViewer
 * read it too. In macrocell it is comments with a prefix, which they skip. */
#ifndef BOARDTOOLS_LIFE_FORMAT_EMBEDDED_RULE_H
#define BOARDTOOLS_LIFE_FORMAT_EMBEDDED_RULE_H

#include "life/format/parser.h"
#include "life/format/printer.h"

/* Whether this line begins the rule that the header named. `rule_text` may be NULL. */
bool life_starts_embedded_rule(const struct life_parser *parser, const char *rule_text);
/* Reads it, and makes it the rule of this board and of later ones that name it. READ_END if it has
 * no table or tree. */
enum read_result life_read_embedded_rule(struct life_parser *parser, const char *rule_text);
/* Reads this line and those after it that have the prefix, for boards that name the rule later. */
bool life_read_prefixed_rule(struct life_parser *parser, const char *prefix);
void life_write_embedded_rule(const struct life_printer *printer, const char *prefix);

#endif
