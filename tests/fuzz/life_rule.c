/* A rule that is read must be spelt as one that reads the same. */
#include <string.h>

#include "check.h"
#include "life/rule/rule_internal.h"
#include "life/rule/store.h"

static void check_spelling(struct life_rule_store *store, const struct rule *rule, const char *text)
{
    struct rule again;
    struct error error;
    CHECK_THAT(life_rule_find(store, text, NULL, &again, &error), "%s", error.message);
    CHECK_THAT(life_rule_equal(rule, &again), "%s", text);
}

int LLVMFuzzerTestOneInput(const unsigned char *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    struct life_rule_store store = {0};
    struct rule rule;
    struct error error;
    if (text && life_rule_find(&store, text, NULL, &rule, &error)) {
        check_spelling(&store, &rule, rule_text(&rule).text);
        check_spelling(&store, &rule, life_rule_text_survival_first(&rule).text);
        CHECK(life_rule_symmetries(&rule) & 1);
    }
    life_rule_store_clear(&store);
    free(text);
    return 0;
}
