/* A template: some generations of a pattern, drawn with cells that are alive, dead or open. Its
 * text is described in life-template(5). */
#ifndef BOARDTOOLS_LIFE_SOLVER_TEMPLATE_H
#define BOARDTOOLS_LIFE_SOLVER_TEMPLATE_H

#include <stdint.h>

#include "base/input.h"

enum { LIFE_TEMPLATE_LIMIT = 1 << 16 }; /* on the rectangle's cells, times the generations */

enum life_template_cell {
    LIFE_TEMPLATE_DEAD,
    LIFE_TEMPLATE_ALIVE,
    LIFE_TEMPLATE_OPEN,
    LIFE_TEMPLATE_AS_FIRST, /* as it is in generation 0 */
};

struct life_template { /* A zeroed struct can be cleared. */
    int64_t width, height;
    uint64_t last; /* generation that is drawn */
    struct life_drawing {
        uint64_t first, last; /* generations */
        uint8_t *cells;       /* in reading order */
    } * drawings;             /* in the order of their generations */
    size_t count, capacity;
};

/* The template must be cleared, also after a failure. */
bool life_template_read(struct input *input, struct life_template *template, struct error *error);
void life_template_clear(struct life_template *template);

/* NULL if that generation is not drawn. */
const struct life_drawing *life_template_drawing(const struct life_template *template,
                                                 uint64_t generation);

/* Counted from the top left corner. All around the drawing is dead. */
static inline enum life_template_cell life_template_at(const struct life_template *template,
                                                       const struct life_drawing *drawing,
                                                       int64_t x, int64_t y)
{
    bool is_inside = x >= 0 && x < template->width && y >= 0 && y < template->height;
    return is_inside ? drawing->cells[y * template->width + x] : LIFE_TEMPLATE_DEAD;
}

#endif
