#include "lem/format/lix_line.h"

#include <string.h>

#include "base/number_internal.h"
#include "base/text.h"

enum read_result lem_lix_line_read(struct lix_line *line, struct input *input, struct error *error)
{
    line->input = input;
    enum read_result result = input_line(input, &line->whole, error);
    if (result != READ_OK)
        return result;
    const char *start = line->rest = bt_text_skip_blanks(line->whole.text);
    line->type = *start;
    line->key[0] = '\0';
    if (!line->type || !strchr("$#:", *start++))
        return READ_OK;
    bool is_tile = line->type == ':';
    size_t length = is_tile ? strcspn(start, ":") : bt_text_word_length(start);
    bool ok =
        (length < sizeof line->key ||
         FAIL_LIX(error, line, "a name may have %zu bytes", sizeof line->key - 1)) &&
        (!is_tile || start[length] || FAIL_LIX(error, line, "a tile's name must end with ':'"));
    if (!ok)
        return READ_ERROR;
    memcpy(line->key, start, length);
    line->key[length] = '\0';
    line->rest = bt_text_skip_blanks(start + length + is_tile);
    return READ_OK;
}

bool lem_lix_line_number(struct lix_line *line, int *number, struct error *error)
{
    const char *end = line->rest;
    int64_t value;
    if (!bt_scan_signed(&end, &value) || bt_text_word_length(end) || value < -LIX_NUMBER_LIMIT ||
        value > LIX_NUMBER_LIMIT)
        return FAIL_LIX(error, line, "expected a whole number from -%d to %d", LIX_NUMBER_LIMIT,
                        LIX_NUMBER_LIMIT);
    *number = (int)value;
    line->rest = bt_text_skip_blanks(end);
    return true;
}
