/* Variables and pointers work in the named and the generic address spaces.
 * Most cases are in kernels/language_spaces.cl and kernels/language_generic.cl.
 * Specification: OpenCL_C.html#address-space-qualifiers */
#include "lib/facts.h"
#include "language_generic.cl.h"
#include "language_spaces.cl.h"

#define ITEMS 24

static const char lasting[] =
    "global uint kept[24];\n"
    "kernel void add(global const uint *in) { kept[get_global_id(0)] += in[get_global_id(0)]; }\n"
    "kernel void take(global uint *out)\n"
    "{ out[get_global_id(0)] = kept[get_global_id(0)]; kept[get_global_id(0)] = 0; }\n";

/* A program to itself, since it crashes some compilers. */
static const char linked[] = "constant int ten = 10, twenty = 20;\n"
                             "constant int *constant links[] = {&twenty, &ten};\n"
                             "CASE(constant_pointers)\n{\nEXPECT(links[n[0]] == links[n[1]] ? 0 : "
                             "*links[n[0]] - *links[n[1]], 10);\n}\n";

static const char kernel_scope[] = "kernel void look_up(global int *out, int i)\n"
                                   "{\n"
                                   "    constant int table[] = {3, 1, 4, 1, 5};\n"
                                   "    *out = table[i];\n"
                                   "}\n";

int main(void)
{
    lang_check_facts("named", language_spaces_cl, NULL);
    lang_check_facts("linked", linked, NULL);
    CASE_NEEDING("1.2", "constant_in_kernel") {
        cl_int got, index = 2;
        RUN_KERNEL(kernel_scope, "look_up", 1, ARG_OUT(&got, 1), ARG_VALUE(index));
        CHECK_EQUAL(got, 4, "the element of the constant array");
    }

    lang_check_facts("generic", language_generic_cl, poclu_c_option());
    CASE_NEEDING("__opencl_c_program_scope_global_variables", "globals_last_for_their_program") {
        cl_program program = poclu_build(lasting, poclu_c_option());
        cl_program other = poclu_build(poclu_format("%s\n", lasting), poclu_c_option());
        cl_uint *in = poclu_pattern(ITEMS * sizeof *in, 0), got[ITEMS], want[ITEMS] = {0};
        for (int launch = 0; launch < 3; launch++)
            LAUNCH(poclu_kernel(program, "add"), RANGE(.global = {ITEMS}), ARG_IN(in, ITEMS));

        poclu_trying("another program with the same variable");
        LAUNCH(poclu_kernel(other, "take"), RANGE(.global = {ITEMS}), ARG_OUT(got, ITEMS));
        CHECK_ARRAY(got, want, ITEMS);
        poclu_trying("another kernel of the same program");
        for (int i = 0; i < ITEMS; i++)
            want[i] = 3 * in[i];
        LAUNCH(poclu_kernel(program, "take"), RANGE(.global = {ITEMS}), ARG_OUT(got, ITEMS));
        CHECK_ARRAY(got, want, ITEMS);
    }
    return poclu_done();
}
