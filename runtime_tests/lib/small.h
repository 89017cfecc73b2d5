/* What --small changes. With it a case holds at most 64 KB, in buffers of at most SMALL_BUFFER. */
#ifndef SMALL_H
#define SMALL_H

#include "poclu.h"

#define SMALL_BUFFER (16 << 10)

/* A size or a count. The small one is the least that still shows the case's subject. */
#define SIZED(usual, small) (poclu_small() ? (small) : (usual))

/* For a case that is about size: CASE_IF(FULL_SIZE, "largest"). */
#define FULL_SIZE poclu_needs(!poclu_small(), "a run without --small")

#endif
