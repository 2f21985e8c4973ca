/* A census as text. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/number_internal.h"
#include "base/text.h"
#include "life/analysis/census.h"

enum { FIELD_ROOM = 1024 };
enum census_column { COUNT, CODE, NAME, SAMPLE, FIELDS };

static void write_field(const char *text, struct output *output)
{
    char plain[FIELD_ROOM];
    bt_text_make_plain(plain, sizeof plain, text ? text : "", false);
    bt_output_printf(output, "\t%s", plain);
}

void life_census_write(const struct life_census *census, bool with_samples, struct output *output)
{
    for (size_t i = 0; i < census->count; i++) {
        const struct life_census_row *row = &census->rows[i];
        bt_output_printf(output, "%" PRIu64 "\t", row->count);
        output_text(output, row->code);
        write_field(row->name, output);
        if (with_samples)
            write_field(row->sample, output);
        bt_output_char(output, '\n');
    }
}

static void write_member(const char *key, const char *text, struct output *output)
{
    if (text) {
        bt_output_printf(output, ",\"%s\":", key);
        bt_json_write_text(output, text);
    }
}

void life_census_write_json(const struct life_census *census, bool with_samples,
                            struct output *output)
{
    for (size_t i = 0; i < census->count; i++) {
        const struct life_census_row *row = &census->rows[i];
        bt_output_printf(output, "{\"count\":%" PRIu64, row->count);
        write_member("apgcode", row->code, output);
        write_member("name", row->name, output);
        write_member("sample", with_samples ? row->sample : NULL, output);
        output_text(output, "}\n");
    }
}

/* Cuts the text at its tabs, and drops the spaces around each field. Missing fields are empty. */
static char *cut_fields(char *text, char *fields[FIELDS])
{
    for (size_t i = 0; i < FIELDS; i++) {
        fields[i] = text += strspn(text, " ");
        char *end = text += strcspn(text, "\t");
        text += *text != '\0';
        while (end > fields[i] && end[-1] == ' ')
            end--;
        *end = '\0';
    }
    return text + strspn(text, " \t");
}

/* `line` holds a copy of the text that may be cut up. */
static bool read_row(struct life_census *census, struct input *input, const struct bt_line *line,
                     char *text, struct error *error)
{
    static const char letters[] = "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    char *fields[FIELDS];
    const char *rest = cut_fields(text + strspn(text, " \t"), fields), *at = fields[COUNT];
    uint64_t count;
    if (!bt_scan_unsigned(&at, &count) || *at)
        return FAIL_IN(error, input, line, at, "expected a count and a tab, as in a census");
    at = fields[CODE] + strspn(fields[CODE], letters);
    if (*at || at == fields[CODE])
        return FAIL_IN(error, input, line, at, "expected an apgcode");
    if (*rest)
        return FAIL_IN(error, input, line, rest, "a census has at most %d columns", FIELDS);
    return life_census_add(census, fields[CODE], count, fields[NAME], fields[SAMPLE], error);
}

bool life_census_read(struct life_census *census, struct input *input, struct error *error)
{
    struct bt_line line;
    enum read_result result;
    while ((result = input_line(input, &line, error)) == READ_OK) {
        if (!*bt_text_skip_blanks(line.text))
            continue;
        char *copy = strdup(line.text);
        line.text = copy;
        bool done = copy ? read_row(census, input, &line, copy, error) : FAIL_MEMORY(error);
        free(copy);
        if (!done) {
            bt_error_locate(error, input_name(input), line.number, 0);
            return false;
        }
    }
    return result == READ_END;
}
