/* The library's public interface: these headers, and those that they include, are installed.
 * boardtools(3) is the guide to them. */
#ifndef BOARDTOOLS_H
#define BOARDTOOLS_H

#include "life/cells/canvas.h"
#include "life/engine/universe.h"
#include "life/format/stream.h"
#include "life/soup.h"

#endif
