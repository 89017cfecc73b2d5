/* A kernel computes: integer and float arithmetic, a branch, a loop, a call and a vector.
 * Specification: OpenCL_C.html#the-opencl-c-programming-language */
#include "poclu.h"

static const char source[] = "int square(int x) { return x * x; }\n"
                             "kernel void compute(global int *out, int a, int b)\n"
                             "{\n"
                             "    int sum = 0;\n"
                             "    for (int i = 0; i < a; i++)\n"
                             "        sum = 2 * sum + i;\n"
                             "    out[0] = a * b - a / b;\n"
                             "    out[1] = a > b ? a : b;\n"
                             "    out[2] = sum;\n"
                             "    out[3] = square(b);\n"
                             "    out[4] = (int)(a * 0.5f + b);\n"
                             "    out[5] = ((int2)(a, b) * 2).y;\n"
                             "}\n";

int main(void)
{
    CASE("compute") {
        cl_int a = 10, b = 3, out[6], want[6] = {27, 10, 1013, 9, 8, 6};
        RUN_KERNEL(source, "compute", 1, ARG_OUT(out, 6), ARG_VALUE(a), ARG_VALUE(b));
        CHECK_ARRAY(out, want, 6);
    }
    return poclu_done();
}
