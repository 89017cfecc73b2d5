/* A context counts its references, and its last release calls each destructor callback, newest
 * first. */
#include "lib/devices.h"

#define MOST 70

static poclu_counter started, finished;
static unsigned checked;
static struct {
    cl_context context;
    void *data;
} calls[2 * MOST];

static void CL_CALLBACK record(cl_context context, void *data)
{
    unsigned turn = poclu_tick(&started) % POCLU_COUNT(calls);
    calls[turn].context = context;
    calls[turn].data = data;
    poclu_tick(&finished);
}

/* A context whose destructors get data[0] to data[count - 1], in this order. */
static cl_context watched_context(void *const *data, unsigned count)
{
    cl_context context = context_for(poclu_device());
    while (count--)
        CHECK_CL_ERROR(clSetContextDestructorCallback(context, record, data[count]));
    return context;
}

static void check_destroys(cl_context context, void *const *data, unsigned count)
{
    CHECK(poclu_ticks(&started) == checked, "a destructor callback ran before the last release");
    CHECK_CL_ERROR(clReleaseContext(context));
    poclu_await(&finished, checked + count);
    CHECK_EQUAL(poclu_ticks(&started) - checked, count, "the number of destructor callbacks");
    for (unsigned i = 0; i < count; i++, checked++) {
        CHECK_POINTER(calls[checked].context, context, "the callback's context");
        CHECK(calls[checked].data == data[i],
              "destructor callback %u has the wrong user_data; the newest must be called first", i);
    }
}

int main(void)
{
    /* So that these contexts are the driver's only ones. */
    poclu_abandon_process();

    void *distinct[MOST], *repeated[] = {NULL, calls, calls, NULL};
    for (unsigned i = 0; i < MOST; i++)
        distinct[i] = &calls[i];

    CASE("count") {
        const cl_uint retains = SIZED(300, 3);
        cl_context context = context_for(poclu_device());
        for (cl_uint step = 1; step <= 2 * retains; step++) {
            CHECK_CL_ERROR(step <= retains ? clRetainContext(context) : clReleaseContext(context));
            CHECK_QUERY(cl_uint, of_context(context), CL_CONTEXT_REFERENCE_COUNT,
                        1 + (step <= retains ? step : 2 * retains - step));
        }
    }
    CASE_IF(poclu_since(300), "one_destructor")
        check_destroys(watched_context(distinct, 1), distinct, 1);
    CASE_IF(poclu_since(300), "newest_first")
        check_destroys(watched_context(distinct, MOST), distinct, MOST);
    CASE_IF(poclu_since(300), "same_twice")
        check_destroys(watched_context(repeated, 4), repeated, 4);
    CASE_IF(poclu_since(300), "not_while_retained") {
        cl_context context = watched_context(distinct, 2);
        CHECK_CL_ERROR(clRetainContext(context));
        CHECK_CL_ERROR(clReleaseContext(context));
        check_destroys(context, distinct, 2);
    }
    CASE_IF(poclu_since(300), "each_its_own") {
        cl_context older = watched_context(distinct, 2), newer = watched_context(distinct + 2, 3);
        check_destroys(older, distinct, 2);
        check_destroys(newer, distinct + 2, 3);
    }
    CASE_IF(poclu_since(300), "null_destructor")
        CHECK_STATUS(clSetContextDestructorCallback(poclu_context(), NULL, NULL), CL_INVALID_VALUE);
    CASE_IF(poclu_since(300), "null_context")
        CHECK_STATUS(clSetContextDestructorCallback(NULL, record, NULL), CL_INVALID_CONTEXT);
    return poclu_done();
}
