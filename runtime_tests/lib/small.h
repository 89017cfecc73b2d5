/* What --small changes. With it, no buffer is above 16 KB, and a case holds at most 64 KB of them.
 */
#ifndef SMALL_H
#define SMALL_H

#include "poclu.h"

/* A size or a count. The small one is the least that still shows the case's subject. */
#define SIZED(usual, small) (poclu_small() ? (small) : (usual))

/* For a case that is about size: CASE_IF(FULL_SIZE, "largest"). */
#define FULL_SIZE poclu_needs(!poclu_small(), "a run without --small")

#endif
