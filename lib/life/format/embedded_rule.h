/* Rules that travel inside an RLE file, as Golly and LifeViewer read them. */
#ifndef BOARDTOOLS_LIFE_FORMAT_EMBEDDED_RULE_H
#define BOARDTOOLS_LIFE_FORMAT_EMBEDDED_RULE_H

#include "life/format/parser.h"
#include "life/format/printer.h"

/* Whether this line begins the rule that the header named. `rule_text` may be NULL. */
bool life_starts_embedded_rule(const struct life_parser *parser, const char *rule_text);
/* Reads it, and makes it the rule of this board and of later ones that name it. READ_END if it has
 * no table or tree. */
enum read_result life_read_embedded_rule(struct life_parser *parser, const char *rule_text);
void life_write_embedded_rule(const struct life_printer *printer);

#endif
