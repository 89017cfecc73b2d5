/* Reference counts stay exact while threads retain, release and create objects at once.
 * Specification: OpenCL_API.html#_multiple_host_threads */
#include "lib/threads.h"

#define ROUNDS SIZED(5000, 100)
#define OBJECTS SIZED(200, 10)
#define SIZE 64

#define COUNTED(name, Type, QUERY_NAME)                                 \
    static void retain_and_release_##name(unsigned self, void *object)  \
    {                                                                   \
        (void)self;                                                     \
        for (int i = 0; i < ROUNDS; i++)                                \
            CHECK_CL_ERROR(clRetain##Type(object));                     \
        for (int i = 0; i < ROUNDS; i++)                                \
            CHECK_CL_ERROR(clRelease##Type(object));                    \
    }                                                                   \
    static void check_##name(void *object)                              \
    {                                                                   \
        cl_uint before = QUERY(cl_uint, of_##name(object), QUERY_NAME); \
        threads_run(retain_and_release_##name, object);                 \
        CHECK_QUERY(cl_uint, of_##name(object), QUERY_NAME, before);    \
    }
COUNTED(device, Device, CL_DEVICE_REFERENCE_COUNT)
COUNTED(context, Context, CL_CONTEXT_REFERENCE_COUNT)
COUNTED(queue, CommandQueue, CL_QUEUE_REFERENCE_COUNT)
COUNTED(mem, MemObject, CL_MEM_REFERENCE_COUNT)
COUNTED(sampler, Sampler, CL_SAMPLER_REFERENCE_COUNT)
COUNTED(program, Program, CL_PROGRAM_REFERENCE_COUNT)
COUNTED(event, Event, CL_EVENT_REFERENCE_COUNT)

static poclu_counter destroyed;

static void CL_CALLBACK count_destruction(cl_mem buffer, void *data)
{
    (void)buffer, (void)data;
    poclu_tick(&destroyed);
}

/* Every thread holds one reference, and any of them may drop the last. */
static void release_together(unsigned self, void *shared)
{
    static cl_mem buffer;
    static cl_event event;
    for (unsigned round = 0; round < OBJECTS; round++) {
        if (self == round % THREADS) {
            buffer = poclu_poisoned_buffer(SIZE);
            CHECK_CL_ERROR(clSetMemObjectDestructorCallback(buffer, count_destruction, NULL));
            CHECK_CL_ERROR(clEnqueueWriteBuffer(poclu_queue(), buffer, CL_FALSE, 0, SIZE, shared, 0,
                                                NULL, &event));
            CHECK_CL_ERROR(clFlush(poclu_queue()));
            for (int i = 1; i < THREADS; i++) {
                CHECK_CL_ERROR(clRetainMemObject(buffer));
                CHECK_CL_ERROR(clRetainEvent(event));
            }
        }
        threads_meet();
        CHECK_CL_ERROR(clReleaseEvent(event));
        CHECK_CL_ERROR(clReleaseMemObject(buffer));
        threads_meet();
    }
}

static void create_and_release(unsigned self, void *parent)
{
    cl_context context = poclu_context();
    for (size_t round = 0; round < OBJECTS; round++) {
        const cl_buffer_region region = {0, 1 + (round * THREADS + self) % SIZE};
        cl_mem buffer = MADE(clCreateBuffer(context, 0, region.size, NULL, &poclu_err));
        cl_mem part = MADE(clCreateSubBuffer(parent, CL_MEM_READ_WRITE,
                                             CL_BUFFER_CREATE_TYPE_REGION, &region, &poclu_err));
        CHECK_CL_ERROR(clSetMemObjectDestructorCallback(parent, count_destruction, NULL));
        CHECK_QUERY(size_t, of_mem(buffer), CL_MEM_SIZE, region.size);
        CHECK_QUERY(size_t, of_mem(part), CL_MEM_SIZE, region.size);
        CHECK_CL_ERROR(clReleaseMemObject(part));
        CHECK_CL_ERROR(clReleaseMemObject(buffer));
        if (round % 8 == 0)
            CHECK_CL_ERROR(clReleaseCommandQueue(poclu_new_queue(0)));
    }
}

int main(void)
{
    threads_prepare();
    cl_context context = poclu_context();

    CASE_IF(device_has_halves(), "sub_device")
        check_device(device_halves()[0]);
    CASE("context")
        check_context(context);
    CASE("queue")
        check_queue(poclu_new_queue(0));
    CASE("buffer")
        check_mem(poclu_poisoned_buffer(SIZE));
    CASE_IF(poclu_has("__opencl_c_images"), "sampler")
        check_sampler(MADE(
            clCreateSampler(context, CL_FALSE, CL_ADDRESS_NONE, CL_FILTER_NEAREST, &poclu_err)));
    CASE_IF(poclu_needs(poclu_device_number(CL_DEVICE_COMPILER_AVAILABLE), "a compiler"), "program")
        check_program(add_program(context));
    CASE("event") {
        cl_event event = poclu_gate();
        CHECK_CL_ERROR(clSetUserEventStatus(event, CL_COMPLETE));
        check_event(event);
    }
    CASE("last_release") {
        unsigned before = poclu_ticks(&destroyed);
        threads_run(release_together, poclu_pattern(SIZE, 0));
        CHECK_CL_ERROR(clFinish(poclu_queue()));
        poclu_await(&destroyed, before + OBJECTS);
        CHECK_EQUAL(poclu_ticks(&destroyed) - before, OBJECTS,
                    "the number of destructor callbacks");
    }
    CASE("create_and_release") {
        cl_mem parent = poclu_poisoned_buffer(SIZE);
        unsigned before = poclu_ticks(&destroyed);
        threads_run(create_and_release, parent);
        CHECK_EQUAL(poclu_ticks(&destroyed) - before, 0,
                    "the number of destructor callbacks while a reference is left");
        CHECK_CL_ERROR(clReleaseMemObject(parent));
        poclu_await(&destroyed, before + THREADS * OBJECTS);
    }
    return poclu_done();
}
