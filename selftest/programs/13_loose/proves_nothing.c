/* Each case but the last must fail: it compares nothing, or values that differ. */
#include "poclu.h"

static const char source[] = "kernel void test(global int *out) { }\n";

int main(void)
{
    cl_int data[4] = {1, 2, 3, 4}, other[4] = {1, 9, 9, 9};

    CASE("only_set_up")
        poclu_read(poclu_poisoned_buffer(4), 4);
    CASE("nothing_compared")
        RUN_KERNEL(source, "test", 4, ARG_OUT(other, 0));
    CASE("no_bytes")
        CHECK_BYTES(data, other, 0);
    CASE("negative")
        CHECK_AT_LEAST(-5, 1);
    CASE("negative_and_unsigned")
        CHECK_AT_LEAST(-5, (size_t)1);
    CASE("void_pointer")
        CHECK_ARRAY(poclu_read(poclu_buffer(data, 16), 16), other, 4);
    CASE("large")
        CHECK_AT_LEAST(CL_ULONG_MAX, -1);
    return poclu_done();
}
