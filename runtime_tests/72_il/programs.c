/* A program made from SPIR-V keeps its module, answers queries, links and can be saved. */
#include "lib/il.h"

static const char second_kernel[] = "OpEntryPoint Kernel %second \"second\"\n"
                                    "%second_type = OpTypeFunction %void\n"
                                    "%second = OpFunction %void None %second_type\n"
                                    "%second_entry = OpLabel\n"
                                    "OpReturn\n"
                                    "OpFunctionEnd";

static cl_program add_program(cl_uint bias)
{
    return il_program(il_add_module(bias, ""));
}

static void check_il(cl_program program)
{
    const struct il_module *module = il_add_module(0, "");
    size_t size;
    const void *il = query_array(of_program(program), CL_PROGRAM_IL, 1, &size);
    CHECK_EQUAL(size, module->size, "the size of CL_PROGRAM_IL");
    CHECK_BYTES(il, module->words, size);
}

int main(void)
{
    il_require();
    REQUIRE(poclu_since(210), "OpenCL 2.1");
    cl_context context = poclu_context();
    cl_device_id device = poclu_device();

    CASE("il_unbuilt")
        check_il(add_program(0));
    CASE("il_built")
        check_il(il_built(add_program(0)));
    CASE("il_short_room")
        query_check_short_room(of_program(add_program(0)), CL_PROGRAM_IL);
    CASE("copied_at_creation") {
        struct il_module *module = il_add_module(0, "");
        cl_program program =
            MADE(clCreateProgramWithIL(context, module->words, module->size, NULL));
        memset(module->words, 0, module->size);
        il_check_add(il_built(program), 0);
    }
    CASE("unbuilt_status")
        CHECK_QUERY(cl_build_status, of_build(add_program(0), device), CL_PROGRAM_BUILD_STATUS,
                    CL_BUILD_NONE);
    REJECTS("no_kernel_before_build", CL_INVALID_PROGRAM_EXECUTABLE,
            clCreateKernel(add_program(0), "add", &poclu_err));
    CASE("queries") {
        cl_program program = il_built(il_program(il_add_module(0, second_kernel)));
        struct queried kernel = of_kernel(poclu_kernel(program, "add"));
        CHECK_QUERY_POINTER(of_program(program), CL_PROGRAM_CONTEXT, context);
        CHECK_AT_LEAST(QUERY(size_t, of_program(program), CL_PROGRAM_NUM_KERNELS), 2,
                       "CL_PROGRAM_NUM_KERNELS");
        CHECK_QUERY(cl_uint, of_build(program, device), CL_PROGRAM_BINARY_TYPE,
                    CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
        CHECK_TEXT(query_text(kernel, CL_KERNEL_FUNCTION_NAME), "add", "CL_KERNEL_FUNCTION_NAME");
        CHECK_QUERY(cl_uint, kernel, CL_KERNEL_NUM_ARGS, 2);
        CHECK_TEXT(query_text(kernel, CL_KERNEL_ATTRIBUTES), "", "CL_KERNEL_ATTRIBUTES");
    }
    CASE("similar_modules") {
        cl_program first = il_built(add_program(0)), second = il_built(add_program(1));
        il_check_add(first, 0);
        il_check_add(second, 1);
    }
    CASE("source_options_are_ignored") {
        cl_program program = add_program(0);
        CHECK_CL_ERROR(clBuildProgram(program, 1, &device, "-D add=other -w", NULL, NULL));
        il_check_add(program, 0);
    }
    CASE("compile_and_link") {
        cl_program object = add_program(0);
        CHECK_CL_ERROR(clCompileProgram(object, 0, NULL, NULL, 0, NULL, NULL, NULL, NULL));
        il_check_add(
            MADE(clLinkProgram(context, 0, NULL, NULL, 1, &object, NULL, NULL, &poclu_err)), 0);
    }
    CASE("saved_binary") {
        cl_program program = il_built(add_program(0));
        size_t size = QUERY(size_t, of_program(program), CL_PROGRAM_BINARY_SIZES);
        const unsigned char *binary = poclu_alloc(size);
        CHECK_CL_ERROR(
            clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL));
        il_check_add(il_built(MADE(clCreateProgramWithBinary(context, 1, &device, &size, &binary,
                                                             NULL, &poclu_err))),
                     0);
    }
    return poclu_done();
}
