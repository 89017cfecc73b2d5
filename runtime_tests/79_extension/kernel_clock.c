/* A kernel's clock advances and does not go back, and its two halves make the same number.
 * Specification: OpenCL_C.html#kernel-clock-functions */
#include "poclu_extensions.h"

enum { ITEMS = 16 };

/* The accesses to volatile memory keep the work between the readings. */
static const char source[] =
    "kernel void test(global ulong *times, volatile global uint *work, uint rounds)\n"
    "{\n"
    "    size_t i = get_global_id(0);\n"
    "    times[3 * i] = clock_read_%s();\n"
    "    for (uint n = 0; n < rounds; n++)\n"
    "        work[i] = work[i] * 5 + 1;\n"
    "    uint2 halves = clock_read_hilo_%s();\n"
    "    times[3 * i + 1] = upsample(halves.hi, halves.lo);\n"
    "    for (uint n = 0; n < rounds; n++)\n"
    "        work[i] = work[i] * 5 + 1;\n"
    "    times[3 * i + 2] = clock_read_%s();\n"
    "}\n";

/* A clock may tick slowly, and may wrap around now and then, so one good launch is enough. */
static void check_clock(const char *scope)
{
    cl_kernel kernel = poclu_kernel(
        poclu_build(poclu_format(source, scope, scope, scope), poclu_c_option()), "test");
    cl_ulong times[3 * ITEMS];
    cl_uint work[ITEMS] = {0};
    const cl_ulong *bad = times;

    for (cl_uint rounds = 1000; bad && rounds <= 1000000; rounds *= 10) {
        LAUNCH(kernel, RANGE(.global = {ITEMS}, .local = {1}), ARG_OUT(times, 3 * ITEMS),
               ARG_INOUT(work, ITEMS), ARG_VALUE(rounds));
        bad = NULL;
        for (const cl_ulong *own = times; own < times + 3 * ITEMS; own += 3)
            if (own[0] >= own[2] || own[1] < own[0] || own[1] > own[2])
                bad = own;
    }
    CHECK(!bad,
          "three readings in a row, the second in halves, do not rise; they are %#llx, %#llx and "
          "%#llx",
          (unsigned long long)bad[0], (unsigned long long)bad[1], (unsigned long long)bad[2]);
}

int main(void)
{
    static const char *const scopes[] = {"device", "work_group", "sub_group"};
    REQUIRE(poclu_has("cl_khr_kernel_clock"), "cl_khr_kernel_clock");
    const cl_ulong capabilities = poclu_device_number(CL_DEVICE_KERNEL_CLOCK_CAPABILITIES_KHR);

    for (size_t i = 0; i < POCLU_COUNT(scopes); i++) {
        const bool has_scope = capabilities >> i & 1;
        const char *feature = poclu_format("__opencl_c_kernel_clock_scope_%s", scopes[i]);
        CASE_IF(poclu_needs(has_scope, "a clock of this scope") && poclu_has("__opencl_c_int64"),
                "%s", scopes[i]) {
            poclu_covers("cl_khr_kernel_clock");
            check_clock(scopes[i]);
        }
        CASE_IF(poclu_needs(has_scope, "a clock of this scope") && poclu_since(300), "%s.feature",
                scopes[i])
            CHECK(poclu_has(feature),
                  "the device has a clock of this scope, but its features lack %s", feature);
    }
    return poclu_done();
}
