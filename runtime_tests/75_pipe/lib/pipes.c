#include "pipes.h"
#include "lib/parts.h"
#include "pipe_packets.cl.h"

void pipes_require(void)
{
    REQUIRE(poclu_since(300) ? poclu_device_number(CL_DEVICE_PIPE_SUPPORT) : poclu_since(200),
            "pipes");
}

cl_mem pipes_new(cl_uint packet_size, cl_uint packets)
{
    return MADE(clCreatePipe(poclu_context(), 0, packet_size, packets, NULL, &poclu_err));
}

cl_kernel pipes_kernel(const char *name)
{
    return parts_kernel(pipe_packets_cl, poclu_c_option(), name);
}

static cl_uint *numbers(cl_uint first, cl_uint count)
{
    cl_uint *values = poclu_alloc(count * sizeof *values);
    for (cl_uint i = 0; i < count; i++)
        values[i] = first + i;
    return values;
}

static void move(const char *kernel, const char *function, cl_mem pipe, cl_uint *values,
                 cl_uint count, cl_uint good)
{
    cl_int *results = memset(poclu_alloc(count * sizeof *results), 1, count * sizeof *results);
    LAUNCH(pipes_kernel(kernel), RANGE(.global = {1}), ARG_VALUE(pipe), ARG_INOUT(values, count),
           ARG_INOUT(results, count), ARG_VALUE(count));
    for (cl_uint i = 0; i < count; i++)
        CHECK(i < good ? results[i] == 0 : results[i] < 0, "%s call %u returned %d, want %s",
              function, i, results[i], i < good ? "0" : "a negative value");
}

void pipes_write(cl_mem pipe, cl_uint first, cl_uint count, cl_uint fitting)
{
    move("write_some", "write_pipe", pipe, numbers(first, count), count, fitting);
}

cl_uint *pipes_read(cl_mem pipe, cl_uint count, cl_uint present)
{
    cl_uint *values = poclu_alloc(count * sizeof *values);
    move("read_some", "read_pipe", pipe, values, count, present);
    return values;
}

void pipes_check_holds(cl_mem pipe, cl_uint first, cl_uint count)
{
    const cl_uint *values = pipes_read(pipe, count + 1, count);
    CHECK_ARRAY(values, numbers(first, count), count);
}

void pipes_check_runs(const cl_uint *values, cl_uint count, cl_uint run)
{
    bool *seen = memset(poclu_alloc(count * sizeof *seen), 0, count * sizeof *seen);
    for (cl_uint i = 0; i < count; i++) {
        cl_uint value = values[i];
        CHECK(value < count && !seen[value], "packet %u is %u: never written, or seen before", i,
              value);
        CHECK(i % run ? value == values[i - 1] + 1 : value % run == 0,
              "packet %u is %u, which breaks a run of %u", i, value, run);
        seen[value] = true;
    }
}
