#include "lem/level/plan_internal.h"

#include <stdlib.h>

#include "base/memory.h"
#include "lem/level/fields.h"

bool plan_add(struct plan *plan, struct assignment assignment, struct error *error)
{
    if (!RESERVE(plan->items, plan->capacity, plan->count + 1, error))
        return false;
    plan->items[plan->count++] = assignment;
    return true;
}

bool lem_plan_copy(struct plan *plan, const struct plan *from, struct error *error)
{
    plan->count = 0;
    for (size_t i = 0; i < from->count; i++)
        if (!plan_add(plan, from->items[i], error))
            return false;
    return true;
}

bool lem_read_assignment(struct assignment *assignment, const struct json *item, int lemmings,
                         bool has_frame, struct error *error)
{
    const struct json *skill;
    const struct json_field fields[] = {
        {"lemming_id", JSON_NUMBER, REQUIRED, .number = &assignment->lemming, .most = lemmings - 1,
         .why_most = "ids count from 0"},
        {"skill", JSON_STRING, REQUIRED, .value = &skill},
        {has_frame ? "frame" : NULL, JSON_NUMBER, REQUIRED, .number = &assignment->frame,
         .most = FRAME_LIMIT},
        {0},
    };
    return lem_read_fields(item, "an assignment", fields, error) &&
           lem_read_skill(skill, &assignment->skill, error);
}

bool lem_plan_from_json(struct plan *plan, const struct json *list, int lemmings,
                        struct error *error)
{
    plan->count = 0;
    for (const struct json *item = list->first; item; item = item->next) {
        struct assignment assignment;
        if (!lem_read_assignment(&assignment, item, lemmings, true, error) ||
            !plan_add(plan, assignment, error))
            return false;
    }
    return true;
}

bool lem_plan_from_document(struct plan *plan, const struct json *document, int lemmings,
                            struct error *error)
{
    const struct json *list;
    const struct json_field fields[] = {{"assignments", JSON_ARRAY, REQUIRED, .value = &list}, {0}};
    return lem_read_fields(document, "a plan", fields, error) &&
           lem_plan_from_json(plan, list, lemmings, error);
}

void plan_clear(struct plan *plan)
{
    free(plan->items);
    *plan = (struct plan){0};
}

void lem_plan_write(const struct plan *plan, struct output *output)
{
    output_text(output, "  \"assignments\": [");
    for (size_t i = 0; i < plan->count; i++) {
        const struct assignment *item = &plan->items[i];
        bt_output_printf(output, "%s\n    {\"lemming_id\": %d, \"skill\": \"%s\", \"frame\": %d}",
                         i ? "," : "", item->lemming, lem_skill_name(item->skill), item->frame);
    }
    output_text(output, plan->count ? "\n  ]" : "]");
}
