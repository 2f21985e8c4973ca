/* Any text as a SAT solver's reply. It means the same whole as a byte at a time. */
#include <string.h>

#include "check.h"
#include "life/solver/sat/reply.h"

enum { VARIABLES = 20 };

static int read_in_pieces(const char *text, size_t size, size_t piece, bool values[VARIABLES + 1])
{
    struct error error;
    struct reply reply = {values, .variable_count = VARIABLES};
    for (size_t at = 0; at < size; at += piece)
        if (!life_reply_read(&reply, text + at, piece, &error))
            return -1;
    return life_reply_finish(&reply, &error) ? (int)reply.verdict : -1;
}

int LLVMFuzzerTestOneInput(const unsigned char *data, size_t size)
{
    bool whole[VARIABLES + 1] = {0}, piecemeal[VARIABLES + 1] = {0};
    CHECK(read_in_pieces((const char *)data, size, size, whole) ==
          read_in_pieces((const char *)data, size, 1, piecemeal));
    CHECK(memcmp(whole, piecemeal, sizeof whole) == 0);
    return 0;
}
