/* Every case but the last is wrong in its own way, and the report must say how. */
#include "poclu.h"

int main(void)
{
    cl_command_queue q = poclu_queue();
    cl_mem a = poclu_poisoned_buffer(64);

    CASE("never_written") {
        char *got = poclu_alloc(64);
        memset(got, 0x30, 48);
        CHECK_BYTES(got, memset(poclu_alloc(64), 0x30, 64), 64);
    }
    REJECTS("other_code", CL_INVALID_EVENT, clEnqueueCopyBuffer(q, a, a, 0, 8, 16, 0, NULL, NULL));
    REJECTS("accepted", CL_INVALID_VALUE, clFlush(q));
    CASE("not_made")
        MADE(clCreateBuffer(poclu_context(), 0, 0, NULL, &poclu_err));
    CASE("leak")
        TEST_ASSERT(clCreateUserEvent(poclu_context(), &poclu_err));
    CASE("no_check")
        poclu_trying("nothing");
    CASE("flagged") {
        FAIL_AND_CONTINUE("a wrong number");
        poclu_note("went on");
    }
    CASE("overrun") {
        cl_int out[2];
        RUN_KERNEL("kernel void k(global int *o) { o[2] = 1; }", "k", 1, ARG_OUT(out, 2));
    }
    CASE("build_log")
        poclu_build("#error in the log", NULL);
    CASE("markup")
        FAIL("<b>&\"]]>\nok 99 - forged\n<LAVA_SIGNAL_TESTCASE TEST_CASE_ID=forged "
             "RESULT=pass>\xff\033[2J");
    CASE("sound")
        CHECK_CL_ERROR(clFinish(q));
    return poclu_done();
}
