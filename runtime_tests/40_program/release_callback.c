/* A program's release callbacks run when it is deleted, newest first, if they are supported. */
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
        cl_program released = program_with_source(program_answer_source);

        cl_int status = clSetProgramReleaseCallback(released, ignore, NULL);
        CHECK(status == CL_SUCCESS || (optional && status == CL_INVALID_OPERATION),
              "clSetProgramReleaseCallback returned %s", poclu_name(status));
        if (status != CL_SUCCESS)
            continue;
        for (unsigned i = 0; i < 3; i++)
            CHECK_CL_ERROR(clSetProgramReleaseCallback(released, record, &calls[i]));
        CHECK_CL_ERROR(clRetainProgram(released));
        CHECK_CL_ERROR(clReleaseProgram(released));
        CHECK_EQUAL(poclu_ticks(&started), 0, "the number of calls of the callback");
        CHECK_CL_ERROR(clReleaseProgram(released));
        poclu_await(&finished, 3);
        for (unsigned i = 0; i < 3; i++) {
            CHECK_POINTER(calls[i].program, released, "the callback's program");
            CHECK_EQUAL(calls[i].place, 2 - i,
                        "the callback's position in the order of calls, newest first,");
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
