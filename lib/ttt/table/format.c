#include "ttt/table/format.h"

#include <zlib.h>

#include "ttt/table/bytes.h"

enum { VERSION = 1 };
enum { AT_VERSION = 8, AT_GAME = 12, AT_HALF = 16, AT_CHECKSUM = 20 };

static const unsigned char magic[AT_VERSION] = {0x89, 'T', 'T', 'T', '\r', '\n', 0x1A, '\n'};

/* The rest of the magic number is there to show what copying as text has done. */
bool ttt_table_sniff(const void *bytes, size_t size)
{
    return size && memcmp(bytes, magic, MIN(size, 4)) == 0;
}

void ttt_header_encode(struct ttt_header *header, unsigned char bytes[TTT_HEADER_SIZE])
{
    memcpy(bytes, magic, sizeof magic);
    ttt_put_32(bytes + AT_VERSION, VERSION);
    ttt_put_game(bytes + AT_GAME, &header->game);
    ttt_put_32(bytes + AT_HALF, header->column_cells);
    header->checksum = (uint32_t)crc32(0, bytes, AT_CHECKSUM);
    ttt_put_32(bytes + AT_CHECKSUM, header->checksum);
}

bool ttt_header_decode(struct ttt_header *header, const unsigned char *bytes, size_t size,
                       bool *damaged, struct error *error)
{
    *damaged = false;
    if (!ttt_table_sniff(bytes, size))
        return FAIL(error, "this is not a table from tttgen");
    *damaged = true;
    if (size < TTT_HEADER_SIZE)
        return FAIL(error, "the table is cut short");
    if (memcmp(bytes, magic, sizeof magic) != 0)
        return FAIL(error, "the table is damaged: it seems to have been copied as text");
    header->column_cells = ttt_get_32(bytes + AT_HALF);
    header->checksum = ttt_get_32(bytes + AT_CHECKSUM);
    if (header->checksum != crc32(0, bytes, AT_CHECKSUM))
        return FAIL(error, "the table is damaged: its header fails its checksum");
    *damaged = false;
    uint32_t version = ttt_get_32(bytes + AT_VERSION);
    if (version != VERSION)
        return FAIL(error, "the table has format version %u, and this release reads version %d",
                    version, VERSION);
    return ttt_get_game(bytes + AT_GAME, &header->game, error);
}

void ttt_entry_encode(const struct ttt_entry *entry, unsigned char bytes[TTT_ENTRY_SIZE])
{
    ttt_put_64(bytes, entry->offset);
    ttt_put_32(bytes + 8, entry->size);
    ttt_put_32(bytes + 12, entry->checksum);
}

struct ttt_entry ttt_entry_decode(const unsigned char bytes[TTT_ENTRY_SIZE])
{
    return (struct ttt_entry){ttt_get_64(bytes), ttt_get_32(bytes + 8), ttt_get_32(bytes + 12)};
}

uint32_t ttt_block_checksum(const struct ttt_header *header, uint64_t number,
                            const struct ttt_entry *entry, const unsigned char *bytes)
{
    unsigned char label[16];
    ttt_put_64(label, number);
    ttt_put_64(label + 8, entry->offset);
    return (uint32_t)crc32(crc32(header->checksum, label, sizeof label), bytes, entry->size);
}
