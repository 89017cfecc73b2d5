/* clLinkProgram returns the listed errors, and a link that fails leaves a program with its log. */
#include "lib/programs.h"

static cl_program kept_object;

static cl_program object(void)
{
    return PROGRAM_ONCE(kept_object, program_compiled(program_answer_source, NULL));
}

/* Readings differ on whether a link that is refused may return a program, so only its code counts.
 */
static cl_int code_of(cl_program linked)
{
    poclu_keep(linked);
    return poclu_err;
}

static const cl_program *one_input(void)
{
    object();
    return &kept_object;
}

static cl_program link_inputs(const char *options, cl_uint count, const cl_program *inputs)
{
    return clLinkProgram(poclu_context(), 0, NULL, options, count, inputs, NULL, NULL, &poclu_err);
}

static cl_int link_two(cl_program first, cl_program second)
{
    return code_of(link_inputs(NULL, 2, (const cl_program[]){first, second}));
}

static cl_program link_unresolved(void)
{
    cl_program caller = program_compiled(program_caller_source, NULL);
    return link_inputs(NULL, 1, &caller);
}

int main(void)
{
    program_require_linker();
    cl_context context = poclu_context();
    cl_device_id devices[] = {poclu_device(), NULL};
    cl_program none = NULL;

    CASE("valid")
        MADE(link_inputs(NULL, 1, one_input()));
    REJECTS("null_context", CL_INVALID_CONTEXT,
            clLinkProgram(NULL, 0, NULL, NULL, 1, one_input(), NULL, NULL, &poclu_err));
    CASE_IF(poclu_since(310), "input_of_another_context")
        CHECK_STATUS(code_of(clLinkProgram(poclu_other_context(), 0, NULL, NULL, 1, one_input(),
                                           NULL, NULL, &poclu_err)),
                     CL_INVALID_CONTEXT);
    REJECTS("count_without_devices", CL_INVALID_VALUE,
            clLinkProgram(context, 1, NULL, NULL, 1, one_input(), NULL, NULL, &poclu_err));
    REJECTS("devices_without_count", CL_INVALID_VALUE,
            clLinkProgram(context, 0, devices, NULL, 1, one_input(), NULL, NULL, &poclu_err));
    REJECTS("null_device", CL_INVALID_DEVICE,
            clLinkProgram(context, 1, devices + 1, NULL, 1, one_input(), NULL, NULL, &poclu_err));
    REJECTS("data_without_callback", CL_INVALID_VALUE,
            clLinkProgram(context, 0, NULL, NULL, 1, one_input(), NULL, devices, &poclu_err));
    REJECTS("no_inputs", CL_INVALID_VALUE, link_inputs(NULL, 0, NULL));
    REJECTS("inputs_without_count", CL_INVALID_VALUE, link_inputs(NULL, 0, one_input()));
    REJECTS("count_without_inputs", CL_INVALID_VALUE, link_inputs(NULL, 1, NULL));
    REJECTS("null_input", CL_INVALID_PROGRAM, code_of(link_inputs(NULL, 1, &none)));
    REJECTS("null_second_input", CL_INVALID_PROGRAM, link_two(object(), NULL));
    REJECTS("unknown_option", CL_INVALID_LINKER_OPTIONS,
            code_of(link_inputs("-no-such-option", 1, one_input())));
    REJECTS("link_options_without_library", CL_INVALID_LINKER_OPTIONS,
            code_of(link_inputs("-enable-link-options", 1, one_input())));
    REJECTS("first_input_not_compiled", CL_INVALID_OPERATION,
            link_two(program_with_source(program_helper_source), object()));
    REJECTS("second_input_not_compiled", CL_INVALID_OPERATION,
            link_two(object(), program_with_source(program_helper_source)));
    REJECTS("executable_as_input", CL_INVALID_OPERATION,
            link_two(object(), program_built("\n", NULL)));
    REJECTS("undefined_function", CL_LINK_PROGRAM_FAILURE, link_unresolved());
    REJECTS("defined_twice", CL_LINK_PROGRAM_FAILURE,
            link_two(object(), program_compiled(program_answer_source, "-D ANSWER=7")));
    CASE("failed_link_has_a_program") {
        cl_program program;
        CHECK_STATUS(program = link_unresolved(), CL_LINK_PROGRAM_FAILURE);
        CHECK(program, "a link that could begin returned no program, so its log cannot be read");
        CHECK_BUILD_STATUS(program, CL_BUILD_ERROR);
        program_log(program);
        CHECK_STATUS(clCreateKernel(program, "answer", &poclu_err), CL_INVALID_PROGRAM_EXECUTABLE);
    }
    return poclu_done();
}
