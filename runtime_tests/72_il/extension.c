/* cl_khr_il_program offers the same through clCreateProgramWithILKHR. */
#include "lib/il.h"

typedef cl_program(CL_API_CALL *create_function)(cl_context, const void *, size_t, cl_int *);

static create_function look_up(void)
{
    create_function function;
    void *address =
        clGetExtensionFunctionAddressForPlatform(poclu_platform(), "clCreateProgramWithILKHR");
    CHECK(address, "the extension is listed, but clCreateProgramWithILKHR is not there");
    memcpy(&function, &address, sizeof function);
    return function;
}

int main(void)
{
    REQUIRE(poclu_since(120) && poclu_has("cl_khr_il_program") && il_takes_spirv(),
            "cl_khr_il_program with SPIR-V");
    struct il_module module = il_assemble(0, NULL);
    cl_int status = 1;

    CASE_IF(poclu_device_number(CL_DEVICE_COMPILER_AVAILABLE), "run") {
        cl_program program = look_up()(poclu_context(), module.words, module.size, &status);
        CHECK_EQUAL(status, CL_SUCCESS, "errcode_ret of clCreateProgramWithILKHR");
        il_check_add(il_built(program), 0);
        CHECK_CL_ERROR(clReleaseProgram(program));
    }
    CASE("zero_length") {
        CHECK_POINTER(look_up()(poclu_context(), module.words, 0, &status), NULL,
                      "the result of clCreateProgramWithILKHR");
        CHECK_EQUAL(status, CL_INVALID_VALUE, "errcode_ret of clCreateProgramWithILKHR");
    }
    return poclu_done();
}
