/* lemconv: turn pictures and Lix's levels into lemming levels, and levels into pictures. */
#include <stdio.h>
#include <stdlib.h>

#include "base/image/image.h"
#include "base/number_internal.h"
#include "base/text.h"
#include "cli/cli.h"
#include "cli/life_options.h"
#include "lem/format/level_write.h"
#include "lem/format/lix.h"
#include "lem/format/overrides.h"
#include "lem/format/picture.h"

enum { TO_JSON, TO_PNG };

static struct lem_overrides overrides;
static struct lem_picture_settings picture;
static struct read_settings includes;
static size_t to, edges;
static bool to_given, drop, picture_written;

static const char *format_name(size_t index)
{
    return index == TO_JSON ? "json" : index == TO_PNG ? "png" : NULL;
}

static const char *edges_name(size_t walled)
{
    return walled == 0 ? "void" : walled == 1 ? "walls" : NULL;
}

static bool parse_skills(const struct cli_option *option, const char *text, struct error *error)
{
    (void)option;
    overrides.has_skills = true;
    for (bool more = strcmp(text, "none") != 0; more; more = *text++ == ',') {
        char name[16];
        text = bt_text_skip_blanks(text);
        size_t length = strcspn(text, "=,");
        snprintf(name, sizeof name, "%.*s", (int)MIN(length, sizeof name), text);
        enum skill skill = SKILL_COUNT;
        if (strcmp(name, "all") != 0 && !lem_skill_named(name, &skill))
            return FAIL(error, "'%s' is no skill", name);
        uint64_t count;
        text += length;
        if (*text++ != '=' || !bt_scan_count(&text, &count) || count > SKILL_LIMIT ||
            (*text && *text != ','))
            return FAIL(error, "expected a count up to %d, as in %s=2", SKILL_LIMIT, name);
        for (enum skill each = 0; each < SKILL_COUNT; each++)
            if (each == skill || skill == SKILL_COUNT)
                overrides.skills[each] = (int)count;
    }
    return true;
}

static bool parse_air(const struct cli_option *option, const char *text, struct error *error)
{
    (void)option;
    text += *text == '#';
    picture.has_air = strlen(text) == 6 && strspn(text, "0123456789abcdefABCDEF") == 6;
    picture.air = (uint32_t)strtoul(text, NULL, 16);
    return picture.has_air || FAIL(error, "expected six hex digits, such as 87ceeb");
}

/* A square of `max` pixels that stands on the point. */
static bool parse_place(const struct cli_option *option, const char *text, struct error *error)
{
    struct cli_pair point;
    if (!cli_offset(&(struct cli_option){.value = &point}, text, error))
        return false;
    if (!box_contains((struct box){0, 0, MAP_SIZE_LIMIT, MAP_SIZE_LIMIT}, point.x, point.y))
        return FAIL(error, "X and Y must be from 0 to %d", MAP_SIZE_LIMIT - 1);
    int64_t side = (int64_t)option->max;
    *(struct box *)option->value = (struct box){point.x - side / 2, point.y - side + 1, side, side};
    return true;
}

#define COUNT(member) \
    .parse = cli_count, .value = &overrides.member.value, .given = &overrides.member.given

static const struct cli_option options[] = {
    {"to", 't', "FORMAT", "write this format (default: by the extension of -o, else json)",
     .parse = cli_choice, .value = &to, .given = &to_given, .choice = format_name},
    {"lemmings", 0, "N", "release N lemmings (for a picture: 20)", COUNT(lemmings), .min = 1,
     .max = LEMMING_LIMIT},
    {"target", 0, "N", "need N saved (for a picture: half)", COUNT(target), .max = LEMMING_LIMIT},
    {"skills", 0, "LIST",
     "give these skills only, as in builder=3,digger=1 (for a picture: all=10)",
     .parse = parse_skills},
    {"time-limit", 0, "FRAMES", "end after so many frames", COUNT(time_limit), .min = 1,
     .max = FRAME_LIMIT},
    {"interval", 0, "FRAMES", "release one every so many frames (for a picture: 30)",
     COUNT(spawn_interval), .max = FRAME_LIMIT},
    {"fuse", 0, "FRAMES", "let bombers carry on for so long", COUNT(fuse), .max = FRAME_LIMIT},
    {"trap-busy", 0, "FRAMES", "make each trap harmless for so long after a kill",
     COUNT(busy_frames), .max = FRAME_LIMIT},
    {"edges", 0, "KIND", "what lies beyond the sides and the top", .parse = cli_choice,
     .value = &edges, .given = &overrides.walled.given, .choice = edges_name},
    {"title", 0, "TEXT", "set the title", .parse = cli_text, .value = &overrides.title},
    {"author", 0, "TEXT", "set the author", .parse = cli_text, .value = &overrides.author},
    {"template", 0, "FILE", "take what a picture cannot show from this level", .parse = cli_text,
     .value = &picture.template_path},
    {"air", 0, "RRGGBB", "take this colour of a picture for air", .parse = parse_air},
    {"entrance", 0, "X,Y", "add an entrance to a picture", .parse = parse_place,
     .value = &picture.entrance, .max = 1},
    {"exit", 0, "X,Y", "add an exit to a picture, standing on this point", .parse = parse_place,
     .value = &picture.exit, .max = 6},
    {"include", 'I', "FOLDER", "take Lix's tiles from FOLDER", .parse = option_include_folder,
     .value = &includes},
    {"drop", 0, NULL, "leave out what a Lix level has that we cannot play, with a warning",
     .parse = cli_flag, .value = &drop},
    {0},
};

static const struct cli_tool tool = {
    .name = "lemconv",
    .operands = "[picture | level ...]",
    .summary =
        "Make a lemming level of a painted picture or of a Lix level, or a picture of a level.",
    .options = options,
    .examples = "lemconv cave.png | lemsolve | lemsim --every 4 | boardshow -o cave.gif\n"
                "lemconv --lemmings 10 --skills builder=2,digger=1 cave.png -o cave.json\n"
                "lemconv data/levels/demo.json -o demo.png\n"
                "lemconv -I lix/images lix/levels/tutorial/basic/diggers.txt -o diggers.json\n",
    .writes_pictures = true,
};

static _Noreturn void refuse_second_level(const struct input *input, const struct json *document)
{
    struct error error;
    bt_error_set_at(&error, input_name(input), document ? document->line : 0, 0,
                    "a picture holds one level, and this is a second");
    cli_fail(&error);
}

static bool write_level(struct level *level, const struct json *document, void *input,
                        struct error *error)
{
    if (picture_written)
        refuse_second_level(input, document);
    if (!lem_overrides_apply(&overrides, level, error))
        return false;
    if (to == TO_JSON)
        lem_write_level(level, true, cli_output());
    else if (!(picture_written = lem_picture_write(level, cli_output(), error)))
        return false;
    cli_flush();
    return true;
}

static bool read_lix(struct level *level, struct input *input, struct error *error)
{
    struct lix_folders folders = {includes.include_folders, 0, cli_protect};
    while (folders.count < INCLUDE_FOLDER_LIMIT && folders.paths[folders.count])
        folders.count++;
    const struct lem_lix_settings settings = {folders, drop, cli_warn};
    return lem_lix_read(level, input, &settings, error);
}

static void warn_of_no_exit(const struct level *level, const struct input *input)
{
    struct error warning;
    bt_error_set_at(&warning, input_name(input), 0, 0,
                    "the picture has no exit: paint one in pure green (0,255,0), or give --exit");
    if (!level->map.zone_count || level->map.zones[0].kind != ZONE_EXIT)
        cli_warn(&warning);
}

static bool convert(struct input *input, void *context, struct error *error)
{
    (void)context;
    bool is_picture = bt_image_sniff(input);
    if (!is_picture &&
        (picture.template_path || picture.has_air || picture.entrance.width || picture.exit.width))
        return FAIL(error,
                    "--template, --air, --entrance and --exit need a picture, and this is none");
    if (!is_picture && !lem_lix_sniff(input))
        return levels_each(input, &(struct level_stream){write_level, cli_report, input, NULL},
                           error);
    cli_protect_input(input);
    struct level level = {0};
    bool ok = (is_picture ? lem_picture_read(&level, input, &picture, error)
                          : read_lix(&level, input, error)) &&
              write_level(&level, NULL, input, error);
    if (ok && is_picture)
        warn_of_no_exit(&level, input);
    level_clear(&level);
    return ok;
}

static void choose_format(void)
{
    const char *path = cli_output_path() ? cli_output_path() : "";
    bool is_png = bt_text_ends_with(path, ".png") || bt_text_ends_with(path, ".png.gz");
    if (!to_given && is_png)
        to = TO_PNG;
    if (cli_names_picture(path) && (!is_png || to != TO_PNG))
        cli_usage_error(
            "%s is a picture's name, and lemconv's only pictures are PNG, named .png; boardshow draws",
            path);
    if (to == TO_PNG && bt_output_is_terminal(cli_output()))
        cli_usage_error("a PNG is not for a terminal; give -o FILE.png");
}

int main(int argc, char **argv)
{
    char **paths = cli_start(&tool, argc, argv);
    overrides.walled.value = edges;
    choose_format();
    if (to == TO_PNG)
        cli_protect(picture.template_path);
    cli_allow_in_place(to == TO_JSON);
    cli_each_input(paths, convert, NULL);
    return cli_finish();
}
