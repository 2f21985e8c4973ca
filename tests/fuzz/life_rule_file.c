/* A .rule file that is read must give only its own states, and respect the symmetries that it
 * claims.
 */
#include "base/random.h"
#include "check.h"
#include "life/cells/orientation.h"
#include "life/rule/store.h"
#include "life/rule/table.h"

static void check_neighbourhood(const struct life_table *table, struct random *dice)
{
    uint8_t cells[9], turned[9];
    for (int i = 0; i < 9; i++)
        cells[i] = (uint8_t)random_below(dice, random_below(dice, 2) ? table->states : 2);
    unsigned next = life_table_next(table, cells);
    CHECK(next < table->states);
    for (unsigned orientation = 0; orientation < ORIENT_COUNT; orientation++) {
        for (int i = 0; i < 9; i++) {
            int64_t x = i % 3 - 1, y = i / 3 - 1;
            orient_point(orientation, &x, &y);
            turned[4 + 3 * y + x] = cells[i];
        }
        CHECK(!(table->symmetries >> orientation & 1) || life_table_next(table, turned) == next);
    }
}

int LLVMFuzzerTestOneInput(const unsigned char *data, size_t size)
{
    struct life_rule_store store = {0};
    struct random dice = {0};
    struct error error = {0};
    struct rule rule;
    struct input *input = input_from_memory("<fuzz>", data, size, &error);
    bool read = input && life_rule_read(&store, input, &rule, &error);
    CHECK(read || *error.message);
    for (int trial = 0; read && trial < 32; trial++)
        check_neighbourhood(rule.table, &dice);
    input_close(input);
    life_rule_store_clear(&store);
    return 0;
}
