/* clCreateProgramWithBinary returns the listed errors, and gives each binary its status. */
#include "lib/programs.h"

static cl_program load(const unsigned char *binary, size_t size, cl_int *status)
{
    cl_device_id device = poclu_device();
    return clCreateProgramWithBinary(poclu_context(), 1, &device, &size, &binary, status,
                                     &poclu_err);
}

/* A driver may take the bytes unseen and refuse them when it builds. */
static void check_refused(const unsigned char *binary, size_t size)
{
    cl_int status = 1;
    cl_program program;
    CHECK_STATUS(program = load(binary, size, &status), CL_INVALID_BINARY, CL_SUCCESS);
    CHECK_NAMED(status, program ? CL_SUCCESS : CL_INVALID_BINARY, poclu_name, "binary_status");
    if (program)
        CHECK_STATUS(clBuildProgram(program, 0, NULL, NULL, NULL, NULL), CL_INVALID_BINARY,
                     CL_BUILD_PROGRAM_FAILURE);
}

int main(void)
{
    cl_context context = poclu_context();
    cl_device_id device = poclu_device(), no_device = NULL;
    size_t size;
    const unsigned char *binary = program_binary(poclu_build(program_answer_source, NULL), &size);
    cl_int status = 1;

    CASE("valid")
        MADE(load(binary, size, NULL));
    REJECTS("null_context", CL_INVALID_CONTEXT,
            clCreateProgramWithBinary(NULL, 1, &device, &size, &binary, NULL, &poclu_err));
    REJECTS("zero_devices", CL_INVALID_VALUE,
            clCreateProgramWithBinary(context, 0, &device, &size, &binary, NULL, &poclu_err));
    REJECTS("null_devices", CL_INVALID_VALUE,
            clCreateProgramWithBinary(context, 1, NULL, &size, &binary, NULL, &poclu_err));
    REJECTS("null_device", CL_INVALID_DEVICE,
            clCreateProgramWithBinary(context, 1, &no_device, &size, &binary, NULL, &poclu_err));
    REJECTS("null_lengths", CL_INVALID_VALUE,
            clCreateProgramWithBinary(context, 1, &device, NULL, &binary, NULL, &poclu_err));
    REJECTS("null_binaries", CL_INVALID_VALUE,
            clCreateProgramWithBinary(context, 1, &device, &size, NULL, NULL, &poclu_err));
    REJECTS("zero_length", CL_INVALID_VALUE, load(binary, 0, NULL));
    REJECTS("null_binary", CL_INVALID_VALUE, load(NULL, size, NULL));
    CASE("zero_length_status") {
        CHECK_STATUS(load(binary, 0, &status), CL_INVALID_VALUE);
        CHECK_NAMED(status, CL_INVALID_VALUE, poclu_name, "binary_status");
    }
    CASE("null_binary_status") {
        status = 1;
        CHECK_STATUS(load(NULL, size, &status), CL_INVALID_VALUE);
        CHECK_NAMED(status, CL_INVALID_VALUE, poclu_name, "binary_status");
    }
    CASE("not_a_binary")
        check_refused(poclu_pattern(1000, 0), 1000);
    CASE("one_byte")
        check_refused(memcpy(poclu_alloc(size), binary, 1), 1);
    return poclu_done();
}
