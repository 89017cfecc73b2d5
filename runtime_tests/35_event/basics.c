/* An event reports that its command is complete, holds later commands back, and has callbacks. */
#include "poclu.h"

static poclu_counter calls;
static cl_int called_with;

static void CL_CALLBACK record(cl_event event, cl_int status, void *user_data)
{
    (void)event, (void)user_data;
    called_with = status;
    poclu_tick(&calls);
}

int main(void)
{
    cl_command_queue q = poclu_queue();
    const char *data = poclu_pattern(64, 0);
    cl_mem buffer = poclu_buffer(data, 64);
    cl_event done;

    CASE("wait") {
        char *got = poclu_alloc(64);
        CHECK_CL_ERROR(clEnqueueReadBuffer(q, buffer, CL_FALSE, 0, 64, got, 0, NULL, AUTO(&done)));
        poclu_wait(done);
        CHECK_BYTES(got, data, 64);
    }
    CASE_IF(poclu_since(110), "user_event") {
        char *got = poclu_alloc(64);
        cl_event user = MADE(clCreateUserEvent(poclu_context(), &poclu_err));
        CHECK_CL_ERROR(clEnqueueReadBuffer(q, buffer, CL_FALSE, 0, 64, got, 1, &user, NULL));
        CHECK_CL_ERROR(clSetUserEventStatus(user, CL_COMPLETE));
        CHECK_CL_ERROR(clFinish(q));
        CHECK_BYTES(got, data, 64);
    }
    CASE_IF(poclu_since(110), "held_back") {
        char *got = poclu_alloc(64);
        cl_event gate = poclu_gate();
        CHECK_CL_ERROR(clEnqueueReadBuffer(q, buffer, CL_FALSE, 0, 64, got, 1, &gate, AUTO(&done)));
        CHECK_CL_ERROR(clFlush(q));
        CHECK(poclu_event_status(done) > CL_RUNNING,
              "the command has started, though the user event in its wait list is not set");
        CHECK_CL_ERROR(clSetUserEventStatus(gate, CL_COMPLETE));
        poclu_wait(done);
        CHECK_BYTES(got, data, 64);
    }
    CASE_IF(poclu_since(110), "callback") {
        char *got = poclu_alloc(64);
        CHECK_CL_ERROR(clEnqueueReadBuffer(q, buffer, CL_FALSE, 0, 64, got, 0, NULL, AUTO(&done)));
        CHECK_CL_ERROR(clSetEventCallback(done, CL_COMPLETE, record, NULL));
        CHECK_CL_ERROR(clFinish(q));
        poclu_await(&calls, 1);
        CHECK_EQUAL(called_with, CL_COMPLETE, "the callback's event_command_status");
    }
    return poclu_done();
}
