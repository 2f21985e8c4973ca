/* Takes a board apart into its objects, as it stands: to write each alone, or to remove some.
 *
 * An object is what the census would count. Whatever is not periodic, such as a gun or a
 * reaction, is merged with whatever it will soon touch, except spaceships. In History and Super the
 * objects are made of the live cells. Other families are only divided where cells do not meet. */
#ifndef BOARDTOOLS_LIFE_ANALYSIS_SPLIT_H
#define BOARDTOOLS_LIFE_ANALYSIS_SPLIT_H

#include "life/analysis/workspace.h"

/* The board lasts only for the call. Marks that are in no object come last, as one board. An empty
 * board is its own part. */
typedef bool life_part_visitor(void *context, const struct board *part, struct error *error);
bool life_board_split(struct life_workspace *work, const struct board *board,
                      life_part_visitor *visit, void *context, struct error *error);

/* Fails unless the text is the apgcode of a still life, oscillator or spaceship. */
bool life_check_apgcode(const char *code, struct error *error);
/* Removes each object that has one of the codes, which need not be canonical. */
bool life_board_drop(struct life_workspace *work, struct board *board, const char *const *codes,
                     size_t count, struct error *error);

#endif
