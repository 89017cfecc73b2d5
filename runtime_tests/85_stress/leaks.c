/* The process stops growing, however many objects are made and released and commands run.
 * Every kind is in this one file, since each takes only a few lines.
 * Specification: OpenCL_API.html#opencl-runtime */
#include "lib/growth.h"

enum { SIZE = 256, CALLBACKS = 1000 };
static const size_t zero[3] = {0}, box[3] = {4, 4, 1};
static const char source[] = "kernel void store(global int *to, int value) { *to = value; }";

/* Made for each case, before the measuring starts. */
static struct {
    cl_context context;
    cl_command_queue queue;
    cl_mem a, b;
    cl_program program;
    cl_kernel kernel;
    char *host;
} the;

/* Releases what a call made. MADE() would hold it until the case ends. */
#define MAKE_AND_RELEASE(release, call) \
    do {                                \
        void *made = call;              \
        CHECK_CL_ERROR(poclu_err);      \
        CHECK_CL_ERROR(release(made));  \
    } while (0)
/* Every other turn asks for the event, and releases it before the command has ended. */
#define COMMAND(name, function, ...)                                                         \
    static void name(unsigned turn)                                                          \
    {                                                                                        \
        cl_event event = NULL;                                                               \
        CHECK_CL_ERROR(function(the.queue, __VA_ARGS__, 0, NULL, turn % 2 ? &event : NULL)); \
        if (event)                                                                           \
            CHECK_CL_ERROR(clReleaseEvent(event));                                           \
    }

COMMAND(reads, clEnqueueReadBuffer, the.a, turn % 8 < 2, 0, 4, the.host)
COMMAND(writes, clEnqueueWriteBuffer, the.a, turn % 8 < 2, 0, 4, the.host)
COMMAND(copies, clEnqueueCopyBuffer, the.a, the.b, 0, 0, 4)
COMMAND(rectangles, clEnqueueCopyBufferRect, the.a, the.b, zero, zero, box, 0, 0, 0, 0)
COMMAND(fills, clEnqueueFillBuffer, the.a, the.host, 16, 0, 16)
COMMAND(migrations, clEnqueueMigrateMemObjects, 1, &the.a, 0)
COMMAND(launch, clEnqueueNDRangeKernel, the.kernel, 1, NULL, &box[2], NULL)

static void launches(unsigned turn)
{
    cl_int value = (cl_int)turn;
    CHECK_CL_ERROR(clSetKernelArg(the.kernel, 0, sizeof the.a, &the.a));
    CHECK_CL_ERROR(clSetKernelArg(the.kernel, 1, sizeof value, &value));
    launch(turn);
}

static void events(unsigned turn)
{
    cl_event event;
    CHECK_CL_ERROR(clEnqueueCopyBuffer(the.queue, the.a, the.b, 0, 0, 4, 0, NULL, &event));
    if (turn % 64 == 0)
        poclu_wait(event);
    CHECK_CL_ERROR(clReleaseEvent(event));
}

static void timed_commands(unsigned turn)
{
    cl_event event;
    cl_ulong end;
    CHECK_CL_ERROR(
        clEnqueueReadBuffer(the.queue, the.a, turn % 2, 0, 4, the.host, 0, NULL, &event));
    poclu_wait(event);
    CHECK_CL_ERROR(
        clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL));
    CHECK_CL_ERROR(clReleaseEvent(event));
}

static void CL_CALLBACK count(cl_event event, cl_int status, void *counter)
{
    (void)event, (void)status;
    poclu_tick(counter);
}

static void use_user_event(poclu_counter *calls)
{
    cl_event gate = clCreateUserEvent(the.context, &poclu_err);
    CHECK_CL_ERROR(poclu_err);
    if (calls)
        CHECK_CL_ERROR(clSetEventCallback(gate, CL_COMPLETE, count, calls));
    CHECK_CL_ERROR(clSetUserEventStatus(gate, CL_COMPLETE));
    CHECK_CL_ERROR(clReleaseEvent(gate));
}

static void user_events(unsigned turn)
{
    (void)turn;
    use_user_event(NULL);
}

static void callbacks(unsigned turn)
{
    static poclu_counter calls;
    static unsigned due;
    use_user_event(&calls);
    due++;
    /* Callbacks that are merely late hold memory too. */
    if (turn == CALLBACKS - 1)
        poclu_await(&calls, due);
}

static void wait_lists(unsigned turn)
{
    cl_event list[2];
    CHECK_CL_ERROR(clEnqueueMarkerWithWaitList(the.queue, 0, NULL, &list[0]));
    CHECK_CL_ERROR(clEnqueueBarrierWithWaitList(the.queue, 1, list, &list[1]));
    CHECK_CL_ERROR(clEnqueueCopyBuffer(the.queue, the.a, the.b, 0, 0, 4, 1 + turn % 2, list, NULL));
    CHECK_CL_ERROR(clReleaseEvent(list[0]));
    CHECK_CL_ERROR(clReleaseEvent(list[1]));
}

static void maps(unsigned turn)
{
    void *mapped =
        clEnqueueMapBuffer(the.queue, the.a, CL_TRUE, turn % 2 ? CL_MAP_READ : CL_MAP_WRITE, 0,
                           SIZE, 0, NULL, NULL, &poclu_err);
    CHECK_CL_ERROR(poclu_err);
    CHECK_CL_ERROR(clEnqueueUnmapMemObject(the.queue, the.a, mapped, 0, NULL, NULL));
}

static void buffers(unsigned turn)
{
    static const cl_mem_flags flags[] = {0, CL_MEM_ALLOC_HOST_PTR, CL_MEM_COPY_HOST_PTR};
    cl_mem buffer = clCreateBuffer(the.context, flags[turn % 3], SIZE,
                                   turn % 3 == 2 ? the.host : NULL, &poclu_err);
    CHECK_CL_ERROR(poclu_err);
    CHECK_CL_ERROR(clEnqueueCopyBuffer(the.queue, the.a, buffer, 0, 0, SIZE, 0, NULL, NULL));
    CHECK_CL_ERROR(clReleaseMemObject(buffer));
}

static void large_buffers(unsigned turn)
{
    cl_mem buffer = clCreateBuffer(the.context, 0, (size_t)1 << (20 + turn % 7), NULL, &poclu_err);
    CHECK_CL_ERROR(poclu_err);
    CHECK_CL_ERROR(
        clEnqueueWriteBuffer(the.queue, buffer, CL_TRUE, 0, SIZE, the.host, 0, NULL, NULL));
    CHECK_CL_ERROR(clReleaseMemObject(buffer));
}

static void sub_buffers(unsigned turn)
{
    const cl_buffer_region region = {0, 1 + turn % SIZE};
    MAKE_AND_RELEASE(clReleaseMemObject, clCreateSubBuffer(the.a, 0, CL_BUFFER_CREATE_TYPE_REGION,
                                                           &region, &poclu_err));
}

static void images(unsigned turn)
{
    const cl_image_format format = {CL_RGBA, CL_UNORM_INT8};
    const cl_image_desc desc = {
        .image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 4 + turn % 2, .image_height = 4};
    cl_mem image = clCreateImage(the.context, 0, &format, &desc, NULL, &poclu_err);
    CHECK_CL_ERROR(poclu_err);
    CHECK_CL_ERROR(
        clEnqueueWriteImage(the.queue, image, CL_FALSE, zero, box, 0, 0, the.host, 0, NULL, NULL));
    CHECK_CL_ERROR(clReleaseMemObject(image));
}

static void samplers(unsigned turn)
{
    MAKE_AND_RELEASE(clReleaseSampler, clCreateSampler(the.context, turn % 2, CL_ADDRESS_CLAMP,
                                                       CL_FILTER_NEAREST, &poclu_err));
}

static void svm(unsigned turn)
{
    void *pair[2];
    for (int i = 0; i < 2; i++)
        CHECK((pair[i] = clSVMAlloc(the.context, CL_MEM_READ_WRITE, SIZE, 0)) != NULL,
              "clSVMAlloc returned NULL");
    if (turn % 2) {
        CHECK_CL_ERROR(clEnqueueSVMFree(the.queue, 2, pair, NULL, NULL, 0, NULL, NULL));
    } else {
        clSVMFree(the.context, pair[0]);
        clSVMFree(the.context, pair[1]);
    }
}

static void queues(unsigned turn)
{
    cl_command_queue queue = clCreateCommandQueue(the.context, poclu_device(), 0, &poclu_err);
    CHECK_CL_ERROR(poclu_err);
    if (turn % 2)
        CHECK_CL_ERROR(clEnqueueReadBuffer(queue, the.a, CL_TRUE, 0, 4, the.host, 0, NULL, NULL));
    CHECK_CL_ERROR(clReleaseCommandQueue(queue));
}

static void contexts(unsigned turn)
{
    cl_device_id device = poclu_device();
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &poclu_err);
    CHECK_CL_ERROR(poclu_err);
    if (turn % 2)
        MAKE_AND_RELEASE(clReleaseMemObject, clCreateBuffer(context, 0, SIZE, NULL, &poclu_err));
    CHECK_CL_ERROR(clReleaseContext(context));
}

static void programs(unsigned turn)
{
    const char *parts[] = {source, " "};
    MAKE_AND_RELEASE(clReleaseProgram,
                     clCreateProgramWithSource(the.context, 1 + turn % 2, parts, NULL, &poclu_err));
}

static void kernels(unsigned turn)
{
    cl_kernel kernel = clCreateKernel(the.program, "store", &poclu_err);
    CHECK_CL_ERROR(poclu_err);
    if (turn % 2)
        CHECK_CL_ERROR(clSetKernelArg(kernel, 0, sizeof the.a, &the.a));
    CHECK_CL_ERROR(clReleaseKernel(kernel));
}

static bool has_images(void)
{
    return poclu_has("__opencl_c_images");
}

static bool has_large_buffers(void)
{
    return poclu_needs(poclu_device_number(CL_DEVICE_MAX_MEM_ALLOC_SIZE) >= 256 << 20,
                       "buffers of 256 MB");
}

static bool has_svm(void)
{
    return poclu_needs(poclu_device_number(CL_DEVICE_SVM_CAPABILITIES), "shared virtual memory");
}

static bool has_compiler(void)
{
    return poclu_needs(poclu_device_number(CL_DEVICE_COMPILER_AVAILABLE), "a compiler");
}

int main(void)
{
    poclu_abandon_process();
    /* On a GPU, a context takes a good part of a second. */
    bool on_cpu = poclu_device_number(CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU;
    /* There are two rounds at least. */
    const struct {
        const char *name;
        void (*use)(unsigned turn);
        unsigned round;
        int version;
        bool (*is_supported)(void); /* NULL if the version is enough */
    } subjects[] = {
#define SUBJECT(name, round, version, is_supported) {#name, name, round, version, is_supported}
        SUBJECT(events, 50000, 100, NULL),
        SUBJECT(timed_commands, 1000, 100, NULL),
        SUBJECT(user_events, 1000, 110, NULL),
        SUBJECT(callbacks, CALLBACKS, 110, NULL),
        SUBJECT(wait_lists, 1000, 120, NULL),
        SUBJECT(reads, 1000, 100, NULL),
        SUBJECT(writes, 1000, 100, NULL),
        SUBJECT(copies, 1000, 100, NULL),
        SUBJECT(rectangles, 1000, 110, NULL),
        SUBJECT(fills, 1000, 120, NULL),
        SUBJECT(migrations, 1000, 120, NULL),
        SUBJECT(maps, 1000, 100, NULL),
        SUBJECT(buffers, 1500, 100, NULL),
        SUBJECT(large_buffers, 7, 100, has_large_buffers),
        SUBJECT(sub_buffers, 1000, 110, NULL),
        SUBJECT(images, 1000, 120, has_images),
        SUBJECT(samplers, 1000, 120, has_images),
        SUBJECT(svm, 1000, 200, has_svm),
        SUBJECT(queues, 500, 100, NULL),
        SUBJECT(contexts, on_cpu ? 100 : 4, 100, NULL),
        SUBJECT(programs, 1000, 100, has_compiler),
        SUBJECT(kernels, 1000, 100, NULL),
        SUBJECT(launches, 1000, 100, NULL)};

    for (size_t i = 0; i < POCLU_COUNT(subjects); i++)
        CASE_IF(poclu_since(subjects[i].version) &&
                    (!subjects[i].is_supported || subjects[i].is_supported()),
                "%s", subjects[i].name) {
            void (*use)(unsigned) = subjects[i].use;
            the.context = poclu_context();
            the.queue =
                use == timed_commands ? poclu_new_queue(CL_QUEUE_PROFILING_ENABLE) : poclu_queue();
            the.a = poclu_poisoned_buffer(SIZE);
            the.b = poclu_poisoned_buffer(SIZE);
            the.host = poclu_alloc(SIZE);
            if (use == kernels || use == launches) {
                the.program = poclu_build(source, NULL);
                the.kernel = poclu_kernel(the.program, "store");
            }
            growth_check(use, subjects[i].round);
        }
    return poclu_done();
}
