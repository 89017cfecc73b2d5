/* Sources with several kernels, each the subject of its own cases. */
#ifndef LANG_KERNELS_H
#define LANG_KERNELS_H

#include "../../lib/batch.h"

/* Builds one kernel without the others. Each starts a line with "kernel " and ends with a line
 * "}". */
cl_kernel lang_kernel(const char *source, const char *options, const char *name);

/* In a batch's head and tail, around parts that are blocks: runs only the one that `which` names,
 * or else what follows LANG_SWITCH. */
#define LANG_SWITCH "\n#define PART(n) break; case n:\nswitch (which) { default:\n"
#define LANG_END_SWITCH "}\n"

#endif
