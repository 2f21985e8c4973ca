/* Reading the frame of a table file. Whatever comes out of here has passed its checksum. */
#ifndef BOARDTOOLS_TTT_TABLE_FILE_H
#define BOARDTOOLS_TTT_TABLE_FILE_H

#include "ttt/table/format.h"

/* A pipe or a gzip file cannot be read in pieces, so it is read whole, up to this size. */
enum { TTT_STREAM_LIMIT = 256 << 20 };

struct ttt_file { /* Errors from here do not name the file. */
    struct ttt_header header;
    bool damaged; /* the last failure was the fault of the table's contents */
    int descriptor;
    const unsigned char *bytes; /* all of it, or NULL if it is read from `descriptor` */
    unsigned char *own_bytes;
    uint64_t size;
};

#define FAIL_DAMAGED(file, error, ...) \
    ((file)->damaged = true, FAIL(error, "the table is damaged: " __VA_ARGS__))

/* After either of these, also if it fails, the file must be closed. */
bool ttt_file_open(struct ttt_file *file, const char *path, struct error *error);
bool ttt_file_borrow(struct ttt_file *file, const void *bytes, size_t size, struct error *error);
void ttt_file_close(struct ttt_file *file);

/* Fails unless the file is long enough for so many blocks. */
bool ttt_file_holds(struct ttt_file *file, uint64_t block_count, struct error *error);
/* `*size` says how much room `bytes` has, and then how long the block is. */
bool ttt_file_read_block(struct ttt_file *file, uint64_t number, uint64_t block_count,
                         unsigned char *bytes, size_t *size, struct error *error);

#endif
