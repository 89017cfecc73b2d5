/* A program's release callbacks run when it is deleted, newest first. Optional after 2.2. */
#include "lib/programs.h"

static poclu_counter started, finished;
static struct call {
    cl_program program;
    unsigned place;
} calls[3];

static void CL_CALLBACK record(cl_program program, void *user_data)
{
    *(struct call *)user_data = (struct call){program, poclu_tick(&started)};
    poclu_tick(&finished);
}

static void CL_CALLBACK ignore(cl_program program, void *user_data)
{
    (void)program;
    (void)user_data;
}

int main(void)
{
    REQUIRE(poclu_version() >= 220, "OpenCL 2.2");
    cl_program program = program_with_source(program_answer_source);
    bool optional = poclu_version() >= 300;

    CASE("order") {
        cl_program doomed = program_with_source(program_answer_source);

        cl_int status = clSetProgramReleaseCallback(doomed, ignore, NULL);
        CHECK_STATUS(status, CL_SUCCESS, optional ? CL_INVALID_OPERATION : CL_SUCCESS);
        if (status != CL_SUCCESS)
            continue;
        for (unsigned i = 0; i < 3; i++)
            CHECK_CL_ERROR(clSetProgramReleaseCallback(doomed, record, &calls[i]));
        CHECK_CL_ERROR(clRetainProgram(doomed));
        CHECK_CL_ERROR(clReleaseProgram(doomed));
        CHECK_EQUAL(poclu_ticks(&started), 0);
        CHECK_CL_ERROR(clReleaseProgram(doomed));
        poclu_await(&finished, 3);
        for (unsigned i = 0; i < 3; i++) {
            CHECK_POINTER(calls[i].program, doomed);
            CHECK_EQUAL(calls[i].place, 2 - i);
        }
    }
    CASE("null_callback")
        CHECK_STATUS(clSetProgramReleaseCallback(program, NULL, NULL), CL_INVALID_VALUE,
                     optional ? CL_INVALID_OPERATION : CL_INVALID_VALUE);
    CASE("null_program")
        CHECK_STATUS(clSetProgramReleaseCallback(NULL, ignore, NULL), CL_INVALID_PROGRAM,
                     optional ? CL_INVALID_OPERATION : CL_INVALID_PROGRAM);
    return poclu_done();
}
