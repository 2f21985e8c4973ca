/* Each line is a comment. Whatever marks are read can be written, and then read again. */
#include "lem/frame/frame.h"

#include "base/input_internal.h"
#include "check.h"

static void check_round_trip(const struct frame *frame)
{
    struct error error;
    struct board board = {0};
    struct frame again = {0};
    CHECK(lem_frame_write(frame, &board, &error) && lem_board_is_frame(&board));
    CHECK_THAT(lem_frame_read(&again, &board, &error), "%s", error.message);
    CHECK(again.zone_count == frame->zone_count && again.lemming_count == frame->lemming_count &&
          again.entrance_count == frame->entrance_count && again.saved == frame->saved &&
          again.event_count == frame->event_count);
    lem_frame_clear(&again);
    board_clear(&board);
}

int LLVMFuzzerTestOneInput(const unsigned char *data, size_t size)
{
    struct error error;
    struct input *input = input_from_memory("fuzz", data, size, &error);
    struct board board = {0};
    struct frame frame = {0};
    bool ok = input != NULL;
    for (struct bt_line line; ok && input_line(input, &line, &error) == READ_OK;)
        ok = board_add_comment(&board, &error, "%s", line.text);
    if (lem_frame_read(&frame, &board, &error))
        check_round_trip(&frame);
    lem_frame_clear(&frame);
    board_clear(&board);
    input_close(input);
    return 0;
}
