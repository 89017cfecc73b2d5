/* A compiler that lacks one constant, so that one kernel of a shared source does not build. */
#include "source_lie.h"

REPLACES(mirrored_repeat_undeclared, "CLK_ADDRESS_MIRRORED_REPEAT", "CLK_UNDECLARED")
