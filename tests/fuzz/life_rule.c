/* A rule that is read must be spelt as one that reads the same. */
#include <string.h>

#include "check.h"
#include "life/rule/rule_internal.h"

int LLVMFuzzerTestOneInput(const unsigned char *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    struct rule rule, again;
    struct error error;
    if (text && rule_parse(text, &rule, &error)) {
        CHECK(rule_parse(rule_text(&rule).text, &again, &error) && life_rule_equal(&rule, &again));
        CHECK(rule_parse(life_rule_text_survival_first(&rule).text, &again, &error) &&
              life_rule_equal(&rule, &again));
    }
    free(text);
    return 0;
}
