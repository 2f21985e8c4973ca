#include "lem/analysis/graph.h"

static const char *way_name(int by)
{
    return by == BY_WALKING ? "walk" : by == BY_FALLING ? "fall" : lem_skill_name((enum skill)by);
}

static void write_link(const struct link *link, struct output *output)
{
    if (link->from == NO_REGION)
        output_text(output, "{\"from\":\"entrance\"");
    else
        bt_output_printf(output, "{\"from\":%d", link->from);
    if (link->to == TO_EXIT)
        output_text(output, ",\"to\":\"exit\"");
    else
        bt_output_printf(output, ",\"to\":%d", link->to);
    bt_output_printf(output, ",\"by\":\"%s\",\"skills\":%d,\"x\":%d,\"y\":%d,\"facing\":\"%s\"}",
                     way_name(link->by), link->count, link->x, link->y,
                     lem_facing_name(link->facing));
}

void lem_graph_write_json(const struct regions *regions, const struct links *links,
                          struct output *output)
{
    output_text(output, "{\"regions\":[");
    for (int i = 0; i < regions->count; i++) {
        const struct region *region = &regions->items[i];
        bt_output_printf(output,
                         "%s{\"id\":%d,\"left\":[%d,%d],\"right\":[%d,%d],\"reach\":\"%s\"}",
                         i ? "," : "", i, region->left->x, region->left->y, region->right->x,
                         region->right->y, lem_reach_name(region->reach));
    }
    output_text(output, "],\"links\":[");
    for (size_t i = 0; i < links->count; i++) {
        output_text(output, i ? "," : "");
        write_link(&links->items[i], output);
    }
    output_text(output, "]}\n");
}

static void write_node(const struct region *region, struct output *output)
{
    bt_output_printf(output, "\"(%d, %d) to (%d, %d)\"", region->left->x, region->left->y,
                     region->right->x, region->right->y);
}

static void write_edge(const struct regions *regions, const struct link *link,
                       struct output *output)
{
    output_text(output, "  ");
    if (link->from == NO_REGION)
        bt_output_printf(output, "\"entrance (%d, %d)\"", link->x, link->y);
    else
        write_node(&regions->items[link->from], output);
    output_text(output, " -> ");
    if (link->to == TO_EXIT)
        output_text(output, "exit");
    else
        write_node(&regions->items[link->to], output);
    if (link->count > 1)
        bt_output_printf(output, " [label=\"%d %ss\"", link->count, way_name(link->by));
    else
        bt_output_printf(output, " [label=%s", way_name(link->by));
    output_text(output, link->count ? ", style=dashed]\n" : "]\n");
}

void lem_graph_write_dot(const struct regions *regions, const struct links *links,
                         struct output *output)
{
    output_text(output, "digraph {\n");
    for (size_t i = 0; i < links->count; i++) {
        const struct link *link = &links->items[i];
        if (link->from == NO_REGION || regions->items[link->from].reach != REACH_NONE)
            write_edge(regions, link, output);
    }
    output_text(output, "}\n");
}
