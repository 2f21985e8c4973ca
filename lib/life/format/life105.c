/* Life 1.05, which is pictures, and Life 1.06, which is coordinates. Real files mix the two under
 * either header, so they have one reader. */
#include <string.h>

#include "life/format/fields.h"
#include "life/format/reading.h"

struct row_cursor {
    int64_t x, y; /* of the next row */
};

static bool is_header(const char *text)
{
    if (!bt_text_starts_with(text, "#Life"))
        return false;
    text = bt_text_skip_blanks(text + strlen("#Life"));
    return !*text || (text_is_digit(text[0]) && text[1] == '.');
}

static bool read_header(struct reading *reading)
{
    reading->stage = AFTER_HEADER;
    return true;
}

static bool read_directive(struct reading *reading, struct row_cursor *cursor)
{
    const char *text = reading->text, *rest = bt_text_skip_blanks(text + 1 + (text[1] != '\0'));
    if (text[1] == 'D')
        return life_reading_comment(reading, text + 2);
    if (life_starts_with_word(text, "#P")) {
        reading->stage = IN_BODY;
        reading->interrupted = false;
        *cursor = (struct row_cursor){0};
        return !*rest || life_reading_pair(reading, rest, &cursor->x, &cursor->y);
    }
    if (life_starts_with_word(text, "#N") && !*rest) {
        reading->board->rule = rule_conway();
        return true;
    }
    if (is_header(text))
        return read_header(reading);
    if (text[1] == 'R' || life_starts_with_word(text, "#r"))
        return !*rest || life_reading_rule(reading, rest);
    char letter = life_directive_letter(text);
    if (letter == 'I' || letter == 'B' || letter == 'M' || (letter == 'A' && !*rest))
        return READ_FAIL(reading, text, "#%c belongs to XLife, not to Life 1.05; try --from xlife",
                         text[1]);
    return life_reading_remark(reading);
}

static bool read_cells(struct reading *reading, struct row_cursor *cursor)
{
    if (!life_reading_enter_cells(reading))
        return false;
    if (starts_number(reading->text)) {
        int64_t x, y;
        if (!life_reading_pair(reading, reading->text, &x, &y))
            return false;
        canvas_set(reading->canvas, x, y);
        return true;
    }
    return life_reading_row(reading, cursor->x, cursor->y++);
}

/* Whether the line is all or the start of what we write before a board has announced its end. */
static bool precedes_announcement(const struct reading *reading)
{
    size_t length = (size_t)(reading->end - reading->text);
    return length && (is_header(reading->text) || strncmp(reading->text, "#Whole", length) == 0);
}

static bool read_life(struct reading *reading)
{
    struct row_cursor cursor = {0};
    bool sound = true, only_header = true;
    while (sound && life_reading_line(reading)) {
        only_header = only_header && precedes_announcement(reading);
        if (*reading->text == '#')
            sound = read_directive(reading, &cursor);
        else if (*reading->text == '!')
            sound = life_reading_exclamation(reading);
        else if (*reading->text)
            sound = read_cells(reading, &cursor);
    }
    if (sound && !reading->failed && only_header && reading->follows_end_mark && !reading->ended)
        return life_reading_cut_short(reading);
    return sound;
}

static void write_rule(const struct writing *writing)
{
    life_write_labelled(writing, "#R ", life_rule_text_survival_first(&writing->board->rule).text);
}

static bool write_105(struct writing *writing)
{
    life_write_line(writing, "#Life 1.05");
    life_write_announcement(writing);
    life_write_fields_as_comments(writing, "#D");
    if (rule_is_usual(&writing->board->rule))
        life_write_line(writing, "#N");
    else
        write_rule(writing);
    return life_write_pictures(writing);
}

static bool write_106(struct writing *writing)
{
    life_write_line(writing, "#Life 1.06");
    life_write_announcement(writing);
    life_write_fields_as_comments(writing, "#D");
    if (!rule_is_usual(&writing->board->rule))
        write_rule(writing);
    return life_write_coordinates(writing);
}

const struct format format_105 = {
    .name = "105",
    .extensions = {".lif"},
    .is_header = is_header,
    .read = read_life,
    .write = write_105,
    .always_ends = true,
};

const struct format format_106 = {
    .name = "106",
    .read = read_life,
    .write = write_106,
};
