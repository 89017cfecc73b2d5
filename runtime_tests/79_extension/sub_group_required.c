/* With a required size, one row of a work-group holds many sub-groups, and each function keeps to
 * its own. The cases are in lib/collectives.c.
 * Specification: OpenCL_C.html#sub-group-functions */
#include "lib/collectives.h"

#define TYPES (ONLY(INT) | ONLY(ULONG) | ONLY(FLOAT))

static const struct collective core[] = {
    {"sub_group_all", ALL, ONLY(INT), UNIFORM_ONLY},
    {"sub_group_any", ANY, ONLY(INT), UNIFORM_ONLY},
    {"sub_group_broadcast", BROADCAST, TYPES, UNIFORM_ONLY},
    {"sub_group_reduce_max", REDUCE, TYPES, UNIFORM_ONLY},
    {"sub_group_scan_inclusive_add", INCLUSIVE, TYPES, UNIFORM_ONLY},
    {"sub_group_scan_exclusive_min", EXCLUSIVE, TYPES, UNIFORM_ONLY},
};
static const struct collective shuffle = {"sub_group_shuffle", SHUFFLE, TYPES, UNIFORM_ONLY};
static const struct collective ballot = {"sub_group_ballot", BALLOT, ONLY(INT), UNIFORM_ONLY};

int main(void)
{
    REQUIRE(poclu_has("cl_intel_required_subgroup_size"), "cl_intel_required_subgroup_size");
    size_t size = sub_group_size_near(8);
    collectives_check_at_size(size, "", core, POCLU_COUNT(core));
    collectives_check_at_size(size, "cl_khr_subgroup_shuffle", &shuffle, 1);
    collectives_check_at_size(size, "cl_khr_subgroup_ballot", &ballot, 1);
    return poclu_done();
}
