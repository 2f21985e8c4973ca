/* Filling an opening book by search. */
#ifndef BOARDTOOLS_TTT_SEARCH_BOOK_MAKE_H
#define BOARDTOOLS_TTT_SEARCH_BOOK_MAKE_H

#include "ttt/search/book.h"
#include "ttt/search/solver.h"

struct ttt_book_plan {
    uint64_t plies; /* Every position with up to so many stones is solved. */
    uint64_t nodes; /* So are the children of any that took about so many; 0 for never. */
};

/* Adds what the plan asks for, and then the answers that the player needs in its own games. It uses
 * one thread, so that the same plan and memory give the same book. If the monitor stops it, that is
 * no failure: the book is sound, and another call goes on from there. */
bool ttt_book_fill(struct ttt_book *book, const struct ttt_book_plan *plan,
                   const struct ttt_search_settings *settings, struct error *error);

#endif
