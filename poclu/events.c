/* Holding commands back, and waiting for commands and callbacks. */
#include "internal.h"

#define CALLBACK_SECONDS 1

cl_event poclu_gate(void)
{
    REQUIRE(poclu_version() >= 110, "user events (OpenCL 1.1)");
    POCLU_SETUP_BEGIN();
    cl_event gate = MADE(clCreateUserEvent(poclu_context(), &poclu_err));
    POCLU_SETUP_END();
    return gate;
}

cl_int poclu_event_status(cl_event event)
{
    cl_int status = POCLU_UNSET_STATUS;
    CHECK_CL_ERROR(
        clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL));
    return status;
}

void poclu_check_completes(cl_event event)
{
    CHECK_CL_ERROR(clWaitForEvents(1, &event));
    cl_int status = poclu_event_status(event);
    CHECK(status == CL_COMPLETE, "after the wait the command's status is %s, want CL_COMPLETE",
          poclu_name(status));
}

void poclu_wait(cl_event event)
{
    poclu_check_completes(event);
    poclu_prove(POCLU_BY_STATUS);
}

unsigned poclu_tick(poclu_counter *counter)
{
    return POCLU_INCREMENT(counter->ticks);
}

unsigned poclu_ticks(poclu_counter *counter)
{
    return POCLU_LOAD(counter->ticks);
}

double poclu_patience(double seconds)
{
    if (POCLU_LOAD(poclu_record->compiled))
        seconds *= POCLU_COMPILER_FACTOR;
    return seconds * poclu_settings.time_scale;
}

/* Only the sleep that was asked for counts, so a busy machine gives the driver longer. */
void poclu_await(poclu_counter *counter, unsigned ticks)
{
    const double limit = poclu_patience(CALLBACK_SECONDS);
    for (double slept = 0; poclu_ticks(counter) < ticks && slept < limit;) {
        double step = 1e-4 + slept / 50;
        poclu_sleep(step);
        slept += step;
    }
    CHECK(poclu_ticks(counter) >= ticks, "%u of %u callbacks came within %g s",
          poclu_ticks(counter), ticks, limit);
    poclu_count_check();
}
