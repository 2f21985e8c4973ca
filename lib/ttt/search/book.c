#include "ttt/search/book.h"

#include <stdlib.h>

#include "base/memory.h"

void ttt_book_clear(struct ttt_book *book)
{
    free(book->entries);
    bt_map_clear(&book->added);
    *book = (struct ttt_book){.game = book->game};
}

/* The columns' heights in unary, and then whose each stone is. Boards of one shape so get keys that
 * lie close together, and compress well. */
static uint64_t key_from_side(const struct ttt_game *game, struct ttt_board board, bool mirrored)
{
    uint64_t occupied = ttt_occupied(board), heights = 0, colours = 0;
    for (unsigned x = 0; x < game->width; x++) {
        unsigned bottom = game->cells - 1 - (mirrored ? x : game->width - 1 - x);
        heights = heights << 1 | 1;
        for (uint64_t cell = ttt_bit(bottom); cell & occupied; cell = ttt_above(game, cell)) {
            heights <<= 1;
            colours = colours << 1 | ((cell & board.stones[board.turn]) != 0);
        }
    }
    return heights << ttt_count(occupied) | colours;
}

uint64_t ttt_book_key(const struct ttt_game *game, struct ttt_board board)
{
    if (game->width + 2 * ttt_count(ttt_occupied(board)) > 64)
        return 0;
    uint64_t key = key_from_side(game, board, false), image = key_from_side(game, board, true);
    return MIN(key, image);
}

bool ttt_book_board(const struct ttt_game *game, uint64_t key, struct ttt_board *board)
{
    unsigned length = 64 - (unsigned)__builtin_clzll(key | 1);
    unsigned stones = (length - MIN(length, game->width)) / 2, colour = stones;
    unsigned bottom = game->cells - game->width;
    uint64_t cell = 0;
    *board = (struct ttt_board){.turn = stones % 2 ? TTT_O : TTT_X};
    while (length-- > stones) {
        if (key >> length & 1) {
            cell = bottom < game->cells ? ttt_bit(bottom++) : 0;
        } else if (colour) {
            board->stones[key >> --colour & 1 ? board->turn : ttt_other(board->turn)] |= cell;
            cell = ttt_above(game, cell);
        }
    }
    return key && ttt_book_key(game, *board) == key;
}

static int compare_entries(const void *a, const void *b)
{
    const struct ttt_book_entry *first = a, *second = b;
    return (first->key > second->key) - (first->key < second->key);
}

static struct ttt_book_entry *find(const struct ttt_book *book, uint64_t key)
{
    uint64_t place;
    if (bt_map_get(&book->added, (struct map_key){key, 0}, &place))
        return &book->entries[place];
    return book->sorted ? bsearch(&(struct ttt_book_entry){.key = key}, book->entries, book->sorted,
                                  sizeof *book->entries, compare_entries)
                        : NULL;
}

const struct ttt_book_entry *ttt_book_find(const struct ttt_book *book, struct ttt_board board)
{
    return find(book, ttt_book_key(&book->game, board));
}

struct ttt_bounds ttt_book_bounds(const struct ttt_book *book, struct ttt_board board)
{
    const struct ttt_book_entry *entry = ttt_book_find(book, board);
    struct ttt_bounds bounds = ttt_bounds_by_rule(&book->game, board);
    return entry ? ttt_intersection(bounds, (struct ttt_bounds){entry->lower, entry->upper})
                 : bounds;
}

bool ttt_book_add(struct ttt_book *book, struct ttt_board board, struct ttt_bounds bounds,
                  uint64_t nodes, struct error *error)
{
    struct ttt_book_entry fresh = {ttt_book_key(&book->game, board), (int8_t)bounds.lower,
                                   (int8_t)bounds.upper,
                                   nodes ? (uint8_t)(64 - __builtin_clzll(nodes)) : 0};
    struct ttt_book_entry *old = find(book, fresh.key);
    if (old)
        *old =
            (struct ttt_book_entry){old->key, MAX(old->lower, fresh.lower),
                                    MIN(old->upper, fresh.upper), MAX(old->effort, fresh.effort)};
    if (old || !fresh.key)
        return true;
    if (book->count == TTT_BOOK_ENTRY_LIMIT)
        return FAIL(error, "a book has at most %d positions", TTT_BOOK_ENTRY_LIMIT);
    if (!RESERVE(book->entries, book->capacity, book->count + 1, error) ||
        !bt_map_put(&book->added, (struct map_key){fresh.key, 0}, book->count, error))
        return false;
    book->entries[book->count++] = fresh;
    return true;
}

void ttt_book_sort(struct ttt_book *book)
{
    if (book->sorted < book->count)
        qsort(book->entries, book->count, sizeof *book->entries, compare_entries);
    book->sorted = book->count;
    bt_map_clear(&book->added);
}
