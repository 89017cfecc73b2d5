/* A fast Fourier transform in local memory agrees with the defining sum.
 * Specification: OpenCL_C.html#local-or-local */
#include "lib/groups.h"

#include <math.h>

/* Stockham's, of radix 2. Each work-item does one butterfly in each round. */
static const char source[] =
    "kernel void fft(global float2 *data, local float2 *from, local float2 *to)\n"
    "{\n"
    "    uint id = get_local_id(0), size = get_local_size(0);\n"
    "    from[id] = data[id];\n"
    "    from[id + size] = data[id + size];\n"
    "    for (uint span = 1; span <= size; span *= 2) {\n"
    "        barrier(CLK_LOCAL_MEM_FENCE);\n"
    "        uint k = id % span;\n"
    "        float angle = -3.14159265f * k / span, c = cos(angle), s = sin(angle);\n"
    "        float2 a = from[id], b = from[id + size];\n"
    "        b = (float2)(b.x * c - b.y * s, b.x * s + b.y * c);\n"
    "        to[2 * id - k] = a + b;\n"
    "        to[2 * id - k + span] = a - b;\n"
    "        local float2 *old = from;\n"
    "        from = to;\n"
    "        to = old;\n"
    "    }\n"
    "    barrier(CLK_LOCAL_MEM_FENCE);\n"
    "    data[id] = from[id];\n"
    "    data[id + size] = from[id + size];\n"
    "}\n";

enum { MOST_POINTS = 32 };
/* Far above what rounding may add, and far below the effect of one misplaced point. */
#define TOLERANCE 0.01

int main(void)
{
    CASE("radix_2") {
        cl_kernel kernel = poclu_kernel(poclu_build(source, NULL), "fft");
        size_t size = group_of_at_most(kernel, MOST_POINTS / 2), points = 2 * size;
        cl_float2 in[MOST_POINTS], got[MOST_POINTS];
        for (size_t i = 0; i < points; i++)
            got[i] = in[i] = (cl_float2){{(float)(i * 7 % 11), (float)(i * 5 % 13) - 6}};
        LAUNCH(kernel, RANGE(.global = {size}, .local = {size}), ARG_INOUT(got, points),
               ARG_LOCAL(sizeof in), ARG_LOCAL(sizeof in));
        for (size_t k = 0; k < points; k++) {
            double real = 0, imaginary = 0;
            for (size_t i = 0; i < points; i++) {
                double angle = -2 * acos(-1) * (double)(i * k) / (double)points;
                real += in[i].s[0] * cos(angle) - in[i].s[1] * sin(angle);
                imaginary += in[i].s[0] * sin(angle) + in[i].s[1] * cos(angle);
            }
            CHECK(hypot(got[k].s[0] - real, got[k].s[1] - imaginary) < TOLERANCE,
                  "point %zu is (%g, %g), want (%g, %g)", k, got[k].s[0], got[k].s[1], real,
                  imaginary);
        }
    }
    return poclu_done();
}
