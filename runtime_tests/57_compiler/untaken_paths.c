/* A return, a barrier or an endless loop that nobody reaches does not change the rest of a kernel.
 * Specification: OpenCL_C.html#synchronization-functions */
#include "lib/groups.h"

enum { SIZE = 8 };

/* Report: https://github.com/pocl/pocl/commit/ab3ed1cdd513 */
static const char with_return[] = "kernel void test(global uint *out, global const uint *in)\n"
                                  "{\n"
                                  "    size_t id = get_local_id(0);\n"
                                  "    uint some = in[0], limit = in[1];\n"
                                  "    out[id] = 0;\n"
                                  "    barrier(CLK_GLOBAL_MEM_FENCE);\n"
                                  "    if (id < some) {\n"
                                  "        if (id >= limit)\n"
                                  "            return;\n"
                                  "        out[id] = 1;\n"
                                  "    }\n"
                                  "    barrier(CLK_GLOBAL_MEM_FENCE);\n"
                                  "    out[id] += 10;\n"
                                  "}\n";

/* Report: https://github.com/pocl/pocl/issues/1167 */
static const char with_barrier[] = "kernel void test(global uint *out, global const uint *in)\n"
                                   "{\n"
                                   "    uint id = get_local_id(0), x = 0, wait = in[2];\n"
                                   "    for (uint i = 0; i <= id; i++) {\n"
                                   "        x = x * 3 + 1;\n"
                                   "        if (wait)\n"
                                   "            barrier(CLK_LOCAL_MEM_FENCE);\n"
                                   "    }\n"
                                   "    out[id] = x;\n"
                                   "}\n";

/* Report: https://github.com/pocl/pocl/issues/2112 */
static const char with_assertion[] = "kernel void test(global uint *out, global const uint *in)\n"
                                     "{\n"
                                     "    if (get_local_id(0) == 0)\n"
                                     "        for (uint k = 0; k < 2; k++)\n"
                                     "            if (in[k] == 0) {\n"
                                     "                printf(\"%u is zero\\n\", k);\n"
                                     "                for (;;) {}\n"
                                     "            }\n"
                                     "    barrier(CLK_GLOBAL_MEM_FENCE);\n"
                                     "    out[get_local_id(0)] = in[1];\n"
                                     "}\n";

static void check_group(const char *source, const cl_uint want[SIZE])
{
    cl_kernel kernel = poclu_kernel(poclu_build(source, NULL), "test");
    size_t size = group_of_at_most(kernel, SIZE);
    cl_uint in[] = {3, SIZE, 0}, got[SIZE];
    LAUNCH(kernel, RANGE(.global = {size}, .local = {size}), ARG_OUT(got, size), ARG_IN(in, 3));
    CHECK_ARRAY(got, want, size);
}

int main(void)
{
    CASE("return_before_barrier")
        check_group(with_return, (const cl_uint[]){11, 11, 11, 10, 10, 10, 10, 10});
    CASE("barrier_in_uneven_loop")
        check_group(with_barrier, (const cl_uint[]){1, 4, 13, 40, 121, 364, 1093, 3280});
    CASE_IF(poclu_needs(poclu_c_version() >= 120, "OpenCL C 1.2"), "endless_loop")
        check_group(with_assertion, (const cl_uint[]){8, 8, 8, 8, 8, 8, 8, 8});
    return poclu_done();
}
