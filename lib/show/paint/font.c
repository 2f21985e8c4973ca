#include "show/paint/font.h"

#include "base/text.h"

enum { WIDEST = 5, SPACE_WIDTH = 2, LETTERS_A_STRIP = 14 };

/* From the space to the tilde. */
/* clang-format off */
static const char letters[][LETTERS_A_STRIP * (WIDEST + 1)] = {
    "      #     # #    # #    #   ##  #  ##   #       #   #                            ",
    "      #     # #    # #   #### ##  # #  #  #      #     #      #     #              ",
    "      #           ##### # #      #  #  #        #       #   # # #   #              ",
    "      #            # #   ###    #    ##         #       #    ###  #####       #### ",
    "      #           #####   # #  #    # # #       #       #   # # #   #              ",
    "                   # #  ####  #  ## #  #        #       #     #     #              ",
    "      #            # #    #   #  ##  ## #        #     #                 #         ",
    "                                                  #   #                 #          ",
    "                                                                                   ",
    "         #   ###    #    ###   ###     #  #####  ###  #####  ###   ###             ",
    "         #  #   #  ##   #   # #   #   ##  #     #         # #   # #   #            ",
    "        #   #  ## # #       #     #  # #  ####  ####     #  #   # #   # #      #   ",
    "        #   # # #   #     ##    ##  #  #      # #   #    #   ###  #   #            ",
    "       #    ##  #   #    #        # #####     # #   #   #   #   #  ####            ",
    "       #    #   #   #   #     #   #    #  #   # #   #   #   #   #     #            ",
    "#     #      ###  ##### #####  ###     #   ###   ###    #    ###   ###  #      #   ",
    "      #                                                                       #    ",
    "                                                                                   ",
    "                   ###   ###    #   ####   ###  ####  ####  ####   ###  #   # ###  ",
    "  #         #     #   # #   #  # #  #   # #   # #   # #     #     #   # #   #  #   ",
    " #    ####   #        # # ### #   # #   # #     #   # #     #     #     #   #  #   ",
    "#             #     ##  # # # #   # ####  #     #   # ###   ###   #  ## #####  #   ",
    " #    ####   #      #   # ### ##### #   # #     #   # #     #     #   # #   #  #   ",
    "  #         #           #     #   # #   # #   # #   # #     #     #   # #   #  #   ",
    "                    #    #### #   # ####   ###  ####  ####  #      ###  #   # ###  ",
    "                                                                                   ",
    "                                                                                   ",
    "   #  #   # #     #   # #   #  ###  ####   ###  ####   ###  ##### #   # #   # #   #",
    "   #  #  #  #     ## ## ##  # #   # #   # #   # #   # #   #   #   #   # #   # #   #",
    "   #  # #   #     # # # ##  # #   # #   # #   # #   # #       #   #   # #   # #   #",
    "   #  ##    #     # # # # # # #   # ####  #   # ####   ###    #   #   # #   # # # #",
    "   #  # #   #     #   # #  ## #   # #     #   # #  #      #   #   #   #  # #  # # #",
    "#  #  #  #  #     #   # #  ## #   # #     # # # #   # #   #   #   #   #  # #  ## ##",
    " ##   #   # ####  #   # #   #  ###  #      ###  #   #  ###    #    ###    #   #   #",
    "                                              #                                    ",
    "                                                                                   ",
    "#   # #   # ##### ##    #     ##      #         #           #              #       ",
    "#   # #   #     # #     #      #     # #         #          #              #       ",
    " # #   # #     #  #      #     #    #   #              ##   ###    ###   ###   ##  ",
    "  #     #     #   #      #     #                         #  #  #  #     #  #  #  # ",
    " # #    #    #    #       #    #                       ###  #  #  #     #  #  #### ",
    "#   #   #   #     #       #    #                      #  #  #  #  #     #  #  #    ",
    "#   #   #   ##### #        #   #                       ###  ###    ###   ###   ### ",
    "                  ##       #  ##          #####                                    ",
    "                                                                                   ",
    "  #         #     #      #    #     #                                              ",
    " #          #                 #     #                                              ",
    "###    ###  ###   #      #    #  #  #     ####  ###    ##   ###    ###  # #    ### ",
    " #    #  #  #  #  #      #    # #   #     # # # #  #  #  #  #  #  #  #  ##    #    ",
    " #    #  #  #  #  #      #    ##    #     # # # #  #  #  #  #  #  #  #  #      ##  ",
    " #    #  #  #  #  #      #    # #   #     # # # #  #  #  #  #  #  #  #  #        # ",
    " #     ###  #  #  #      #    #  #   #    # # # #  #   ##   ###    ###  #     ###  ",
    "         #               #                                  #        #             ",
    "       ##               #                                   #        #             ",
    "                                            #   #     #                            ",
    " #                                         #    #      #                           ",
    "###   #  #  #   # #   # #   # #  #  ####   #    #      #     #                     ",
    " #    #  #  #   # #   #  # #  #  #     #  #     #       #   # # #                  ",
    " #    #  #   # #  # # #   #   #  #   ##    #    #      #       #                   ",
    " #    #  #   # #  # # #  # #  #  #  #      #    #      #                           ",
    "  #    ###    #    # #  #   #  ###  ####   #    #      #                           ",
    "                                 #          #   #     #                            ",
    "                               ##                                                  ",
};
/* clang-format on */

static unsigned next_letter(const char **text)
{
    uint32_t character = bt_text_next(text);
    return (character >= ' ' && character <= '~' ? character : '?') - ' ';
}

static bool has_dot(unsigned letter, int x, int y)
{
    return letters[letter / LETTERS_A_STRIP * FONT_HEIGHT + y]
                  [letter % LETTERS_A_STRIP * (WIDEST + 1) + x] != ' ';
}

/* With the gap after it. */
static int letter_width(unsigned letter)
{
    for (int x = WIDEST - 1; x >= 0; x--)
        for (int y = 0; y < FONT_HEIGHT; y++)
            if (has_dot(letter, x, y))
                return x + 2;
    return SPACE_WIDTH + 1;
}

int show_font_width(const char *text, int size)
{
    int width = 0;
    while (*text)
        width += letter_width(next_letter(&text));
    return width * size;
}

void show_font_write(struct show_picture *picture, struct show_pen *pen, const char *text,
                     int limit)
{
    int size = pen->size;
    while (*text) {
        unsigned letter = next_letter(&text);
        int width = letter_width(letter);
        if (pen->x + width * size > limit)
            return;
        for (int y = 0; y < FONT_HEIGHT; y++)
            for (int x = 0; x < width - 1; x++)
                if (has_dot(letter, x, y))
                    show_picture_fill(
                        picture, (struct box){pen->x + x * size, pen->y + y * size, size, size},
                        pen->ink);
        pen->x += width * size;
    }
}

void show_font_centre(struct show_picture *picture, struct show_point middle, const char *text,
                      int size, uint8_t ink)
{
    struct show_pen pen = {middle.x - (show_font_width(text, size) - size) / 2,
                           middle.y - FONT_CAPITAL_HEIGHT * size / 2, size, ink};
    show_font_write(picture, &pen, text, picture->width + size);
}
