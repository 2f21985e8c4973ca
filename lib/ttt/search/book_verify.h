/* Checking that what an opening book says is true. */
#ifndef BOARDTOOLS_TTT_SEARCH_BOOK_VERIFY_H
#define BOARDTOOLS_TTT_SEARCH_BOOK_VERIFY_H

#include "ttt/search/solver.h"
#include "ttt/table/verify.h"

/* Holds every entry against those of its children. Of the entries that do not follow from those,
 * about `samples` are proved again by a search without the book. Unless the book is sound, `error`
 * says why. */
enum ttt_verdict ttt_book_verify(const struct ttt_book *book,
                                 const struct ttt_search_settings *settings,
                                 struct ttt_verification *verification, struct error *error);

#endif
