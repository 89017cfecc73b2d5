/* With no option that allows it, float arithmetic is done in the order in which it is written. */
#include "poclu.h"

/* x is 1, which is lost beside 2^24 when rounding is to the nearest or toward zero. */
static const char source[] = "kernel void in_order(global float *out, float x, float big)\n"
                             "{\n"
                             "    out[0] = (x + big) - big;\n"
                             "    out[1] = (x + 0x1p26f) - 0x1p26f;\n"
                             "    out[2] = (x + 0x1p24f) * 3;\n"
                             "    out[3] = ((big + x) + x) + x;\n"
                             "}\n";

int main(void)
{
    CASE("not_reassociated") {
        cl_float x = 1, big = 0x1p24f, out[4], want[4] = {0, 0, 0x3p24f, 0x1p24f};
        RUN_KERNEL(source, "in_order", 1, ARG_OUT(out, 4), ARG_VALUE(x), ARG_VALUE(big));
        CHECK_ARRAY(out, want, 4);
    }
    return poclu_done();
}
