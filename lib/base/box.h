/* A rectangle of cells. x grows to the right and y downward. */
#ifndef BOARDTOOLS_BASE_BOX_H
#define BOARDTOOLS_BASE_BOX_H

#include <stdint.h>

struct box { /* Empty if its width is 0. */
    int64_t x, y, width, height;
};

#endif
