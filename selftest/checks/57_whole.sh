# shellcheck shell=sh disable=SC2154
# Programs that were not written for the kit, and the check of floats.
mkdir tests
# program NAME BODY: each has a global of the same name, leaks a context, and takes its arguments.
program() {
    cat >"tests/$1.c" <<END
#include ${3:-<CL/cl.h>}
#include <stdlib.h>
cl_device_id device;
int main(int argc, char *argv[])
{
    cl_platform_id platform;
    clGetPlatformIDs(1, &platform, NULL);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    $2
}
END
}
program passes 'return !context || argc != 1 || argv[1];'
program exits 'exit(0);'
program fails 'exit(3);'
program skips 'return 77;'
program crashes 'abort();'
program of_pocl 'cl_uint count = 0, held = 0;
    CHECK_CL_ERROR2(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, NULL, &count));
    clGetContextInfo(poclu_create_any_context(), CL_CONTEXT_NUM_DEVICES, sizeof held, &held, NULL);
    TEST_ASSERT(count == 2 && held == 2 && poclu_supports_opencl_30(&device, 1));
    TEST_ASSERT(poclu_parse_version_string("OpenCL 1.2 x") == 120 && !poclu_device_supports_il(device, "none"));
    cl_program program;
    CHECK_CL_ERROR(poclu_load_program(platform, context, device, "empty", 0, 0, NULL, NULL, &program));
    return 0;
ERROR:
    return 1;' '"pocl_opencl.h"'
echo 'kernel void empty(void) {}' >empty.cl
cat >tests/floats.c <<'END'
#include "poclu.h"
#include <math.h>
int main(void)
{
    const float want[] = {1.5f, NAN, 0}, got[] = {1.5f + 0x1p-22f, -NAN, -0.0f};
    const double large[] = {INFINITY, 0x1.fffffffffffffp1023};
    CASE("within") CHECK_FLOATS(got, want, 3, 2);
    CASE("beyond") CHECK_FLOATS(got, want, 3, 1.9);
    CASE("nan") CHECK_FLOATS(got + 1, want, 1, 1e9);
    CASE("zero") CHECK_FLOATS(got + 2, want + 2, 1, 0);
    CASE("infinity") CHECK_FLOATS(large, large + 1, 1, 1e9);
    return poclu_done();
}
END

run in_project O="$work/daily" CFLAGS=-O0 STAGES=extra EXTRA_TESTS="$PWD/tests" "$work/daily/clbringup"
expect 'whole programs link into one kit, unchanged' 0
ours() { run "$work/daily/clbringup" --expect none --format tap "$@"; }
POCL_DEVICES='pthread pthread' ours extra
expect 'the exit code is the verdict, and a leak is no failure' 1 '^ok .*extra/passes$' '^ok .*extra/exits$' \
    '^not ok .*extra/fails' '^ok .*extra/skips.*SKIP' '^not ok .*extra/crashes'
expect "pocl's helpers behave as pocl's" 1 '^ok .*extra/of_pocl$'
expect 'floats are compared within a number of ULP' 1 '^ok .*:within' '^not ok .*:beyond' 'the error is 2 ULP' \
    '^not ok .*:nan' '^not ok .*:zero' '^not ok .*:infinity'
LIAR_FAULT=exit:clCreateContext ours --driver "$liar" extra/exits
expect "they run on the chosen driver, whose exit(0) is no pass" 1 '^not ok .*extra/exits'
holds "pocl's helpers and the recorder are not in the kit's binary" \
    sh -c "! nm '$kit' | grep -E 'poclu_(load_program|bswap_cl|supports_opencl_30)|record_describe'"
