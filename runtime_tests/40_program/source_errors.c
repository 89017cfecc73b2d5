/* clCreateProgramWithSource, clRetainProgram and clReleaseProgram return the listed errors. */
#include "poclu.h"

int main(void)
{
    cl_context context = poclu_context();
    const char *strings[] = {"\n", "\n", NULL};
    const size_t lengths[] = {1, 1, 1};

    CASE("valid")
        MADE(clCreateProgramWithSource(context, 2, strings, lengths, &poclu_err));
    REJECTS("null_context", CL_INVALID_CONTEXT,
            clCreateProgramWithSource(NULL, 1, strings, NULL, &poclu_err));
    REJECTS("zero_count", CL_INVALID_VALUE,
            clCreateProgramWithSource(context, 0, strings, NULL, &poclu_err));
    REJECTS("null_strings", CL_INVALID_VALUE,
            clCreateProgramWithSource(context, 1, NULL, NULL, &poclu_err));
    REJECTS("null_first_string", CL_INVALID_VALUE,
            clCreateProgramWithSource(context, 1, strings + 2, NULL, &poclu_err));
    REJECTS("null_second_string", CL_INVALID_VALUE,
            clCreateProgramWithSource(context, 2, strings + 1, NULL, &poclu_err));
    REJECTS("null_string_with_length", CL_INVALID_VALUE,
            clCreateProgramWithSource(context, 3, strings, lengths, &poclu_err));
    CASE("no_errcode")
        CHECK_POINTER(clCreateProgramWithSource(context, 0, strings, NULL, NULL), NULL,
                      "the result of a clCreateProgramWithSource that must fail");
    REJECTS("retain_null", CL_INVALID_PROGRAM, clRetainProgram(NULL));
    REJECTS("release_null", CL_INVALID_PROGRAM, clReleaseProgram(NULL));
    return poclu_done();
}
