#include "life/analysis/condition.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/number_internal.h"
#include "base/text.h"
#include "life/analysis/report_keys.h"

enum { LESS = 1, EQUAL = 2, GREATER = 4 };

static const struct condition_key {
    const char *name;
    int type;
    bool of_board; /* It needs no analysis. */
} keys[] = {
    {"population", VALUE_NUMBER, true},
    {"generation", VALUE_NUMBER, true},
    {"rule", VALUE_TEXT, true},
    {"file", VALUE_TEXT, true},
    {"title", VALUE_TEXT, true},
    {"symmetry", VALUE_TEXT, false},
    {"kind", VALUE_TEXT, false},
    {"period", VALUE_NUMBER, false},
    {"mod", VALUE_NUMBER, false},
    {"dx", VALUE_NUMBER, false},
    {"dy", VALUE_NUMBER, false},
    {"apgcode", VALUE_TEXT, false},
    {"name", VALUE_TEXT, false},
    {"heat", VALUE_NUMBER, false},
    {"speed", VALUE_TEXT, false},
    {"direction", VALUE_TEXT, false},
    {"volatility", VALUE_NUMBER, false},
    {"rotor", VALUE_NUMBER, false},
    {"stator", VALUE_NUMBER, false},
    {"min_population", VALUE_NUMBER, false},
    {"max_population", VALUE_NUMBER, false},
    {"min_rule", VALUE_TEXT, false},
    {"max_rule", VALUE_TEXT, false},
    {"lifespan", VALUE_NUMBER, false},
    {"final_population", VALUE_NUMBER, false},
    {"census", VALUE_CENSUS, false},
    {"cells_per_period", VALUE_NUMBER, false},
    {"emits", VALUE_CENSUS, false},
    {"suspect", VALUE_TEXT, false},
    {"generations_tried", VALUE_NUMBER, false},
};

/* The longer come first. */
static const struct {
    const char *text;
    unsigned orders;
} comparisons[] = {
    {"<=", LESS | EQUAL},   {">=", GREATER | EQUAL},
    {"!=", LESS | GREATER}, {"==", EQUAL},
    {"=", EQUAL},           {"<", LESS},
    {">", GREATER},
};

static const char word_letters[] = "abcdefghijklmnopqrstuvwxyz0123456789_";

static bool is_word(const char *word, const char *text, size_t length)
{
    return strlen(word) == length && memcmp(word, text, length) == 0;
}

/* NULL on failure. */
static const struct condition_key *read_key(const char **at, struct life_condition *condition,
                                            struct error *error)
{
    size_t length = strspn(*at, word_letters);
    const struct condition_key *key = keys;
    while (key < keys + COUNT_OF(keys) && !is_word(key->name, *at, length))
        key++;
    if (key == keys + COUNT_OF(keys)) {
        error_set(error,
                  "'%.*s' is no key to select by; write, say, lifespan>3000 or kind=spaceship",
                  (int)MIN(strcspn(*at, "<>=!"), 80), *at);
        return NULL;
    }
    *at += length;
    if (key->type != VALUE_CENSUS)
        return key;
    condition->code = *at + (**at == '.');
    condition->code_length = strspn(condition->code, word_letters);
    if (**at != '.' || condition->code[0] != 'x') {
        error_set(error, "expected an apgcode after the key, as in %s.xq4_153>0", key->name);
        return NULL;
    }
    *at = condition->code + condition->code_length;
    return key;
}

static bool read_number(struct life_condition *condition, struct error *error)
{
    const char *at = condition->text, *end = at + condition->text_length;
    uint64_t count;
    char *stop;
    if (bt_scan_count(&at, &count) && at == end) {
        condition->number = count;
        return true;
    }
    condition->number = strtold(condition->text, &stop);
    return (stop == end && isfinite(condition->number)) ||
           FAIL(error, "%s is compared with one number, not '%.80s'; repeat --select for more",
                condition->key, condition->text);
}

static bool check_text(const struct life_condition *condition, struct error *error)
{
    if (condition->orders != EQUAL && condition->orders != (LESS | GREATER))
        return FAIL(error, "%s is text, which takes only = and !=", condition->key);
    bool quoted = condition->text[-1] == '"';
    if (!quoted && strpbrk(condition->text, " &|,") && strpbrk(condition->text, "=<>"))
        return FAIL(
            error,
            "'%.80s' looks like another condition; repeat --select for more, or put the text in double quotes",
            condition->text);
    if (strcmp(condition->key, "kind") != 0)
        return true;
    for (size_t i = 0; life_kind_key(i); i++)
        if (is_word(life_kind_key(i), condition->text, condition->text_length))
            return true;
    return FAIL(error,
                "'%.80s' is no kind: those are empty, still_life, oscillator, spaceship, settles, "
                "linear_growth and unknown",
                condition->text);
}

/* The value may be in double quotes, as in jq. */
static void read_value(const char *at, struct life_condition *condition)
{
    const char *end = bt_text_trim_blanks(at, at + strlen(at));
    bool quoted = end - at >= 2 && *at == '"' && end[-1] == '"';
    condition->text = at + quoted;
    condition->text_length = (size_t)(end - at) - 2 * (size_t)quoted;
}

bool life_condition_parse(const char *text, struct life_condition *condition, struct error *error)
{
    *condition = (struct life_condition){0};
    const char *at = bt_text_skip_blanks(text);
    const struct condition_key *key = read_key(&at, condition, error);
    if (!key)
        return false;
    condition->key = key->name;
    condition->needs_analysis = !key->of_board;
    at = bt_text_skip_blanks(at);
    for (size_t i = 0; i < COUNT_OF(comparisons) && !condition->orders; i++)
        if (bt_text_starts_with(at, comparisons[i].text)) {
            condition->orders = comparisons[i].orders;
            read_value(bt_text_skip_blanks(at + strlen(comparisons[i].text)), condition);
        }
    if (!condition->orders)
        return FAIL(error,
                    "expected =, !=, <, <=, > or >= after %s; quote it, or the shell takes "
                    "< and > for its own",
                    key->name);
    if (!condition->text_length)
        return FAIL(error, "expected a value to compare %s with", key->name);
    return key->type == VALUE_TEXT ? check_text(condition, error) : read_number(condition, error);
}

struct condition_test {
    const struct life_condition *condition;
    bool holds;
};

static void test_value(void *context, const struct life_report_value *value)
{
    struct condition_test *test = context;
    const struct life_condition *condition = test->condition;
    if (value->type == VALUE_NULL || strcmp(value->key, condition->key) != 0)
        return;
    long double number = value->type == VALUE_NUMBER ? strtold(value->text, NULL) : 0;
    for (size_t i = 0; value->type == VALUE_CENSUS && i < value->census->count; i++)
        if (is_word(value->census->rows[i].code, condition->code, condition->code_length))
            number = value->census->rows[i].count;
    unsigned order = number < condition->number   ? LESS
                     : number > condition->number ? GREATER
                                                  : EQUAL;
    if (value->type == VALUE_TEXT)
        order = is_word(value->text, condition->text, condition->text_length) ? EQUAL : LESS;
    test->holds = order & condition->orders;
}

bool life_condition_holds(const struct life_condition *condition, const struct life_report *report,
                          const struct board *board, const char *file)
{
    struct condition_test test = {condition, false};
    life_report_each_value(report, board, file, test_value, &test);
    return test.holds;
}
