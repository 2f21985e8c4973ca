#include "life/format/embedded_rule.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "life/rule/store_internal.h"

bool life_starts_embedded_rule(const struct life_parser *parser, const char *rule_text)
{
    if (!rule_text || !life_is_section_head(parser->text, "@RULE"))
        return false;
    const char *name = bt_text_skip_blanks(parser->text + strlen("@RULE"));
    size_t length = bt_text_word_length(name);
    return length && length == strcspn(rule_text, ":, \t") &&
           strncasecmp(name, rule_text, length) == 0;
}

/* The description, before the second section, may hold a sample pattern, which starts no board. */
static bool gather_source(struct life_parser *parser, struct life_rule_source *source)
{
    struct bt_line first = {parser->text, strlen(parser->text), parser->line.number};
    bool sound = life_rule_source_add(source, NULL, &first, parser->error);
    parser->stage = BEFORE_HEADER;
    while (sound && life_parser_line(parser)) {
        if (*parser->text == '@')
            parser->stage = IN_BODY;
        sound = life_rule_source_add(source, NULL, &parser->line, parser->error);
    }
    return !parser->failed && (sound || life_parser_failed_at(parser, parser->text));
}

/* Frees the source, which is whole if `sound`. */
static enum read_result keep_rule(struct life_parser *parser, struct life_rule_source *source,
                                  bool sound)
{
    enum read_result result = READ_ERROR;
    if (sound)
        result = life_store_source(parser->settings->rules, source, input_name(parser->input),
                                   &parser->embedded, parser->error);
    free(source->text);
    parser->latest.text[0] = '\0';
    return result;
}

enum read_result life_read_embedded_rule(struct life_parser *parser, const char *rule_text)
{
    struct life_rule_source source = {0};
    enum read_result result = keep_rule(parser, &source, gather_source(parser, &source));
    if (result != READ_OK)
        return result;
    return life_rule_names_table(rule_text, &parser->embedded, &parser->board->rule) ? READ_OK
                                                                                     : READ_END;
}

bool life_read_prefixed_rule(struct life_parser *parser, const char *prefix)
{
    struct life_rule_source source = {0};
    bool sound, more;
    do {
        const char *text = parser->text + strlen(prefix);
        struct bt_line line = {text, strlen(text), parser->line.number};
        sound = life_rule_source_add(&source, NULL, &line, parser->error) ||
                life_parser_failed_at(parser, text);
        more = sound && life_parser_any_line(parser);
    } while (more && bt_text_starts_with(parser->text, prefix));
    if (more)
        bt_input_unread(parser->input);
    return keep_rule(parser, &source, sound && !parser->failed) != READ_ERROR;
}

static bool would_end_board(const char *text, size_t length)
{
    char start[64] = "";
    strncat(start, text, MIN(length, sizeof start - 1));
    const char *word = bt_text_skip_blanks(start);
    return life_format_with_header(word) || life_is_section_head(word, "#End");
}

void life_write_embedded_rule(const struct life_printer *printer, const char *prefix)
{
    for (const char *line = printer->board->rule.table->source; *line;) {
        size_t length = strcspn(line, "\n");
        output_text(printer->output, prefix);
        if (!*prefix && would_end_board(line, length))
            output_text(printer->output, "## ");
        life_write_text(printer, line, length);
        life_write_line(printer, "");
        line += length + 1;
    }
}
