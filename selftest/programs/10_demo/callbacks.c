/* Callbacks and threads that use the call layer while the main thread does. */
#include "poclu.h"

#include <pthread.h>

enum { EVENTS = 50, THREADS = 4 };

static poclu_counter calls;
static cl_int statuses[EVENTS];

static void CL_CALLBACK on_complete(cl_event event, cl_int status, void *slot)
{
    *(cl_int *)slot = status | clRetainEvent(event);
    *(cl_int *)slot |= clReleaseEvent(event);
    poclu_tick(&calls);
}

static void *read_often(void *buffer)
{
    for (int i = 0; i < EVENTS; i++)
        CHECK_BUFFER(buffer, poclu_pattern(64, 0), 64);
    return NULL;
}

int main(void)
{
    cl_command_queue q = poclu_queue();
    cl_mem buffer = poclu_buffer(poclu_pattern(64, 0), 64);

    CASE("callbacks") {
        for (int i = 0; i < EVENTS; i++) {
            cl_event event;
            statuses[i] = -1;
            CHECK_CL_ERROR(clEnqueueMarker(q, AUTO(&event)));
            CHECK_CL_ERROR(clSetEventCallback(event, CL_COMPLETE, on_complete, &statuses[i]));
        }
        CHECK_CL_ERROR(clFinish(q));
        poclu_await(&calls, EVENTS);
        CHECK_ARRAY(statuses, (cl_int[EVENTS]){0}, EVENTS);
    }
    CASE("threads") {
        pthread_t threads[THREADS];
        for (int i = 0; i < THREADS; i++)
            CHECK_EQUAL(pthread_create(&threads[i], NULL, read_often, buffer), 0);
        for (int i = 0; i < THREADS; i++)
            CHECK_EQUAL(pthread_join(threads[i], NULL), 0);
    }
    return poclu_done();
}
