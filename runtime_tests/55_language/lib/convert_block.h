/* number_convert() for a whole block, in vector loops. */
#ifndef LANG_CONVERT_BLOCK_H
#define LANG_CONVERT_BLOCK_H

#include "../../lib/sweep.h"

/* Writes the results, and for each a mask of the bits that matter: none for a NaN that becomes an
 * integer, or for a value out of range where C leaves the result to the implementation. Gives false
 * and does nothing for a 64-bit integer, which a double cannot hold. */
bool lang_convert_block(number_type to, number_type from, enum number_rounding rounding,
                        bool saturates, const void *values, void *results, void *masks);

#endif
