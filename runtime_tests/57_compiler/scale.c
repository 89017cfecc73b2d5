/* A kernel may have many live values, many barriers, deep calls and a large switch.
 * Specification: OpenCL_C.html#the-opencl-c-programming-language */
#include "lib/groups.h"
#include "lib/small.h"

#include <stdio.h>

enum { SIZE = 4, KEY = 0xa5c31 };

/* The text for each number from 0 to count - 1, with that number in place of each '@'. */
static const char *for_each(unsigned count, const char *text)
{
    char *all = poclu_alloc(count * 3 * strlen(text) + 1), *end = all;
    for (unsigned number = 0; number < count; number++)
        for (const char *c = text; *c; c++)
            end += *c == '@' ? sprintf(end, "%u", number) : sprintf(end, "%c", *c);
    return all;
}

/* The statements change x, which starts as the local id. They may use `key`. */
static void check_kernel(const char *functions, const char *statements, cl_uint key,
                         cl_uint (*reference)(cl_uint x, cl_uint key))
{
    const char *source =
        poclu_format("%s\nkernel void test(global uint *out, uint key)\n{\n"
                     "uint x = get_local_id(0);\n%s\nout[get_local_id(0)] += x;\n}\n",
                     functions, statements);
    cl_kernel kernel = poclu_kernel(poclu_build(source, NULL), "test");
    size_t size = group_of_at_most(kernel, SIZE);
    cl_uint got[SIZE] = {0}, want[SIZE];
    for (cl_uint id = 0; id < SIZE; id++)
        want[id] = reference(id, key);
    LAUNCH(kernel, RANGE(.global = {size}, .local = {size}), ARG_INOUT(got, size), ARG_VALUE(key));
    CHECK_ARRAY(got, want, size);
}

static cl_uint live_values(cl_uint x, cl_uint key)
{
    cl_uint values[200];
    for (cl_uint i = 0; i < 200; i++)
        values[i] = x = x * key + i;
    for (cl_uint i = 0; i < 200; i++)
        x = (x ^ values[i]) * 3;
    return x;
}

static cl_uint hundred_steps(cl_uint x, cl_uint key)
{
    for (cl_uint i = 0; i < 100; i++)
        x = x * key + i;
    return x;
}

static cl_uint chosen_steps(cl_uint x, cl_uint key)
{
    for (cl_uint i = 0; i < 20; i++)
        x = key >> i & 1 ? x * 3 + i : x;
    return x;
}

static cl_uint one_arm(cl_uint x, cl_uint key)
{
    for (cl_uint i = 0; i < key % 4; i++)
        x = x * 3 + key;
    return x + key;
}

int main(void)
{
    CASE_IF(FULL_SIZE, "200_live_values")
        check_kernel("",
                     poclu_format("%sbarrier(CLK_GLOBAL_MEM_FENCE);\n%s",
                                  for_each(200, "uint v@ = x = x * key + @;\n"),
                                  for_each(200, "x = (x ^ v@) * 3;\n")),
                     KEY, live_values);
    CASE_IF(FULL_SIZE, "100_barriers")
        check_kernel("", for_each(100, "x = x * key + @; barrier(CLK_LOCAL_MEM_FENCE);\n"), KEY,
                     hundred_steps);
    /* Report: https://github.com/pocl/pocl/issues/205. The specification sets no time limit. */
    CASE_IF(FULL_SIZE, "20_conditional_barriers")
        check_kernel(
            "",
            for_each(20, "if (key >> @ & 1) { barrier(CLK_LOCAL_MEM_FENCE); x = x * 3 + @; }\n"),
            KEY, chosen_steps);
    CASE_IF(FULL_SIZE, "100_nested_calls") {
        const char *functions = "uint f0(uint x, uint key) { return x * key; }\n";
        for (unsigned i = 1; i < 100; i++)
            functions =
                poclu_format("%suint f%u(uint x, uint key) { return f%u(x, key) * key + %u; }\n",
                             functions, i, i - 1, i);
        check_kernel(functions, "x = f99(x, key);", KEY, hundred_steps);
    }
    CASE_IF(FULL_SIZE, "large_switch")
        check_kernel("",
                     poclu_format("switch (key) {\n%s}",
                                  for_each(40, "case @: for (uint i = 0; i < key % 4; i++) x = x * "
                                               "3 + @;\n out[get_local_id(0)] += @; break;\n")),
                     27, one_arm);
    return poclu_done();
}
