#include "life/solver/sat/reply.h"

#include <stdlib.h>
#include <string.h>

#include "base/number_internal.h"

static bool take_status(struct reply *reply, const char *word, struct error *error)
{
    static const struct {
        const char *word;
        enum sat_verdict verdict;
    } statuses[] = {
        {"SATISFIABLE", SAT_SATISFIABLE}, {"UNSATISFIABLE", SAT_UNSATISFIABLE},
        {"UNKNOWN", SAT_UNKNOWN},         {"INDETERMINATE", SAT_UNKNOWN},
        {"TIMEOUT", SAT_UNKNOWN},
    };
    if (reply->has_status)
        return FAIL(error, "it gave two answers");
    for (size_t i = 0; i < COUNT_OF(statuses); i++)
        if (strcmp(word, statuses[i].word) == 0) {
            reply->verdict = statuses[i].verdict;
            reply->has_status = true;
        }
    return reply->has_status || FAIL(error, "it answered '%s'", word);
}

static bool take_value(struct reply *reply, const char *word, struct error *error)
{
    const char *at = word;
    int64_t value;
    if (!bt_scan_signed(&at, &value) || *at || value < -reply->variable_count ||
        value > reply->variable_count)
        return FAIL(error, "it gave the value '%s', which is no literal of the formula", word);
    reply->model[llabs(value)] = value > 0;
    reply->has_all_values = value == 0;
    return true;
}

static bool end_word(struct reply *reply, struct error *error)
{
    size_t length = reply->word_length;
    if (!length)
        return true;
    reply->word[length] = '\0';
    reply->word_length = 0;
    switch (reply->line_kind) {
    case 0:
        reply->line_kind = (char)(length == 1 ? reply->word[0] : '?');
        reply->has_comment |= reply->line_kind == 'c';
        return true;
    case 's': return take_status(reply, reply->word, error);
    case 'v': return take_value(reply, reply->word, error);
    default: return true;
    }
}

bool life_reply_read(struct reply *reply, const char *bytes, size_t size, struct error *error)
{
    for (size_t i = 0; i < size; i++) {
        if (!strchr(" \t\r\n", bytes[i])) {
            /* A word that is cut off here is too long to be valid in any case. */
            if (reply->word_length < sizeof reply->word - 1)
                reply->word[reply->word_length++] = bytes[i];
        } else if (!end_word(reply, error)) {
            return false;
        }
        if (bytes[i] == '\n')
            reply->line_kind = 0;
    }
    return true;
}

bool life_reply_finish(struct reply *reply, struct error *error)
{
    if (!end_word(reply, error))
        return false;
    if (!reply->has_status && !reply->has_comment) /* CaDiCaL gives up with only a comment. */
        return FAIL(error, "it printed neither 's SATISFIABLE' nor 's UNSATISFIABLE'");
    if (reply->verdict == SAT_SATISFIABLE && !reply->has_all_values)
        return FAIL(error, "it found a solution, but printed no whole list of 'v' lines");
    return true;
}
