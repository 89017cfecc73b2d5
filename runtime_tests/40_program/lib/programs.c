#include "programs.h"

#include "system.h"

#define DEFAULT_ANSWER "#ifndef ANSWER\n#define ANSWER 42\n#endif\n"

const char program_answer_source[] =
    DEFAULT_ANSWER "kernel void answer(global int *out) { *out = ANSWER; }\n";
const char program_caller_source[] = "int helper(void);\n"
                                     "kernel void answer(global int *out) { *out = helper(); }\n";
const char program_helper_source[] = DEFAULT_ANSWER "int helper(void) { return ANSWER; }\n";

void program_require_compiler(void)
{
    REQUIRE(device_has_compiler(), "a compiler");
}

void program_require_linker(void)
{
    program_require_compiler();
    REQUIRE(poclu_version() >= 120, "OpenCL 1.2");
    REQUIRE(poclu_device_number(CL_DEVICE_LINKER_AVAILABLE), "a linker");
}

cl_program program_with_source_in(cl_context context, const char *source)
{
    return MADE(clCreateProgramWithSource(context, 1, &source, NULL, &poclu_err));
}

cl_program program_with_source(const char *source)
{
    return program_with_source_in(poclu_context(), source);
}

void program_check_build(cl_program program, cl_int status)
{
    CHECK(status != CL_BUILD_PROGRAM_FAILURE, "clBuildProgram returned %s; %s", poclu_name(status),
          query_failure_log(program));
    CHECK(status == CL_SUCCESS, "clBuildProgram returned %s, want CL_SUCCESS", poclu_name(status));
}

void program_build(cl_program program, const char *options)
{
    program_check_build(program, clBuildProgram(program, 0, NULL, options, NULL, NULL));
}

cl_program program_built(const char *source, const char *options)
{
    cl_program program = program_with_source(source);
    program_build(program, options);
    return program;
}

cl_program program_compiled(const char *source, const char *options)
{
    cl_program program = program_with_source(source);
    cl_int status = clCompileProgram(program, 0, NULL, options, 0, NULL, NULL, NULL, NULL);
    CHECK(status != CL_COMPILE_PROGRAM_FAILURE, "clCompileProgram returned %s; %s",
          poclu_name(status), query_failure_log(program));
    CHECK_CL_ERROR(status);
    return program;
}

cl_program program_link(const char *options, const cl_program *inputs)
{
    cl_uint count = 0;
    while (inputs[count])
        count++;
    cl_program program =
        clLinkProgram(poclu_context(), 0, NULL, options, count, inputs, NULL, NULL, &poclu_err);
    CHECK(!program || poclu_err != CL_LINK_PROGRAM_FAILURE,
          "clLinkProgram returned CL_LINK_PROGRAM_FAILURE; %s", query_failure_log(program));
    return MADE(program);
}

cl_program program_broken(void)
{
    cl_program program = program_with_source(PROGRAM_BAD_SOURCE);
    CHECK_STATUS(clBuildProgram(program, 0, NULL, NULL, NULL, NULL), CL_BUILD_PROGRAM_FAILURE);
    return program;
}

/* Says why a case that fails here might pass alone. */
cl_program program_reused(cl_program program)
{
    poclu_trying("a program that an earlier case has used");
    return program;
}

unsigned char *program_binary(cl_program program, size_t *size)
{
    enum { SPARE = 16 };
    *size = QUERY(size_t, of_program(program), CL_PROGRAM_BINARY_SIZES);
    CHECK(*size > 0, "CL_PROGRAM_BINARY_SIZES says that there is no binary");
    unsigned char *binary = poclu_alloc(*size + SPARE), *list[] = {binary};
    CHECK_CL_ERROR(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof list, list, NULL));
    CHECK_POINTER(list[0], binary, "the caller's pointer after the query for CL_PROGRAM_BINARIES");
    CHECK_UNTOUCHED(binary + *size, SPARE);
    return binary;
}

cl_program program_reloaded(cl_context context, cl_program program)
{
    cl_device_id device = poclu_device();
    size_t size;
    const unsigned char *binary = program_binary(program, &size);
    return MADE(clCreateProgramWithBinary(context, 1, &device, &size, &binary, NULL, &poclu_err));
}

cl_int program_run_in(cl_context context, cl_program program, const char *name)
{
    cl_command_queue queue =
        context == poclu_context()
            ? poclu_queue()
            : MADE(clCreateCommandQueue(context, poclu_device(), 0, &poclu_err));
    cl_int *result = poclu_alloc(sizeof *result);
    cl_mem out =
        MADE(clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof *result, result, &poclu_err));
    cl_kernel kernel = poclu_kernel(program, name);
    const size_t one = 1;

    CHECK_CL_ERROR(clSetKernelArg(kernel, 0, sizeof out, &out));
    CHECK_CL_ERROR(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &one, &one, 0, NULL, NULL));
    CHECK_CL_ERROR(
        clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof *result, result, 0, NULL, NULL));
    CHECK_CL_ERROR(clFinish(queue));
    CHECK_CL_ERROR(clReleaseKernel(kernel));
    return *result;
}

cl_int program_run(cl_program program, const char *name)
{
    return program_run_in(poclu_context(), program, name);
}

const char *program_status_name(cl_build_status status)
{
    static const char *const names[] = {"CL_BUILD_SUCCESS", "CL_BUILD_NONE", "CL_BUILD_ERROR",
                                        "CL_BUILD_IN_PROGRESS"};
    return status <= 0 && status >= -3 ? names[-status] : poclu_format("%d", status);
}

const char *program_type_name(cl_program_binary_type type)
{
    static const char *const names[] = {"NONE", "COMPILED_OBJECT", "LIBRARY", NULL, "EXECUTABLE"};
    return type < POCLU_COUNT(names) && names[type]
               ? poclu_format("CL_PROGRAM_BINARY_TYPE_%s", names[type])
               : poclu_format("%u", type);
}

const char *program_log(cl_program program)
{
    return query_text(of_build(program, poclu_device()), CL_PROGRAM_BUILD_LOG);
}

const char *program_options(cl_program program)
{
    return query_text(of_build(program, poclu_device()), CL_PROGRAM_BUILD_OPTIONS);
}

void program_pause(void)
{
    poclu_sleep(1e-3);
}
