/* Threads compress each block as it is solved. The caller's thread writes them in order. */
#include <stdlib.h>

#include "base/memory.h"
#include "ttt/solver/sweep.h"
#include "ttt/table/bytes.h"
#include "ttt/table/format.h"

enum { BYTES_PER_THREAD = 2 << 20 }; /* about what zlib and the waiting blocks take */

struct packed_block {
    struct ttt_entry entry;
    unsigned char *bytes; /* until it is written */
};

struct writer {
    struct output *output;
    struct ttt_header header;
    struct ttt_codec **codecs; /* by worker */
    struct packed_block *blocks;
    uint64_t blocks_written, size;
};

static void pack_block(void *context, const struct ttt_block *block, const ttt_pair *values,
                       const ttt_pair *marks, unsigned worker)
{
    struct writer *writer = context;
    struct packed_block *packed = &writer->blocks[block->number];
    size_t size;
    const unsigned char *bytes =
        ttt_encode(writer->codecs[worker], values, marks, ttt_block_words(block), &size);
    if (!bytes || !(packed->bytes = malloc(size)))
        return;
    memcpy(packed->bytes, bytes, size);
    packed->entry.size = (uint32_t)size;
}

static void write_bytes(struct writer *writer, const unsigned char *bytes, size_t size)
{
    output_write(writer->output, bytes, size);
    writer->size += size;
}

static bool write_blocks(void *context, uint64_t end_block, struct error *error)
{
    struct writer *writer = context;
    for (; writer->blocks_written < end_block; writer->blocks_written++) {
        struct packed_block *packed = &writer->blocks[writer->blocks_written];
        if (!packed->bytes)
            return FAIL_MEMORY(error);
        packed->entry.offset = writer->size;
        packed->entry.checksum = ttt_block_checksum(&writer->header, writer->blocks_written,
                                                    &packed->entry, packed->bytes);
        write_bytes(writer, packed->bytes, packed->entry.size);
        free(packed->bytes);
    }
    return output_check(writer->output, error);
}

static bool write_table(struct writer *writer, struct ttt_index *index,
                        const struct ttt_solver_settings *settings, struct error *error)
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
    return output_check(writer->output, error);
}

static bool start_writer(struct writer *writer, const struct ttt_index *index,
                         const struct ttt_solver_settings *settings, struct error *error)
{
    unsigned threads = settings->threads;
    uint64_t bytes = index->block_count * sizeof *writer->blocks + threads * BYTES_PER_THREAD;
    if (!ttt_sweep_fits(index, settings, bytes, error) ||
        !(writer->blocks = allocate(index->block_count, sizeof *writer->blocks, error)) ||
        !(writer->codecs = allocate(threads, sizeof(struct ttt_codec *), error)))
        return false;
    for (unsigned i = 0; i < threads; i++)
        if (!(writer->codecs[i] = ttt_codec_new(index->most_block_words, error)))
            return false;
    return true;
}

bool ttt_generate(const struct ttt_game *game, const struct ttt_solver_settings *settings,
                  struct output *output, struct error *error)
{
    struct ttt_index *index = ttt_index_new(game, NULL, error);
    if (!index)
        return false;
    struct writer writer = {
        .output = output,
        .header = {.game = *game, .column_cells = index->halves[TTT_COLUMNS].cells},
    };
    bool ok = start_writer(&writer, index, settings, error) &&
              write_table(&writer, index, settings, error);
    for (unsigned i = 0; writer.codecs && i < settings->threads; i++)
        ttt_codec_free(writer.codecs[i]);
    for (uint64_t i = writer.blocks_written; writer.blocks && i < index->block_count; i++)
        free(writer.blocks[i].bytes);
    free(writer.codecs);
    free(writer.blocks);
    ttt_index_free(index);
    return ok;
}
