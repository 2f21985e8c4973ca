/* Golly's .rule files: the sections, and the colours. */
#include <stdlib.h>
#include <string.h>

#include "base/number_internal.h"
#include "base/text.h"
#include "life/rule/family.h"
#include "life/rule/notation.h"
#include "life/rule/table.h"

static bool any_line(struct life_section *section)
{
    enum read_result result = input_line(section->input, &section->line, section->error);
    section->failed |= result == READ_ERROR;
    if (result == READ_OK)
        section->text = bt_text_skip_blanks(section->line.text);
    return result == READ_OK;
}

bool life_section_line(struct life_section *section)
{
    while (any_line(section)) {
        if (*section->text == '@') {
            bt_input_unread(section->input);
            return false;
        }
        if (*section->text && *section->text != '#')
            return true;
    }
    return false;
}

bool life_is_section_head(const char *text, const char *name)
{
    return bt_text_starts_with(text, name) && bt_text_word_length(text) == strlen(name);
}

bool life_section_key(const char **text, const char *key)
{
    if (!bt_text_starts_with(*text, key))
        return false;
    const char *at = bt_text_skip_blanks(*text + strlen(key));
    if (!skip_one_of(&at, ":="))
        return false;
    *text = bt_text_skip_blanks(at);
    return true;
}

bool life_section_number(struct life_section *section, const char **text, const char *what,
                         unsigned least, unsigned most, unsigned *value)
{
    const char *start = *text = bt_text_skip_blanks(*text);
    uint64_t number;
    if (!bt_scan_unsigned(text, &number) || number < least || number > most)
        return SECTION_FAIL(section, start, "%s must be a number from %u to %u", what, least, most);
    *value = (unsigned)number;
    return true;
}

bool life_section_end_of_line(struct life_section *section, const char *text)
{
    text = bt_text_skip_blanks(text);
    return !*text || *text == '#' ||
           SECTION_FAIL(section, text, "unexpected %s", bt_character_name(*text).text);
}

static uint32_t colour_of(const uint64_t parts[3])
{
    return (uint32_t)(MIN(parts[0], 255) << 16 | MIN(parts[1], 255) << 8 | MIN(parts[2], 255));
}

/* A state and its colour, or the two ends of a gradient. As in Golly, any other line is skipped. */
static void read_colour(struct life_table *table, const char *text)
{
    uint64_t numbers[6];
    size_t count = 0;
    while (count < COUNT_OF(numbers) && bt_scan_unsigned(&text, &numbers[count])) {
        count++;
        text += bt_text_span_with_blanks(text, ",");
    }
    if (count == 6)
        for (unsigned state = 1; state < table->states; state++)
            table->colours[state] = life_gradient_colour(colour_of(numbers), colour_of(numbers + 3),
                                                         state, table->states);
    else if (count >= 4 && numbers[0] < table->states)
        table->colours[numbers[0]] = colour_of(numbers + 1);
}

bool life_table_read_colours(struct life_table *table, struct input *input, struct error *error)
{
    struct life_section section = {.input = input, .error = error};
    while (!section.failed && any_line(&section))
        if (life_is_section_head(section.text, "@COLORS"))
            for (table->has_colours = true; life_section_line(&section);)
                read_colour(table, section.text);
    return !section.failed;
}

/* The first @TABLE or @TREE counts. */
static bool read_definition(struct life_table *table, struct input *input, struct error *error)
{
    static const uint8_t empty[9];
    struct life_section section = {.input = input, .error = error};
    while (any_line(&section)) {
        bool is_tree = life_is_section_head(section.text, "@TREE");
        if (!is_tree && !life_is_section_head(section.text, "@TABLE"))
            continue;
        unsigned long line = section.line.number;
        if (!(is_tree ? life_read_tree : life_read_transitions)(&section, table)) {
            bt_error_locate(error, input_name(input), line, 0);
            return false;
        }
        life_table_set_default_colours(table);
        return life_table_next(table, empty) == 0 ||
               FAIL_AT(error, input_name(input), line, 0,
                       "an empty neighbourhood must stay in state 0");
    }
    return !section.failed;
}

static bool read_with(bool read(struct life_table *, struct input *, struct error *),
                      struct life_table *table, const char *path, struct error *error)
{
    struct input *input = input_from_memory(path, table->source, strlen(table->source), error);
    bool done = input && read(table, input, error);
    input_close(input);
    return done;
}

struct life_table *life_table_parse(char *source, const char *path, struct error *error)
{
    const char *name = source + strlen("@RULE ");
    struct life_table *table = life_table_new(strndup(name, strcspn(name, "\n")), error);
    if (!table) {
        free(source);
        return NULL;
    }
    table->source = source;
    table->bytes += strlen(source);
    if (read_with(read_definition, table, path, error) &&
        read_with(life_table_read_colours, table, path, error))
        return table;
    life_table_free(table);
    return NULL;
}
