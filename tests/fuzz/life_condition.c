/* Any text as a condition of lifeinfo --select, which is then tested on a report. */
#include <string.h>

#include "check.h"
#include "life/analysis/condition.h"

int LLVMFuzzerTestOneInput(const unsigned char *data, size_t size)
{
    struct error error;
    struct life_condition condition;
    char *text = strndup((const char *)data, size);
    CHECK(text);
    if (life_condition_parse(text, &condition, &error)) {
        struct board board = {cells_new(&error), .rule = rule_conway()};
        struct life_report report = {KIND_SETTLES, .lifespan = 3000, .counted = true};
        CHECK(board.cells && life_census_add(&report.census, "xq4_153", 2, NULL, NULL, &error));
        bool holds = life_condition_holds(&condition, &report, &board, "fuzz");
        condition.orders ^= 7; /* the opposite comparison */
        CHECK(!holds || !life_condition_holds(&condition, &report, &board, "fuzz"));
        life_report_clear(&report);
        board_clear(&board);
    }
    free(text);
    return 0;
}
