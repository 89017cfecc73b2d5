/* Builds one program, and tries another that no compiler takes. */
#include "poclu.h"

int main(void)
{
    CASE("runs") {
        cl_int got[2], want[2] = {7, 8};
        RUN_KERNEL("kernel void k(global int *o) { o[get_global_id(0)] = 7 + get_global_id(0); }",
                   "k", 2, ARG_OUT(got, 2));
        CHECK_ARRAY(got, want, 2);
    }
    CASE("refused")
        CHECK_POINTER(poclu_try_build("kernel void k(void) { no_such_function(); }", NULL), NULL);
    return poclu_done();
}
