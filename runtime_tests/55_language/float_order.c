/* With no option that allows it, float arithmetic is neither reordered nor contracted.
 * Specification: OpenCL_C.html#floating-point-macros-and-pragmas */
#include "poclu.h"

/* x is 1, which is lost beside 2^24 when rounding is to the nearest or toward zero. */
static const char source[] = "kernel void in_order(global float *out, float x, float big)\n"
                             "{\n"
                             "    out[0] = (x + big) - big;\n"
                             "    out[1] = (x + 0x1p26f) - 0x1p26f;\n"
                             "    out[2] = (x + 0x1p24f) * 3;\n"
                             "    out[3] = ((big + x) + x) + x;\n"
                             "}\n";

/* x * x rounds to -y, but fused the sum keeps the product's last bit. */
static const char contraction[] =
    "#pragma OPENCL FP_CONTRACT OFF\n"
    "float apart(float x, float y) { return x * x + y; }\n"
    "#pragma OPENCL FP_CONTRACT ON\n"
    "kernel void contract(global float *out, global const float *in)\n"
    "{\n"
    "    out[0] = apart(in[0], in[1]);\n"
    "    {\n"
    "#pragma OPENCL FP_CONTRACT OFF\n"
    "        out[1] = in[2] * in[2] + in[3];\n"
    "        out[2] = ((float4)(in[4]) * in[4] - (float4)(-in[5])).z;\n"
    "    }\n"
    "    out[3] = in[6] * in[6] + in[7];\n"
    "}\n";

int main(void)
{
    CASE("not_reassociated") {
        cl_float x = 1, big = 0x1p24f, out[4], want[4] = {0, 0, 0x3p24f, 0x1p24f};
        RUN_KERNEL(source, "in_order", 1, ARG_OUT(out, 4), ARG_VALUE(x), ARG_VALUE(big));
        CHECK_ARRAY(out, want, 4);
    }
    CASE("fp_contract") {
        const cl_float x = 1 + 0x1p-12f, y = -1 - 0x1p-11f, in[] = {x, y, x, y, x, y, x, y};
        static const char *const places[] = {"a function", "a block", "a block, for vectors"};
        cl_float out[4];
        RUN_KERNEL(contraction, "contract", 1, ARG_OUT(out, 4), ARG_IN(in, 8));
        for (int i = 0; i < 3; i++)
            CHECK(out[i] == 0,
                  "with FP_CONTRACT OFF in %s, x * x + y is %a, want 0 as from a rounded product",
                  places[i], out[i]);
        CHECK(out[3] == 0 || out[3] == 0x1p-24f,
              "with FP_CONTRACT ON, x * x + y is %a, want 0 or 0x1p-24", out[3]);
    }
    return poclu_done();
}
