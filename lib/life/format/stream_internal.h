/* Format sniffing, and a test that a board fits the output format. */
#ifndef BOARDTOOLS_LIFE_FORMAT_STREAM_INTERNAL_H
#define BOARDTOOLS_LIFE_FORMAT_STREAM_INTERNAL_H

#include "base/input_internal.h"
#include "base/output_internal.h"
#include "life/board_internal.h"
#include "life/format/stream.h"

/* Fails, as board_write would, if the chosen format cannot hold the board's size or states. */
bool life_writer_has_room(const struct board_writer *writer, const struct board *board,
                          struct error *error);

#endif
