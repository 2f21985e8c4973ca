/* Any text as a template. What is read has drawings of one size, in rising generations, and a small
 * one can be encoded. */
#include "check.h"
#include "life/solver/box.h"

static void check_template(const struct life_template *template)
{
    int64_t area = template->width * template->height;
    CHECK(area > 0 && (uint64_t)area * MAX(template->last, 1) <= LIFE_TEMPLATE_LIMIT);
    for (size_t i = 0; i < template->count; i++) {
        const struct life_drawing *drawing = &template->drawings[i];
        CHECK(drawing->first <= drawing->last && (!i || drawing[-1].last < drawing->first));
        for (int64_t cell = 0; cell < area; cell++)
            CHECK(drawing->cells[cell] <=
                  (drawing->first ? LIFE_TEMPLATE_AS_FIRST : LIFE_TEMPLATE_OPEN));
    }
    if (area > 16 || template->last > 3)
        return;
    struct error error;
    struct spacetime spacetime;
    struct box_question question = {rule_conway(), template->width, template->height,
                                    .motion.period = template->last % 2 ? 0 : 2,
                                    .template = template};
    CHECK(life_box_encode(&question, &spacetime, &error));
    life_spacetime_clear(&spacetime);
}

int LLVMFuzzerTestOneInput(const unsigned char *data, size_t size)
{
    struct error error;
    struct life_template template = {0};
    struct input *input = input_from_memory("template", data, size, &error);
    if (input && life_template_read(input, &template, &error))
        check_template(&template);
    life_template_clear(&template);
    input_close(input);
    return 0;
}
