/* A book's file, as tttbook(5) describes it: a header, the deflated entries and a checksum. */
#include <stdlib.h>
#include <sys/stat.h>
#include <zlib.h>

#include "base/input_internal.h"
#include "base/memory.h"
#include "base/output_internal.h"
#include "ttt/search/book.h"
#include "ttt/table/bytes.h"

enum { VERSION = 1 };
enum { AT_VERSION = 8, AT_GAME = 12, AT_COUNT = 16, HEADER_SIZE = 20 };
enum {
    CHECKSUM_SIZE = 4,
    FIELDS = 3,               /* of a byte each */
    ENTRY_ROOM = FIELDS + 10, /* with the longest step from one key to the next */
    SCORE_OFFSET = 32,
    DEFLATE_RATIO_LIMIT = 1032, /* No stream unpacks to more than so many times its size. */
    READ_CHUNK = 1 << 18,
};

static const unsigned char magic[AT_VERSION] = {0x89, 'T', 'T', 'B', '\r', '\n', 0x1A, '\n'};

bool ttt_book_sniff(const void *bytes, size_t size)
{
    return size >= 4 && memcmp(bytes, magic, 4) == 0;
}

bool ttt_book_is_at(const char *path)
{
    struct stat status;
    struct error unused;
    unsigned char head[sizeof magic];
    size_t size = sizeof head;
    if (strcmp(path, "-") == 0 || stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    struct input *input = input_open(path, &unused);
    bool found = input && bt_input_bytes(input, head, &size, &unused) && ttt_book_sniff(head, size);
    input_close(input);
    return found;
}

/* Like bytes stand together, since that suits deflate. Returns the size. */
static size_t pack_entries(const struct ttt_book *book, unsigned char *plain)
{
    unsigned char *next = plain + FIELDS * book->count;
    for (size_t i = 0; i < book->count; i++) {
        const struct ttt_book_entry *entry = &book->entries[i];
        plain[i] = (unsigned char)(entry->lower + SCORE_OFFSET);
        plain[book->count + i] = (unsigned char)(entry->upper - entry->lower);
        plain[2 * book->count + i] = entry->effort;
        uint64_t step = entry->key - (i ? entry[-1].key : 0);
        for (; step >= 0x80; step >>= 7)
            *next++ = (unsigned char)(step | 0x80);
        *next++ = (unsigned char)step;
    }
    return (size_t)(next - plain);
}

static bool unpack_entries(struct ttt_book *book, const unsigned char *plain, size_t size)
{
    size_t at = FIELDS * book->count;
    uint64_t key = 0;
    for (size_t i = 0; i < book->count; i++) {
        uint64_t step = 0;
        unsigned shift = 0;
        do {
            if (at >= size || shift >= 64)
                return false;
            step |= (uint64_t)(plain[at] & 0x7F) << shift;
            shift += 7;
        } while (plain[at++] & 0x80);
        int lower = plain[i] - SCORE_OFFSET, upper = lower + plain[book->count + i];
        int most = ttt_win_score(book->game.cells, 1);
        if (key + step <= key || lower < -most || upper > most)
            return false;
        key += step;
        book->entries[i] =
            (struct ttt_book_entry){key, (int8_t)lower, (int8_t)upper, plain[2 * book->count + i]};
    }
    return at == size;
}

static void encode_header(const struct ttt_book *book, unsigned char *bytes)
{
    memcpy(bytes, magic, sizeof magic);
    ttt_put_32(bytes + AT_VERSION, VERSION);
    ttt_put_game(bytes + AT_GAME, &book->game);
    ttt_put_32(bytes + AT_COUNT, (uint32_t)book->count);
}

bool ttt_book_write(struct ttt_book *book, struct output *output, struct error *error)
{
    uLongf size = compressBound(book->count * ENTRY_ROOM);
    unsigned char *plain = bt_allocate(book->count, ENTRY_ROOM, error);
    unsigned char *file = plain ? bt_allocate(HEADER_SIZE + size + CHECKSUM_SIZE, 1, error) : NULL;
    ttt_book_sort(book);
    bool ok = file && (compress2(file + HEADER_SIZE, &size, plain, pack_entries(book, plain),
                                 Z_BEST_COMPRESSION) == Z_OK ||
                       FAIL_MEMORY(error));
    if (ok) {
        size += HEADER_SIZE;
        encode_header(book, file);
        ttt_put_32(file + size, (uint32_t)crc32(0, file, (uInt)size));
        output_write(output, file, size + CHECKSUM_SIZE);
    }
    free(plain);
    free(file);
    return ok && bt_output_check(output, error);
}

static bool decode_entries(struct ttt_book *book, const unsigned char *packed, size_t packed_size,
                           bool *damaged, struct error *error)
{
    uLongf size = book->count * ENTRY_ROOM + 1;
    *damaged = book->count > MIN(TTT_BOOK_ENTRY_LIMIT, packed_size * DEFLATE_RATIO_LIMIT);
    if (*damaged)
        return FAIL(error, "the book is damaged: it cannot hold %zu positions", book->count);
    unsigned char *plain = bt_allocate(size, 1, error);
    book->entries = plain ? bt_allocate(book->count, sizeof *book->entries, error) : NULL;
    int status = book->entries ? uncompress(plain, &size, packed, packed_size) : Z_MEM_ERROR;
    bool ok = status == Z_OK && unpack_entries(book, plain, size);
    free(plain);
    if (status == Z_MEM_ERROR)
        return FAIL_MEMORY(error);
    *damaged = !ok;
    return ok || FAIL(error, "the book is damaged: its positions do not unpack");
}

bool ttt_book_decode(struct ttt_book *book, const unsigned char *bytes, size_t size, bool *damaged,
                     struct error *error)
{
    *book = (struct ttt_book){0};
    *damaged = ttt_book_sniff(bytes, size);
    if (!*damaged)
        return FAIL(error, "this is not a book from tttgen");
    if (size < HEADER_SIZE + CHECKSUM_SIZE ||
        ttt_get_32(bytes + size - CHECKSUM_SIZE) != crc32(0, bytes, (uInt)size - CHECKSUM_SIZE))
        return FAIL(error, "the book is damaged or cut short: it fails its checksum");
    *damaged = false;
    if (ttt_get_32(bytes + AT_VERSION) != VERSION)
        return FAIL(error, "the book has format version %u, and this release reads version %d",
                    ttt_get_32(bytes + AT_VERSION), VERSION);
    if (!ttt_get_game(bytes + AT_GAME, &book->game, error))
        return false;
    if (!book->game.gravity)
        return FAIL(error, "the book is for a game without gravity, which has none");
    book->count = book->capacity = book->sorted = ttt_get_32(bytes + AT_COUNT);
    if (decode_entries(book, bytes + HEADER_SIZE, size - HEADER_SIZE - CHECKSUM_SIZE, damaged,
                       error))
        return true;
    ttt_book_clear(book);
    return false;
}

/* Stops early at what is no book, or is longer than any; ttt_book_decode then says so. */
static bool read_whole(struct input *input, unsigned char **bytes, size_t *size,
                       struct error *error)
{
    size_t capacity = 0, count;
    do {
        count = READ_CHUNK;
        if (!RESERVE(*bytes, capacity, *size + count, error) ||
            !bt_input_bytes(input, *bytes + *size, &count, error))
            return false;
        *size += count;
    } while (count == READ_CHUNK && ttt_book_sniff(*bytes, *size) &&
             *size < (size_t)TTT_BOOK_ENTRY_LIMIT * ENTRY_ROOM);
    return true;
}

bool ttt_book_read(struct ttt_book *book, const char *path, bool *damaged, struct error *error)
{
    struct input *input = input_open(path, error);
    unsigned char *bytes = NULL;
    size_t size = 0;
    bool harmed = false;
    bool ok = input && read_whole(input, &bytes, &size, error) &&
              ttt_book_decode(book, bytes, size, &harmed, error);
    if (!ok && input)
        bt_error_locate(error, input_name(input), 0, 0);
    if (damaged)
        *damaged = harmed;
    free(bytes);
    input_close(input);
    return ok;
}
