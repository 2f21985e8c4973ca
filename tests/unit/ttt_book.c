/* No damage to a book goes unnoticed: ttt_book BOOK. It prints the verifier's two complaints. */
#include <string.h>

#include "check.h"
#include "ttt/search/book_verify.h"

static struct error error;

static void damage_bytes(struct ttt_book *book)
{
    struct output *output = output_to_memory(&error);
    struct ttt_book copy;
    bool damaged;
    size_t size;
    CHECK(output && ttt_book_write(book, output, &error));
    const char *whole = output_contents(output, &size);
    unsigned char *bytes = malloc(size);
    CHECK(bytes);
    memcpy(bytes, whole, size);
    for (size_t i = 0; i < size; i++) {
        CHECK(!ttt_book_decode(&copy, bytes, i, &damaged, &error) && damaged == (i >= 4));
        bytes[i] ^= 1 << i % 8;
        CHECK(!ttt_book_decode(&copy, bytes, size, &damaged, &error) && damaged == (i >= 4));
        bytes[i] ^= 1 << i % 8;
    }
    CHECK(ttt_book_decode(&copy, bytes, size, &damaged, &error) && copy.count == book->count);
    ttt_book_clear(&copy);
    free(bytes);
    output_discard(output);
}

static enum ttt_verdict verdict_on(const struct ttt_book *book, uint64_t samples)
{
    return ttt_book_verify(book, &(struct ttt_search_settings){.threads = 1},
                           &(struct ttt_verification){.samples = samples}, &error);
}

static void falsify(struct ttt_book *book, struct ttt_book_entry *entry, int change,
                    uint64_t samples)
{
    struct ttt_book_entry before = *entry;
    entry->lower = entry->upper = (int8_t)(change > 0 ? entry->upper + 1 : entry->lower - 1);
    CHECK(verdict_on(book, samples) == TTT_UNSOUND);
    *entry = before;
}

int main(int argc, char **argv)
{
    struct ttt_book book;
    CHECK(argc == 2 && ttt_book_read(&book, argv[1], NULL, &error));
    damage_bytes(&book);
    CHECK(verdict_on(&book, UINT64_MAX) == TTT_SOUND);
    falsify(&book, &book.entries[0], 1, 0);
    puts(error.message);
    book.count = book.sorted = 1; /* With no children, only a search can tell. */
    falsify(&book, &book.entries[0], 1, 1);
    falsify(&book, &book.entries[0], -1, 1);
    puts(error.message);
    ttt_book_clear(&book);
    return 0;
}
