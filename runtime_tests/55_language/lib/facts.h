/* Runs cases that are written in OpenCL C, on one work-item:
 *
 *     declarations that the case needs
 *
 *     CASE(name) or CASE(name, what it needs)
 *     {
 *         EXPECT(n[2] + n[3], 5);
 *     }
 *
 * The host reads each wanted number from the text, and compares 32 bits. So an EXPECT stands on one
 * line and runs exactly once. n[i] is i for i below 256, but no compiler knows it. There are also
 * `constant int *constant_n` with the first 64 of those, and 64 ints to write to in each of
 * global_ints, local_ints (an argument) and local_array. */
#ifndef LANG_FACTS_H
#define LANG_FACTS_H

#include "kernels.h"

void lang_check_facts(const char *batch_name, const char *source, const char *options);

#endif
