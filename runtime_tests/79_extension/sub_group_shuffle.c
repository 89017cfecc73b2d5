/* Shuffles, rotations and broadcasts of vectors fetch the value of the right work-item.
 * The cases are in lib/collectives.c.
 * Specification: OpenCL_C.html#table-shuffle-functions */
#include "lib/collectives.h"

static const struct collective functions[] = {
    {"sub_group_shuffle", SHUFFLE, ALL_TYPES, SCALARS},
    {"sub_group_shuffle_xor", SHUFFLE_XOR, ALL_TYPES, SCALARS},
    {"sub_group_shuffle_up", SHUFFLE_UP, ALL_TYPES, SCALARS},
    {"sub_group_shuffle_down", SHUFFLE_DOWN, ALL_TYPES, SCALARS},
    {"sub_group_rotate", ROTATE, ALL_TYPES, SCALARS},
    {"sub_group_clustered_rotate", CLUSTERED_ROTATE, ALL_TYPES, SCALARS},
    {"sub_group_broadcast", BROADCAST, ALL_TYPES, VECTORS | UNIFORM_ONLY},
};

int main(void)
{
    REQUIRE(poclu_has("__opencl_c_subgroups"), "sub-groups");
    collectives_check("cl_khr_subgroup_shuffle", true, functions, 2);
    collectives_check("cl_khr_subgroup_shuffle_relative", true, functions + 2, 2);
    collectives_check("cl_khr_subgroup_rotate", true, functions + 4, 2);
    collectives_check("cl_khr_subgroup_extended_types", true, functions + 6, 1);
    return poclu_done();
}
