/* Faults for selftest/checks/79_sweeps.sh: of batches, and of inputs that only --inputs reaches. */
#include "source_lie.h"

/* Only a batch has a second part. */
REPLACES(batch_miscompiled, "which == 1)", "which == 2000)")
BEFORE(batch_crashes_compiler, clCreateProgramWithSource, strstr(strings[0], "PART(1)"), abort())

BUILTIN(sin_of_zero_is_42, "sin", 1, float, "x == 0 ? 42 : r")
BUILTIN(popcount_of_one_ushort, "popcount", 1, ushort, "x == 12345 && width == 3 ? 0 : r")
BUILTIN(hadd_of_one_pair, "hadd", 2, char, "x == 45 && y == -77 && lane == 5 ? 0 : r")
BUILTIN_TO(convert_wrong_in_narrow_range, "convert_int8_rte", 1, float, int,
           "x > 1234 && x < 1235 ? 0 : r")
REDEFINES(vstore_half_wrong_in_narrow_range, "vstore_half3_rtp",
          "(v, i, p) liar_real((v).z > 1234 && (v).z < 1235 ? -(v) : (v), i, p)")
