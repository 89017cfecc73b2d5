/* A SPIR-V module builds, and its kernels run. */
#include "lib/il.h"

int main(void)
{
    il_require();

    CASE("build")
        il_built(il_program(0));
    CASE("run")
        il_check_add(il_built(il_program(0)), 0);
    CASE("arithmetic") {
        cl_uint x = IL_X, got[IL_OPERATIONS];
        LAUNCH(poclu_kernel(il_built(il_program(0)), "arithmetic"), RANGE(.global = {1}),
               ARG_OUT(got, IL_OPERATIONS), ARG_VALUE(x));
        for (int i = 0; i < IL_OPERATIONS; i++) {
            poclu_trying("Op%s", il_operations[i].name);
            CHECK_EQUAL(got[i], il_operations[i].result, "the instruction's result");
        }
    }
    CASE_IF(poclu_has("__opencl_c_int64"), "struct_by_value") {
        const struct {
            cl_uint a, padding;
            cl_ulong b;
        } pair = {10, 5000, 100};
        cl_uint sum;
        LAUNCH(poclu_kernel(il_built(il_program(0)), "fields"), RANGE(.global = {1}),
               ARG_OUT(&sum, 1), ARG_VALUE(pair));
        CHECK_EQUAL(sum, 110, "the sum of the struct's members");
    }
    return poclu_done();
}
