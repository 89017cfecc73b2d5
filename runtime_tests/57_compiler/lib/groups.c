#include "groups.h"

size_t largest_group(cl_kernel kernel)
{
    size_t most = 0, sides[16] = {0};
    CHECK_CL_ERROR(clGetKernelWorkGroupInfo(kernel, poclu_device(), CL_KERNEL_WORK_GROUP_SIZE,
                                            sizeof most, &most, NULL));
    CHECK_CL_ERROR(
        clGetDeviceInfo(poclu_device(), CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof sides, sides, NULL));
    most = most < sides[0] ? most : sides[0];
    CHECK_AT_LEAST(most, 1, "the largest work-group");
    return most;
}

size_t group_of_at_most(cl_kernel kernel, size_t wanted)
{
    for (size_t most = largest_group(kernel); wanted > most;)
        wanted /= 2;
    return wanted;
}
