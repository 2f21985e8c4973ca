/* Threads compress each block as it is solved. The caller's thread writes them in order. */
#include <stdlib.h>

#include "base/memory.h"
#include "ttt/table/bytes.h"
#include "ttt/table/format.h"
#include "ttt/table/generator/sweep.h"

enum { BYTES_PER_THREAD = 2 << 20 }; /* about what zlib and the waiting blocks take */

/* A thread's blocks wait in one buffer that is used again and again. An allocation for each would
 * keep resizing the heap, and that waits for the other threads' page faults. */
struct block_packer {
    struct ttt_codec *codec;
    unsigned char *waiting;
    size_t size, capacity;
    bool failed;
};

struct packed_block {
    struct ttt_entry entry; /* Until it is written, the offset is into its packer's buffer. */
    unsigned worker;
};

struct table_writer {
    struct output *output;
    struct ttt_header header;
    unsigned threads;
    struct block_packer *packers; /* by worker */
    struct packed_block *blocks;
    uint64_t blocks_written, size;
};

static void pack_block(void *context, const struct ttt_block *block, const ttt_pair *values,
                       const ttt_pair *masks, unsigned worker)
{
    struct table_writer *writer = context;
    struct block_packer *packer = &writer->packers[worker];
    struct error error;
    size_t size;
    const unsigned char *bytes =
        ttt_encode(packer->codec, values, masks, ttt_block_words(block), &size);
    if (!bytes || !RESERVE(packer->waiting, packer->capacity, packer->size + size, &error)) {
        packer->failed = true;
        return;
    }
    memcpy(packer->waiting + packer->size, bytes, size);
    writer->blocks[block->number] =
        (struct packed_block){{.offset = packer->size, .size = (uint32_t)size}, worker};
    packer->size += size;
}

static void write_bytes(struct table_writer *writer, const unsigned char *bytes, size_t size)
{
    output_write(writer->output, bytes, size);
    writer->size += size;
}

static bool write_blocks(void *context, uint64_t end_block, struct error *error)
{
    struct table_writer *writer = context;
    for (unsigned i = 0; i < writer->threads; i++) {
        if (writer->packers[i].failed)
            return FAIL_MEMORY(error);
        writer->packers[i].size = 0;
    }
    for (; writer->blocks_written < end_block; writer->blocks_written++) {
        struct packed_block *packed = &writer->blocks[writer->blocks_written];
        struct ttt_entry *entry = &packed->entry;
        const unsigned char *bytes = writer->packers[packed->worker].waiting + entry->offset;
        entry->offset = writer->size;
        entry->checksum = ttt_block_checksum(&writer->header, writer->blocks_written, entry, bytes);
        write_bytes(writer, bytes, entry->size);
    }
    return bt_output_check(writer->output, error);
}

static bool write_table(struct table_writer *writer, struct ttt_index *index,
                        const struct ttt_generator_settings *settings, struct error *error)
{
    struct ttt_sweep sweep = {
        .way = TTT_TO_CHILDREN,
        .activity = "solving",
        .visit = pack_block,
        .collect = write_blocks,
        .context = writer,
        .share = 1,
    };
    unsigned char bytes[TTT_HEADER_SIZE];
    ttt_header_encode(&writer->header, bytes);
    write_bytes(writer, bytes, TTT_HEADER_SIZE);
    if (!ttt_sweep_run(index, settings, &sweep, error))
        return false;
    for (uint64_t number = 0; number < index->block_count; number++) {
        ttt_entry_encode(&writer->blocks[number].entry, bytes);
        write_bytes(writer, bytes, TTT_ENTRY_SIZE);
    }
    ttt_put_64(bytes, writer->size + TTT_TRAILER_SIZE);
    write_bytes(writer, bytes, TTT_TRAILER_SIZE);
    return bt_output_check(writer->output, error);
}

static bool start_writer(struct table_writer *writer, const struct ttt_index *index,
                         const struct ttt_generator_settings *settings, struct error *error)
{
    unsigned threads = settings->threads;
    uint64_t bytes = index->block_count * sizeof *writer->blocks + threads * BYTES_PER_THREAD;
    if (!ttt_sweep_fits(index, settings, bytes, error) ||
        !(writer->blocks = bt_allocate(index->block_count, sizeof *writer->blocks, error)) ||
        !(writer->packers = bt_allocate(threads, sizeof *writer->packers, error)))
        return false;
    for (unsigned i = 0; i < threads; i++)
        if (!(writer->packers[i].codec = ttt_codec_new(index->most_block_words, error)))
            return false;
    return true;
}

bool ttt_generate(const struct ttt_game *game, const struct ttt_generator_settings *settings,
                  struct output *output, struct error *error)
{
    struct ttt_index *index = ttt_index_new(game, NULL, error);
    if (!index)
        return false;
    struct table_writer writer = {
        .output = output,
        .threads = settings->threads,
        .header = {.game = *game, .column_cells = index->split},
    };
    bool ok = start_writer(&writer, index, settings, error) &&
              write_table(&writer, index, settings, error);
    for (unsigned i = 0; writer.packers && i < writer.threads; i++) {
        ttt_codec_free(writer.packers[i].codec);
        free(writer.packers[i].waiting);
    }
    free(writer.packers);
    free(writer.blocks);
    ttt_index_free(index);
    return ok;
}
