/* Any file is refused, or gives a book that is read back the same once it is written. A checksum
 * would stop nearly every input, so each is also tried with its entries deflated and summed. */
#include <string.h>
#include <zlib.h>

#include "check.h"
#include "ttt/search/book.h"
#include "ttt/table/bytes.h"

enum { HEADER_SIZE = 20, CHECKSUM_SIZE = 4 };

static void write_and_read(struct ttt_book *book)
{
    struct error error;
    struct ttt_book again;
    struct output *output = output_to_memory(&error);
    bool damaged;
    size_t size;
    if (output && ttt_book_write(book, output, &error)) {
        const void *bytes = output_contents(output, &size);
        CHECK(ttt_book_decode(&again, bytes, size, &damaged, &error) && again.count == book->count);
        for (size_t i = 0; i < book->count; i++) {
            struct ttt_book_entry was = book->entries[i], is = again.entries[i];
            CHECK(is.key == was.key && is.lower == was.lower && is.upper == was.upper);
        }
        ttt_book_clear(&again);
    }
    output_discard(output);
}

static void try_file(const unsigned char *bytes, size_t size)
{
    struct error error;
    struct ttt_book book;
    struct ttt_board board;
    bool damaged;
    if (!ttt_book_decode(&book, bytes, size, &damaged, &error))
        return;
    for (size_t i = 0; i < book.count; i++)
        if (ttt_book_board(&book.game, book.entries[i].key, &board))
            CHECK(ttt_book_find(&book, board) == &book.entries[i]);
    write_and_read(&book);
    ttt_book_clear(&book);
}

int LLVMFuzzerTestOneInput(const unsigned char *data, size_t size)
{
    try_file(data, size);
    uLongf packed = compressBound(size);
    unsigned char *file = size < HEADER_SIZE ? NULL : malloc(HEADER_SIZE + packed + CHECKSUM_SIZE);
    if (file &&
        compress(file + HEADER_SIZE, &packed, data + HEADER_SIZE, size - HEADER_SIZE) == Z_OK) {
        memcpy(file, data, HEADER_SIZE);
        packed += HEADER_SIZE;
        ttt_put_32(file + packed, (uint32_t)crc32(0, file, (uInt)packed));
        try_file(file, packed + CHECKSUM_SIZE);
    }
    free(file);
    return 0;
}
