/* A build, a compilation and a link each call their callback once, when they succeed or fail. */
#include "lib/programs.h"

enum step { BUILD, COMPILE, LINK };

struct seen {
    poclu_counter calls;
    cl_device_id device; /* to ask the status for, if any */
    cl_program program;
    void *user_data;
    cl_int query_status;
    cl_build_status build_status;
};
/* Not in user_data, which is under test. */
static struct seen *seen;
static cl_program kept_object;

static void CL_CALLBACK record(cl_program program, void *user_data)
{
    seen->program = program;
    seen->user_data = user_data;
    if (seen->device)
        seen->query_status =
            clGetProgramBuildInfo(program, seen->device, CL_PROGRAM_BUILD_STATUS,
                                  sizeof seen->build_status, &seen->build_status, NULL);
    poclu_tick(&seen->calls);
}

/* A driver that does the work before it returns may report the failure at once. */
static cl_program start(enum step step, bool good, void *user_data)
{
    cl_program program = program_with_source(good ? program_answer_source : PROGRAM_BAD_SOURCE);
    if (step == BUILD) {
        CHECK_STATUS(clBuildProgram(program, 0, NULL, NULL, record, user_data), CL_SUCCESS,
                     good ? CL_SUCCESS : CL_BUILD_PROGRAM_FAILURE);
    } else if (step == COMPILE) {
        CHECK_STATUS(clCompileProgram(program, 0, NULL, NULL, 0, NULL, NULL, record, user_data),
                     CL_SUCCESS, good ? CL_SUCCESS : CL_COMPILE_PROGRAM_FAILURE);
    } else {
        cl_program input =
            good ? PROGRAM_ONCE(kept_object, program_compiled(program_answer_source, NULL))
                 : program_compiled(program_caller_source, NULL);
        CHECK_STATUS(program = clLinkProgram(poclu_context(), 0, NULL, NULL, 1, &input, record,
                                             user_data, &poclu_err),
                     CL_SUCCESS, good ? CL_SUCCESS : CL_LINK_PROGRAM_FAILURE);
        CHECK(program, "a link that could begin returned no program");
    }
    return program;
}

static bool is_in_progress(cl_program program)
{
    cl_build_status status = CL_BUILD_NONE;
    CHECK_CL_ERROR(clGetProgramBuildInfo(program, poclu_device(), CL_PROGRAM_BUILD_STATUS,
                                         sizeof status, &status, NULL));
    return status == CL_BUILD_IN_PROGRESS;
}

static void check_callback(enum step step, bool good, void *user_data, bool ask_inside)
{
    cl_build_status want = good ? CL_BUILD_SUCCESS : CL_BUILD_ERROR;
    seen = memset(poclu_keep(poclu_alloc(sizeof *seen)), 0, sizeof *seen);
    seen->device = ask_inside ? poclu_device() : NULL;
    cl_program program = start(step, good, user_data);

    /* A compiler may take longer than a callback is given. The case's time limit ends this. */
    while (!poclu_ticks(&seen->calls) && is_in_progress(program))
        program_pause();
    poclu_await(&seen->calls, 1);
    CHECK_POINTER(seen->program, program, "the callback's program");
    CHECK_POINTER(seen->user_data, user_data, "the callback's user_data");
    CHECK_BUILD_STATUS(program, want);
    if (ask_inside) {
        CHECK(seen->query_status == CL_SUCCESS,
              "clGetProgramBuildInfo returned %s inside the callback",
              poclu_name(seen->query_status));
        CHECK_NAMED(seen->build_status, want, program_status_name,
                    "CL_PROGRAM_BUILD_STATUS inside the callback");
    }
    if (good)
        CHECK_ANSWER(step == COMPILE ? PROGRAM_LINKED(NULL, program) : program, 42);
    CHECK_EQUAL(poclu_ticks(&seen->calls), 1, "the number of calls of the callback");
}

int main(void)
{
    static const char *const names[] = {"build", "compile", "link"};
    program_require_compiler();

    for (enum step step = BUILD; step <= LINK; step++) {
        int since = step == BUILD ? 100 : 120;
        CASE_IF(poclu_since(since), "%s", names[step])
            check_callback(step, true, &seen, false);
        CASE_IF(poclu_since(since), "%s_no_data", names[step])
            check_callback(step, true, NULL, false);
        CASE_IF(poclu_since(since), "%s_fails", names[step])
            check_callback(step, false, &seen, false);
        CASE_IF(poclu_since(since), "%s_status_inside", names[step])
            check_callback(step, true, &seen, true);
        CASE_IF(poclu_since(since), "%s_failure_inside", names[step])
            check_callback(step, false, &seen, true);
    }
    return poclu_done();
}
