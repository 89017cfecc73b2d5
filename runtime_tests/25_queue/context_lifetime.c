/* A context is deleted when it and all of its objects are released, in any order, and no sooner. */
#include "lib/devices.h"
#include "lib/hold.h"

#define SIZE 256

enum kind { QUEUE, BUFFER, SUB_BUFFER, IMAGE, PIPE, SAMPLER, PROGRAM, USER_EVENT, EVENT, KINDS };
static const char *const names[KINDS] = {"queue",   "buffer",  "sub_buffer", "image", "pipe",
                                         "sampler", "program", "user_event", "event"};
/* Of the newest context. */
static poclu_counter *destroyed;

static void CL_CALLBACK count_destruction(cl_context context, void *counter)
{
    (void)context;
    poclu_tick(counter);
}

static cl_context watched_context(void)
{
    cl_context context = context_for(poclu_device());
    destroyed = hold_counter();
    if (poclu_version() >= 300)
        CHECK_CL_ERROR(clSetContextDestructorCallback(context, count_destruction, destroyed));
    return context;
}

static void await_destruction(void)
{
    poclu_trying(
        "to wait for the destructor callback of the context, after all its objects were released");
    if (poclu_version() >= 300)
        poclu_await(destroyed, 1);
}

static bool device_has(enum kind kind)
{
    return kind == IMAGE || kind == SAMPLER ? poclu_has("__opencl_c_images")
           : kind == PIPE                   ? poclu_has("__opencl_c_pipes")
           : kind == PROGRAM                ? device_has_compiler()
                                            : kind <= BUFFER || poclu_since(110);
}

/* Releases whatever else it needs on the way. */
static void *make(enum kind kind, cl_context context)
{
    const char *source = "kernel void nothing(void) {}";
    const cl_image_format format = {CL_RGBA, CL_UNSIGNED_INT8};
    cl_command_queue queue;
    cl_mem buffer, part;
    cl_event event;

    switch (kind) {
    case QUEUE:
        return queue_for(context, poclu_device());
    case BUFFER:
        return buffer_in(context, poclu_pattern(SIZE, 0), SIZE);
    case SUB_BUFFER:
        buffer = make(BUFFER, context);
        part = MADE(clCreateSubBuffer(buffer, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION,
                                      &(cl_buffer_region){0, SIZE / 2}, &poclu_err));
        CHECK_CL_ERROR(clReleaseMemObject(buffer));
        return part;
    case IMAGE:
        return MADE(clCreateImage2D(context, CL_MEM_READ_ONLY, &format, 4, 4, 0, NULL, &poclu_err));
    case PIPE:
        return MADE(clCreatePipe(context, 0, 4, 4, NULL, &poclu_err));
    case SAMPLER:
        return MADE(
            clCreateSampler(context, CL_FALSE, CL_ADDRESS_NONE, CL_FILTER_NEAREST, &poclu_err));
    case PROGRAM:
        return MADE(clCreateProgramWithSource(context, 1, &source, NULL, &poclu_err));
    case USER_EVENT:
        event = MADE(clCreateUserEvent(context, &poclu_err));
        CHECK_CL_ERROR(clSetUserEventStatus(event, CL_COMPLETE));
        return event;
    default:
        queue = make(QUEUE, context);
        buffer = make(BUFFER, context);
        CHECK_CL_ERROR(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, SIZE, poclu_alloc(SIZE), 0,
                                           NULL, &event));
        CHECK_CL_ERROR(clReleaseMemObject(buffer));
        CHECK_CL_ERROR(clReleaseCommandQueue(queue));
        return event;
    }
}

static void check_and_release(enum kind kind, void *object, cl_context context)
{
    poclu_trying("the %s", names[kind]);
    CHECK(!poclu_ticks(destroyed), "the context was destroyed while an object was attached");
    if (kind == QUEUE) {
        CHECK_QUERY_POINTER(of_queue(object), CL_QUEUE_CONTEXT, context);
        CHECK_CL_ERROR(clReleaseCommandQueue(object));
    } else if (kind <= PIPE) {
        CHECK_QUERY_POINTER(of_mem(object), CL_MEM_CONTEXT, context);
        CHECK_CL_ERROR(clReleaseMemObject(object));
    } else if (kind == SAMPLER) {
        CHECK_QUERY_POINTER(of_sampler(object), CL_SAMPLER_CONTEXT, context);
        CHECK_CL_ERROR(clReleaseSampler(object));
    } else if (kind == PROGRAM) {
        CHECK_QUERY_POINTER(of_program(object), CL_PROGRAM_CONTEXT, context);
        CHECK_CL_ERROR(clReleaseProgram(object));
    } else {
        CHECK_QUERY_POINTER(of_event(object), CL_EVENT_CONTEXT, context);
        CHECK_CL_ERROR(clReleaseEvent(object));
    }
}

static void release_before_context(enum kind kind)
{
    cl_context context = watched_context();
    check_and_release(kind, make(kind, context), context);
    check_and_release(BUFFER, make(BUFFER, context), context);
    CHECK_CL_ERROR(clReleaseContext(context));
    await_destruction();
}

int main(void)
{
    /* So that these contexts are the driver's only ones. */
    poclu_abandon_process();
    for (enum kind kind = 0; kind < KINDS; kind++) {
        CASE_IF(device_has(kind), "%s_last", names[kind]) {
            cl_context context = watched_context();
            void *first = make(kind, context), *second = make(kind, context);
            CHECK_CL_ERROR(clReleaseContext(context));
            check_and_release(kind, first, context);
            check_and_release(kind, second, context);
            await_destruction();
        }
        CASE_IF(device_has(kind), "%s_first", names[kind]) {
            release_before_context(kind);
            /* What that does to the next context has a case of its own. */
            if (kind == USER_EVENT)
                poclu_abandon_process();
        }
    }
    for (int queue_last = 0; queue_last < 2; queue_last++)
        CASE("work_after_release.%s_last", names[queue_last ? QUEUE : BUFFER]) {
            cl_context context = watched_context();
            void *objects[] = {make(QUEUE, context), make(BUFFER, context)};
            const void *data = poclu_pattern(SIZE, 1);
            CHECK_CL_ERROR(clReleaseContext(context));
            CHECK_CL_ERROR(clEnqueueWriteBuffer(objects[QUEUE], objects[BUFFER], CL_FALSE, 0, SIZE,
                                                data, 0, NULL, NULL));
            CHECK_BYTES(read_through(objects[QUEUE], objects[BUFFER], SIZE), data, SIZE);
            check_and_release(queue_last, objects[queue_last], context);
            check_and_release(!queue_last, objects[!queue_last], context);
            await_destruction();
        }
    CASE_IF(poclu_since(300), "refused_calls_hold_nothing") {
        cl_context context = watched_context();
        CHECK_STATUS(clCreateBuffer(context, 0, 0, NULL, &poclu_err), CL_INVALID_BUFFER_SIZE);
        CHECK_STATUS(clCreateCommandQueue(context, NULL, 0, &poclu_err), CL_INVALID_DEVICE);
        CHECK_STATUS(clCreateProgramWithSource(context, 0, NULL, NULL, &poclu_err),
                     CL_INVALID_VALUE);
        CHECK_CL_ERROR(clReleaseContext(context));
        await_destruction();
    }
    CASE_IF(device_has(USER_EVENT), "after_one_with_a_user_event") {
        release_before_context(USER_EVENT);
        release_before_context(EVENT);
    }
    return poclu_done();
}
