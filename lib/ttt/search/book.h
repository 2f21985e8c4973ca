/* An opening book for a gravity game: bounds on the scores of early positions, which would take
 * long to search. tttbook(5) describes its file. */
#ifndef BOARDTOOLS_TTT_SEARCH_BOOK_H
#define BOARDTOOLS_TTT_SEARCH_BOOK_H

#include "base/map.h"
#include "base/output.h"
#include "ttt/search/score.h"

enum { TTT_BOOK_ENTRY_LIMIT = 1 << 24 };

struct ttt_book_entry {
    uint64_t key;
    int8_t lower, upper;
    uint8_t effort; /* the binary digits in the count of nodes that it took */
};

struct ttt_book { /* Starts zeroed but for its game. */
    struct ttt_game game;
    struct ttt_book_entry *entries;
    size_t count, capacity;
    size_t sorted;    /* So many entries come first, in the order of their keys. */
    struct map added; /* the places of the others */
};

void ttt_book_clear(struct ttt_book *book);

/* The same for a board's mirror image, and with the colours swapped. 0 if the board has too many
 * stones for a book. */
uint64_t ttt_book_key(const struct ttt_game *game, struct ttt_board board);
/* The reverse, with X as the side that began. False if no board has this key. */
bool ttt_book_board(const struct ttt_game *game, uint64_t key, struct ttt_board *board);

/* NULL if there is none. Valid until the book changes. */
const struct ttt_book_entry *ttt_book_find(const struct ttt_book *book, struct ttt_board board);
/* What the book and the rules together say about a board. */
struct ttt_bounds ttt_book_bounds(const struct ttt_book *book, struct ttt_board board);
/* Adds to what the book knows of a board, if the board has a key. */
bool ttt_book_add(struct ttt_book *book, struct ttt_board board, struct ttt_bounds bounds,
                  uint64_t nodes, struct error *error);
void ttt_book_sort(struct ttt_book *book);

/* Whether a file that starts with these bytes is meant to be a book. */
bool ttt_book_sniff(const void *bytes, size_t size);
/* The same for a path. What could be read only once, such as a pipe, is taken not to be. */
bool ttt_book_is_at(const char *path);
/* Reads and checks a whole file. On failure there is nothing to clear, and `*damaged`, unless NULL,
 * says whether it is a book that came to harm. */
bool ttt_book_read(struct ttt_book *book, const char *path, bool *damaged, struct error *error);
bool ttt_book_decode(struct ttt_book *book, const unsigned char *bytes, size_t size, bool *damaged,
                     struct error *error);
/* Sorts the book first. */
bool ttt_book_write(struct ttt_book *book, struct output *output, struct error *error);

#endif
