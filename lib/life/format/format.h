/* The formats of boards, to choose from in stream.h. All but the last can be written. */
#ifndef BOARDTOOLS_LIFE_FORMAT_FORMAT_H
#define BOARDTOOLS_LIFE_FORMAT_FORMAT_H

struct format;

extern const struct format format_105, format_106, format_xlife, format_rle, format_mcell,
    format_plaintext, format_macrocell, format_apgcode, format_dblife;

#endif
