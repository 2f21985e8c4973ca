#include "life/analysis/forms.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/map.h"
#include "base/memory.h"
#include "base/random.h"
#include "life/analysis/names.h"
#include "life/analysis/object.h"
#include "life/analysis/separate.h"

enum { BYTES_KEPT = 32 << 20 };

struct form {
    struct rule rule;
    unsigned parity;     /* of the generation, where that matters */
    struct points shape; /* On the plane, its corner is (0,0). */
    uint64_t tried;      /* generations */
    struct orbit orbit;
    struct box reach;

    /* Once it has been taken apart, it has a code or else parts. */
    char *code;
    const char *name;
    struct form **parts;
    size_t part_count;
};

struct forms {
    struct universe *universe;
    struct form **all;
    size_t count, capacity, bytes;
    struct map index_of; /* by a hash of the shape */
};

struct forms *life_forms_new(struct error *error)
{
    struct forms *forms = bt_allocate(1, sizeof *forms, error);
    struct universe_settings settings = {.engine = ENGINE_TILE};
    if (forms && !(forms->universe = universe_new(&settings, error))) {
        free(forms);
        return NULL;
    }
    return forms;
}

static void forget_all(struct forms *forms)
{
    for (size_t i = 0; i < forms->count; i++) {
        struct form *form = forms->all[i];
        life_points_clear(&form->shape);
        life_orbit_clear(&form->orbit);
        free(form->code);
        free(form->parts);
        free(form);
    }
    forms->count = forms->bytes = 0;
    bt_map_clear(&forms->index_of);
}

void life_forms_free(struct forms *forms)
{
    if (!forms)
        return;
    forget_all(forms);
    universe_free(forms->universe);
    free(forms->all);
    free(forms);
}

void life_forms_tidy(struct forms *forms)
{
    if (forms->bytes > BYTES_KEPT)
        forget_all(forms);
}

static bool has_shape(const struct form *form, const struct points *cells, struct point origin)
{
    for (size_t i = 0; i < cells->count; i++)
        if (!point_equal(cells->at[i], point_moved(form->shape.at[i], origin.x, origin.y)))
            return false;
    return true;
}

static struct form *add_form(struct forms *forms, struct map_key key, const struct points *cells,
                             struct point origin, struct error *error)
{
    struct form *form;
    if (!RESERVE(forms->all, forms->capacity, forms->count + 1, error) ||
        !(form = bt_allocate(1, sizeof *form, error)))
        return NULL;
    forms->all[forms->count++] = form;
    forms->bytes += sizeof *form + cells->count * sizeof *cells->at;
    for (size_t i = 0; i < cells->count; i++)
        if (!life_points_add(&form->shape, point_moved(cells->at[i], -origin.x, -origin.y), error))
            return NULL;
    return bt_map_put(&forms->index_of, key, forms->count - 1, error) ? form : NULL;
}

/* NULL on failure. */
static struct form *look_up(struct forms *forms, const struct rule *rule, unsigned parity,
                            const struct points *cells, struct point origin, struct error *error)
{
    struct map_key key = {0, 2 * cells->count + parity};
    for (size_t i = 0; i < cells->count; i++)
        key.first = hash_pair(key.first, (uint64_t)(cells->at[i].x - origin.x) +
                                             ((uint64_t)(cells->at[i].y - origin.y) << 32) + 1);
    uint64_t index;
    if (bt_map_get(&forms->index_of, key, &index) &&
        life_rule_equal(&forms->all[index]->rule, rule) &&
        has_shape(forms->all[index], cells, origin))
        return forms->all[index];
    struct form *form = add_form(forms, key, cells, origin, error);
    if (form) {
        form->rule = *rule;
        form->parity = parity;
    }
    return form;
}

/* Each phase is moved back by the way come so far, which is rounded both ways. */
static struct box measure_reach(const struct orbit *orbit)
{
    struct box reach = {0};
    int64_t period = (int64_t)orbit->motion.period;
    for (int64_t t = 0; t < period; t++) {
        struct box box = life_points_bounds(&orbit->phases[t]);
        int64_t way_x = -orbit->motion.dx * t, way_y = -orbit->motion.dy * t;
        reach = box_union(reach, (struct box){box.x + floor_divide(way_x, period),
                                              box.y + floor_divide(way_y, period),
                                              box.width + (way_x % period != 0),
                                              box.height + (way_y % period != 0)});
    }
    return reach;
}

/* Its cells are NULL on failure. */
static struct board board_of(const struct form *form, const struct points *cells,
                             struct error *error)
{
    return (struct board){life_points_to_cells(cells, error), form->rule,
                          .generation = form->parity};
}

static bool study(struct forms *forms, struct form *form, uint64_t limit, struct error *error)
{
    if (form->orbit.motion.period || limit <= form->tried)
        return true;
    struct board board = board_of(form, &form->shape, error);
    bool done =
        board.cells && life_orbit_record(&form->orbit, forms->universe, &board, limit, error);
    board_clear(&board);
    if (done) {
        form->tried = limit;
        form->reach = measure_reach(&form->orbit);
        forms->bytes += form->orbit.cell_count * sizeof(struct point);
    }
    return done;
}

bool life_forms_identify(struct forms *forms, const struct board *setting,
                         const struct points *cells, uint64_t limit, struct piece *piece,
                         struct error *error)
{
    const struct rule *rule = &setting->rule;
    struct box box = grid_is_bounded(&rule->grid) ? (struct box){0} : life_points_bounds(cells);
    struct point origin = {box.x, box.y};
    struct form *form =
        look_up(forms, rule, setting->generation % motion_stride(rule), cells, origin, error);
    if (!form || !study(forms, form, limit, error))
        return false;
    uint64_t period = form->orbit.motion.period;
    *piece =
        (struct piece){form, period && period <= limit ? &form->orbit : NULL, origin, form->reach};
    piece->reach.x += origin.x;
    piece->reach.y += origin.y;
    return true;
}

static bool find_code(struct forms *forms, struct form *form, struct error *error)
{
    struct motion motion = form->orbit.motion;
    struct board board = board_of(form, &form->shape, error);
    bool done =
        board.cells && life_object_code(forms->universe, &board, motion, &form->code, error);
    board_clear(&board);
    if (done && !form->code &&
        asprintf(&form->code, "ov_%s", life_object_class(motion, form->shape.count).text) < 0) {
        form->code = NULL;
        done = FAIL_MEMORY(error);
    }
    if (done)
        form->name = life_object_name(&form->rule, form->code);
    return done;
}

/* Finds the form of a part of `whole`, which is NULL only if the part is too large. */
static bool find_part(struct forms *forms, const struct form *whole, const struct points *cells,
                      struct form **part, struct error *error)
{
    struct board setting = {.rule = whole->rule, .generation = whole->parity};
    struct piece piece;
    if (!life_forms_identify(forms, &setting, cells, whole->orbit.motion.period, &piece, error))
        return false;
    *part = piece.orbit ? piece.form : NULL;
    return true;
}

/* The same on a bounded grid, where a part that would live on the plane takes that form. */
static bool find_flat_part(struct forms *forms, const struct form *whole,
                           const struct points *cells, struct form **part, struct error *error)
{
    struct form on_plane = {whole->rule, whole->parity, .orbit.motion = whole->orbit.motion};
    on_plane.rule.grid = (struct grid){0};
    struct board board = board_of(whole, cells, error);
    struct points flat = {0};
    bool done = board.cells &&
                life_cells_replace(&board.cells, life_object_laid_flat(&board, error)) &&
                life_points_read(&flat, board.cells, error) &&
                (flat.count != cells->count || find_part(forms, &on_plane, &flat, part, error));
    board_clear(&board);
    life_points_clear(&flat);
    return done;
}

static bool find_parts(struct forms *forms, struct form *form, const struct groups *groups,
                       struct error *error)
{
    struct form **parts = bt_allocate(groups->count, sizeof(struct form *), error);
    bool done = parts, divisible = true;
    for (size_t i = 0; done && divisible && i < groups->count; i++) {
        struct points cells = groups_at(groups, i);
        if (grid_is_bounded(&form->rule.grid))
            done = find_flat_part(forms, form, &cells, &parts[i], error);
        if (done && !parts[i] && groups->count > 1)
            done = find_part(forms, form, &cells, &parts[i], error);
        divisible = parts[i];
    }
    if (done && divisible) {
        form->parts = parts;
        form->part_count = groups->count;
        return true;
    }
    free(parts);
    return done && find_code(forms, form, error);
}

static bool take_apart(struct forms *forms, struct form *form, struct error *error)
{
    struct groups groups = {0};
    bool done = life_orbit_separate(&form->orbit, &form->rule, form->parity, &groups, error) &&
                find_parts(forms, form, &groups, error);
    life_groups_clear(&groups);
    return done;
}

static bool count_form(struct forms *forms, struct form *form, struct tally *tally,
                       struct error *error)
{
    if (!form->code && !form->parts && !take_apart(forms, form, error))
        return false;
    for (size_t i = 0; i < form->part_count; i++)
        if (!count_form(forms, form->parts[i], tally, error))
            return false;
    return !form->code || life_tally_add(tally, form->code, 1, form->name, NULL, error);
}

bool life_forms_count(struct forms *forms, const struct piece *piece, struct tally *tally,
                      struct error *error)
{
    return count_form(forms, piece->form, tally, error);
}
