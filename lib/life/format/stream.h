/* Streams of boards in any format. */
#ifndef BOARDTOOLS_LIFE_FORMAT_STREAM_H
#define BOARDTOOLS_LIFE_FORMAT_STREAM_H

#include "base/input.h"
#include "base/output.h"
#include "life/board.h"

struct format;
struct life_rule_store;

enum { INCLUDE_FOLDER_LIMIT = 32 };

struct read_settings {         /* Zeroed, these are the defaults. */
    const struct format *from; /* NULL: told by content */
    const char *include_folders[INCLUDE_FOLDER_LIMIT];
    bool later_xlife;        /* Pictures start on the row that XLife 5 and 6 start them on. */
    const struct rule *rule; /* if not NULL, replaces each board's, even one that is unknown */
    void (*warn)(const struct error *warning);
    struct life_rule_store *rules; /* NULL: Larger than Life and rule tables are refused */
};

struct board_reader;

/* Borrows both arguments. NULL on failure. */
struct board_reader *board_reader_new(struct input *input, const struct read_settings *settings,
                                      struct error *error);
/* On READ_OK the caller must clear `board`. */
enum read_result board_read(struct board_reader *reader, struct board *board, struct error *error);
void board_reader_free(struct board_reader *reader); /* Accepts NULL. */

/* Hands each board of `input` to `handle`, which may change it, or move it away and leave it
 * zeroed. An error from `handle` that has no place gets the board's. */
typedef bool board_handler(struct board *board, void *context, struct error *error);
bool boards_each(struct input *input, const struct read_settings *settings, board_handler *handle,
                 void *context, struct error *error);

/* Zeroed, it writes Life 1.05, or RLE for more states, or macrocell where those are too large. */
struct board_writer {
    const struct format *to; /* NULL: by the extension of `path`, else by the board */
    const char *path;        /* or NULL */
    bool crlf;
    void (*warn)(const struct error *warning);
    uint64_t written; /* boards so far */
    bool warned, unended;
    const struct life_table *embedded; /* the latest rule that was written out in full */
};

bool board_write(struct board_writer *writer, const struct board *board, struct output *output,
                 struct error *error);

#endif
