/* A .rule file's text after an RLE pattern, from its @RULE line to the end of the board. */
#include "life/format/embedded_rule.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "life/rule/store_internal.h"

bool life_starts_embedded_rule(const struct reading *reading, const char *rule_text)
{
    if (!rule_text || !life_is_section_head(reading->text, "@RULE"))
        return false;
    const char *name = bt_text_skip_blanks(reading->text + strlen("@RULE"));
    size_t length = bt_text_word_length(name);
    return length && length == strcspn(rule_text, ":, \t") &&
           strncasecmp(name, rule_text, length) == 0;
}

/* The description, before the second section, may hold a sample pattern, which starts no board. */
static bool gather_source(struct reading *reading, struct life_rule_source *source)
{
    struct bt_line first = {reading->text, strlen(reading->text), reading->line.number};
    bool sound = life_rule_source_add(source, NULL, &first, reading->error);
    reading->stage = BEFORE_HEADER;
    while (sound && life_reading_line(reading)) {
        if (*reading->text == '@')
            reading->stage = IN_BODY;
        sound = life_rule_source_add(source, NULL, &reading->line, reading->error);
    }
    return !reading->failed && (sound || life_reading_failed_at(reading, reading->text));
}

enum read_result life_read_embedded_rule(struct reading *reading, const char *rule_text)
{
    struct life_rule_source source = {0};
    enum read_result result = READ_ERROR;
    if (gather_source(reading, &source))
        result = life_store_source(reading->settings->rules, &source, input_name(reading->input),
                                   &reading->embedded, reading->error);
    free(source.text);
    if (result != READ_OK)
        return result;
    reading->latest.text[0] = '\0';
    return life_rule_names_table(rule_text, &reading->embedded, &reading->board->rule) ? READ_OK
                                                                                       : READ_END;
}

static bool would_end_board(const char *text, size_t length)
{
    char start[64] = "";
    strncat(start, text, MIN(length, sizeof start - 1));
    const char *word = bt_text_skip_blanks(start);
    return life_format_with_header(word) || life_is_section_head(word, "#End");
}

void life_write_embedded_rule(const struct writing *writing)
{
    for (const char *line = writing->board->rule.table->source; *line;) {
        size_t length = strcspn(line, "\n");
        if (would_end_board(line, length))
            output_text(writing->output, "## ");
        life_write_text(writing, line, length);
        life_write_line(writing, "");
        line += length + 1;
    }
}
