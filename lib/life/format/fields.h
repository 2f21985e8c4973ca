/* Where a format has no place for a board's name, author or generation, they ride in comments:
 * "Name: ..." and "Author: ..." first, and "Gen=N" last. */
#ifndef BOARDTOOLS_LIFE_FORMAT_FIELDS_H
#define BOARDTOOLS_LIFE_FORMAT_FIELDS_H

#include "life/format/printer.h"

void life_take_name_from_comments(struct board *board); /* and the author */
bool life_take_generation_from_comments(struct board *board, struct error *error);

/* Each writes lines that start with `mark`. */
void life_write_fields_as_comments(const struct life_printer *printer, const char *mark);
/* The same for formats with #N and #O. */
void life_write_fields_and_comments(const struct life_printer *printer, const char *mark);

#endif
