/* Each work-item runs once in a range with more than 65536 work-groups or millions of items. */
#include "lib/ranges.h"
#include "system.h"

#define MANY 66001

int main(void)
{
    REQUIRE(poclu_version() >= 110, "OpenCL 1.1");

    CASE_IF(FULL_SIZE, "many_groups_in_x")
        range_check_large(RANGE({MANY}, {1}, {0}));
    CASE_IF(FULL_SIZE, "many_groups_in_y")
        range_check_large(RANGE({1, MANY}, {1, 1}, {0}));
    CASE_IF(FULL_SIZE, "many_groups_in_z")
        range_check_large(RANGE({1, 1, MANY}, {1, 1, 1}, {0}));
    CASE_IF(FULL_SIZE, "many_groups_in_all")
        range_check_large(RANGE({41, 43, 39}, {1, 1, 1}, {0}));
    CASE_IF(FULL_SIZE, "many_groups_with_offset")
        range_check_large(RANGE({1, MANY}, {1, 1}, {3, 5}));
    CASE_IF(FULL_SIZE, "chosen_local_prime")
        range_check_large(RANGE(.global = {65537}));
    CASE_IF(FULL_SIZE, "chosen_local_2d")
        range_check_large(RANGE(.global = {320, 240}));
    CASE_IF(FULL_SIZE, "millions") {
        /* A simulator gets as far as it can in good time. */
        size_t most = smaller(poclu_device_number(CL_DEVICE_MAX_MEM_ALLOC_SIZE), 20 << 20);
        double took = 0;
        for (size_t groups = 1025; 64 * groups < most && took < 1; groups = 4 * groups - 3) {
            double start = poclu_now();
            range_check_large(RANGE({64 * groups}, {64}, {0}));
            took = groups > 1025 ? poclu_now() - start : 0;
        }
    }
    return poclu_done();
}
