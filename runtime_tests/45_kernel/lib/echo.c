#include "echo.h"

/* Each value is stored at a place that is aligned for any type. */
static size_t room_for(const struct echoed *value)
{
    return (value->size + 127) / 128 * 128;
}

const char *echo_source(const char *name, const struct echoed *values)
{
    const char *types = "", *parameters = "", *body = "";
    size_t at = 0;
    for (int i = 0; values[i].type; at += room_for(&values[i++])) {
        const char *type = values[i].type;
        if (strchr(type, '{')) {
            types = poclu_format("%stypedef %s %s_%d;\n", types, type, name, i);
            type = poclu_format("%s_%d", name, i);
        }
        parameters = poclu_format("%s, %s a%d", parameters, type, i);
        body = poclu_format("%s    *(global %s *)(out + %zu) = a%d;\n", body, type, at, i);
    }
    return poclu_format("%skernel void %s(global char *out%s)\n{\n%s}\n", types, name, parameters,
                        body);
}

/* A device may change a NaN or a denormal on the way, so no floating-point value is one. */
static unsigned char *new_value(const struct echoed *value, unsigned variant)
{
    unsigned char *bytes = poclu_pattern(value->size, variant);
    if (strstr(value->type, "float") || strstr(value->type, "double") ||
        strstr(value->type, "half"))
        for (size_t i = 0; i < value->size; i++)
            bytes[i] = (bytes[i] & 0xbf) | 0x10;
    return bytes;
}

static void check_launch(cl_kernel kernel, const struct echoed *values, unsigned round)
{
    size_t size = 0;
    for (cl_uint i = 0; values[i].type; i++) {
        unsigned char *value = new_value(&values[i], 2 * i + round);
        poclu_trying("argument %u, %.60s", i + 1, values[i].type);
        CHECK_CL_ERROR(clSetKernelArg(kernel, i + 1, values[i].size, value));
        memset(value, 0, values[i].size);
        size += room_for(&values[i]);
    }
    cl_mem out = poclu_poisoned_buffer(size);
    SET_ARG(kernel, 0, out);
    kernel_enqueue(kernel, 1);

    const unsigned char *got = poclu_read(out, size);
    for (cl_uint i = 0; values[i].type; got += room_for(&values[i++])) {
        unsigned char *want = new_value(&values[i], 2 * i + round);
        size_t gap = values[i].gap_start;
        poclu_trying("argument %u, %.60s", i + 1, values[i].type);
        memcpy(want + gap, got + gap, values[i].gap_end - gap);
        CHECK_BYTES(got, want, values[i].size);
    }
}

void echo_check(cl_program program, const char *name, const struct echoed *values)
{
    cl_kernel kernel = poclu_kernel(program, name);
    cl_uint count = 0;
    while (values[count].type)
        count++;
    CHECK_QUERY(cl_uint, of_kernel(kernel), CL_KERNEL_NUM_ARGS, count + 1);
    check_launch(kernel, values, 0);
    check_launch(kernel, values, 1);
}
