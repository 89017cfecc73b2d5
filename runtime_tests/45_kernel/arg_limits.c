/* A kernel takes as many arguments, and as large ones, as the device says. */
#include "lib/echo.h"

static const char sample[] = "kernel void sample(global int *out, constant int *in, int step)\n"
                             "{ out[get_global_id(0)] = in[(get_global_id(0) + 1) * step - 1]; }\n";

/* The bytes of CL_DEVICE_MAX_PARAMETER_SIZE that are left beside a pointer to the output. */
static size_t bytes_left(void)
{
    return smaller(poclu_device_number(CL_DEVICE_MAX_PARAMETER_SIZE), 1 << 16) - 8;
}

static size_t most_of_size(size_t size)
{
    return smaller(bytes_left() / size, bytes_left() + 8 > 1024 ? 254 : 127);
}

static void check_values(const char *type, size_t size, size_t count)
{
    struct echoed *values = poclu_alloc((count + 1) * sizeof *values);
    for (size_t i = 0; i <= count; i++)
        values[i] = (struct echoed){i < count ? type : NULL, size, 0, 0};
    echo_check(poclu_build(echo_source("echo", values), NULL), "echo", values);
}

static void check_buffers(const char *space, size_t count)
{
    const char *parameters = "", *body = "";
    for (size_t i = 0; i < count; i++) {
        parameters = poclu_format("%s, %s int *a%zu", parameters, space, i);
        body = poclu_format("%sout[%zu] = *a%zu;\n", body, i, i);
    }
    const char *source =
        poclu_format("kernel void gather(global int *out%s)\n{\n%s}\n", parameters, body);
    cl_kernel kernel = poclu_kernel(poclu_build(source, NULL), "gather");
    const cl_int *want = poclu_pattern(count * sizeof *want, 0);
    cl_mem out = poclu_poisoned_buffer(count * sizeof *want);
    SET_ARG(kernel, 0, out);
    for (cl_uint i = 0; i < count; i++) {
        cl_mem in = poclu_buffer(&want[i], sizeof *want);
        SET_ARG(kernel, i + 1, in);
    }
    kernel_enqueue(kernel, 1);
    CHECK_BUFFER(out, want, count * sizeof *want);
}

int main(void)
{
    CASE("most_values")
        check_values("int2", 8, most_of_size(8));
    CASE("largest_struct")
        check_values(poclu_format("struct { int a[%zu]; }", bytes_left() / 4), bytes_left() / 4 * 4,
                     1);
    CASE("most_buffers")
        check_buffers("global", most_of_size(8));
    CASE("most_constant_buffers")
        check_buffers("constant",
                      smaller(most_of_size(8), poclu_device_number(CL_DEVICE_MAX_CONSTANT_ARGS)));
    CASE_IF(FULL_SIZE, "largest_constant_buffer") {
        enum { SAMPLES = 64 };
        size_t size = smaller(smaller(poclu_device_number(CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE),
                                      poclu_device_number(CL_DEVICE_MAX_MEM_ALLOC_SIZE)),
                              16 << 20);
        const cl_int *data = poclu_pattern(size, 0);
        cl_mem in = poclu_buffer(data, size);
        cl_int step = (cl_int)(size / sizeof *data / SAMPLES), got[SAMPLES], want[SAMPLES];
        for (int i = 0; i < SAMPLES; i++)
            want[i] = data[(i + 1) * step - 1];
        RUN_KERNEL(sample, "sample", SAMPLES, ARG_OUT(got, SAMPLES), ARG_VALUE(in),
                   ARG_VALUE(step));
        CHECK_ARRAY(got, want, SAMPLES);
    }
    return poclu_done();
}
