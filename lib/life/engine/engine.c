#include "life/engine/engine.h"

#include <stdlib.h>

#include "base/memory.h"

bool life_engine_load(struct engine **engine, const struct engine_type *type,
                      const struct engine_setup *setup, const struct cells *cells,
                      uint64_t generation, struct error *error)
{
    if (!*engine && !(*engine = bt_allocate(1, type->size, error)))
        return false;
    **engine = (struct engine){.type = type, .setup = setup, .generation = generation};
    return type->load(*engine, cells, error);
}

bool life_engine_count_cells(struct engine *engine, uint128 *population, struct error *error)
{
    struct cells *cells = engine->type->cells(engine, error);
    if (!cells)
        return false;
    *population = cells_population(cells);
    cells_free(cells);
    return true;
}

void life_engine_free(struct engine **engine)
{
    if (*engine)
        (*engine)->type->release(*engine);
    free(*engine);
    *engine = NULL;
}

bool life_is_near_limit(const struct cells *cells)
{
    const int64_t safe =
        COORDINATE_LIMIT - (INT64_C(1) << 56); /* Crossing this would take years. */
    return !box_encloses((struct box){-safe, -safe, 2 * safe, 2 * safe}, cells_bounds(cells));
}
