/* Small kernels that released compilers have got wrong give the right values.
 * Specification: OpenCL_C.html#synchronization-functions */
#include "lib/groups.h"

enum { SIZE = 4 };

/* Each body was shrunk from a generated kernel, and holds for smaller groups too. */
static const struct {
    const char *name, *options;
    size_t group;
    cl_uint want[SIZE];
    const char *body;
} kernels[] = {
    {"struct_argument_is_private",
     NULL,
     SIZE,
     {4, 4, 4, 4},
     "    arg.of[2] += 1;\n"
     "    out[id] = arg.of[data[0]];\n"},
    {"load_before_overwriting_loop",
     NULL,
     SIZE,
     {3, 3, 5, 7},
     "    uint old = 1 | data[id];\n"
     "    for (uint i = 0; i < 3; i++)\n"
     "        data[id] *= i;\n"
     "    out[id] = old;\n"},
    {"load_before_barrier_and_store",
     NULL,
     SIZE,
     {2, 3, 5, 7},
     "    local uint words[4];\n"
     "    words[get_local_id(0)] = data[id];\n"
     "    barrier(CLK_LOCAL_MEM_FENCE);\n"
     "    uint old = words[get_local_id(0)];\n"
     "    barrier(CLK_LOCAL_MEM_FENCE);\n"
     "    words[get_local_id(0)] = 0;\n"
     "    out[id] = old;\n"},
    {"value_across_untaken_barrier",
     NULL,
     SIZE,
     {2, 3, 5, 7},
     "    uint value = data[id];\n"
     "    barrier(CLK_LOCAL_MEM_FENCE);\n"
     "    if (data[0] != 2)\n"
     "        barrier(CLK_LOCAL_MEM_FENCE);\n"
     "    out[id] = value;\n"},
    {"even_loop_in_uneven_loop",
     NULL,
     SIZE,
     {4, 7, 10, 13},
     "    uint sum = 1;\n"
     "    barrier(CLK_LOCAL_MEM_FENCE);\n"
     "    for (uint i = (id & 3) + 1; i > 0; i--)\n"
     "        for (uint j = 0; j <= arg.of[1]; j++)\n"
     "            sum++;\n"
     "    out[id] = sum;\n"},
    {"two_exits_after_barrier",
     NULL,
     SIZE,
     {0, 1, 2, 3},
     "    for (int i = 0; i <= (int)get_local_id(0); i++) {\n"
     "        barrier(CLK_LOCAL_MEM_FENCE);\n"
     "        if (get_local_id(0) >= 1)\n"
     "            break;\n"
     "    }\n"
     "    out[id] = id;\n"},
    {"shared_loop_in_group_of_one",
     NULL,
     1,
     {0, 1, 2, 3},
     "    for (uint i = get_local_id(0); i <= 1; i += get_local_size(0))\n"
     "        barrier(CLK_GLOBAL_MEM_FENCE);\n"
     "    out[id] = id;\n"},
    {"untaken_return_beside_barriers",
     NULL,
     2,
     {1, 1, 1, 1},
     "    uint value = 1;\n"
     "    if (data[3] == 1) {\n"
     "        value++;\n"
     "        if (get_local_id(0))\n"
     "            return;\n"
     "    } else if (get_local_id(0) != 2) {\n"
     "        if (data[3] == get_local_id(0))\n"
     "            barrier(CLK_LOCAL_MEM_FENCE);\n"
     "        else\n"
     "            barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);\n"
     "    }\n"
     "    out[id] = value;\n"},
    {"return_from_loop_with_untaken_barrier",
     NULL,
     2,
     {1, 0, 1, 0},
     "    out[id] = 0;\n"
     "    if (data[0])\n"
     "        for (uint i = 0; i < 3; i++) {\n"
     "            if ((id & 1) > i)\n"
     "                return;\n"
     "            if (data[1] == 77)\n"
     "                barrier(CLK_LOCAL_MEM_FENCE);\n"
     "        }\n"
     "    out[id] += 1;\n"},
    {"negated_float_across_barrier",
     NULL,
     SIZE,
     {0xbf800000, 0xc0000000, 0xc0400000, 0xc0800000},
     "    float value = -(float)(id + 1);\n"
     "    barrier(CLK_LOCAL_MEM_FENCE);\n"
     "    out[id] = as_uint(value);\n"},
    {"local_through_chosen_pointer",
     "-cl-opt-disable",
     SIZE,
     {1, 1, 1, 1},
     "    local uint word;\n"
     "    if (get_local_id(0) == 0)\n"
     "        word = 1;\n"
     "    barrier(CLK_LOCAL_MEM_FENCE);\n"
     "    out[id] = *(get_local_id(0) ? &word : &word);\n"},
};

static const char frame[] =
    "struct numbers { uint of[3]; };\n"
    "kernel void test(global uint *restrict out, global uint *data, struct numbers arg)\n"
    "{\n"
    "    size_t id = get_global_id(0);\n";

int main(void)
{
    for (size_t i = 0; i < POCLU_COUNT(kernels); i++)
        CASE("%s", kernels[i].name) {
            const char *source = poclu_format("%s%s}\n", frame, kernels[i].body);
            cl_kernel kernel = poclu_kernel(poclu_build(source, kernels[i].options), "test");
            size_t group = group_of_at_most(kernel, kernels[i].group);
            cl_uint data[SIZE] = {2, 3, 5, 7}, numbers[] = {1, 2, 3}, got[SIZE];
            LAUNCH(kernel, RANGE(.global = {SIZE}, .local = {group}), ARG_OUT(got, SIZE),
                   ARG_INOUT(data, SIZE), ARG_VALUE(numbers));
            CHECK_ARRAY(got, kernels[i].want, SIZE);
        }
    return poclu_done();
}
