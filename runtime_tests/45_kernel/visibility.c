/* A launch sees what earlier commands wrote, and later commands see what it wrote, though its
 * arguments are not set again. */
#include "lib/kernels.h"

enum { ROW = 20, ROWS = 10, SIZE = ROW * ROWS };
static const size_t origin[3] = {0}, region[3] = {ROW, ROWS, 1};

enum way { PLAIN, RECTANGLE, COPY, MAP, KERNEL, OTHER_QUEUE, FILL, WAYS };

static void *map(cl_mem buffer, cl_map_flags flags)
{
    return MADE(clEnqueueMapBuffer(poclu_queue(), buffer, CL_TRUE, flags, 0, SIZE, 0, NULL, NULL,
                                   &poclu_err));
}

static void copy(enum way way, cl_mem to, cl_mem from)
{
    if (way == COPY) {
        CHECK_CL_ERROR(clEnqueueCopyBuffer(poclu_queue(), from, to, 0, 0, SIZE, 0, NULL, NULL));
        return;
    }
    cl_kernel kernel = kernel_named("add");
    kernel_set_buffers(kernel, to, from, poclu_buffer(memset(poclu_alloc(SIZE), 0, SIZE), SIZE));
    kernel_enqueue(kernel, SIZE);
}

/* A fill changes `data` to what it wrote. */
static void write_by(enum way way, cl_mem buffer, unsigned char *data)
{
    cl_command_queue queue = poclu_queue();
    if (way == PLAIN) {
        CHECK_CL_ERROR(clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 0, SIZE, data, 0, NULL, NULL));
    } else if (way == RECTANGLE) {
        CHECK_CL_ERROR(clEnqueueWriteBufferRect(queue, buffer, CL_FALSE, origin, origin, region, 0,
                                                0, 0, 0, data, 0, NULL, NULL));
    } else if (way == MAP) {
        void *mapped = memcpy(map(buffer, CL_MAP_WRITE), data, SIZE);
        CHECK_CL_ERROR(clEnqueueUnmapMemObject(queue, buffer, mapped, 0, NULL, NULL));
    } else if (way == OTHER_QUEUE) {
        queue = poclu_new_queue(0);
        CHECK_CL_ERROR(clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 0, SIZE, data, 0, NULL, NULL));
        CHECK_CL_ERROR(clFinish(queue));
    } else if (way == FILL) {
        memset(data, data[0], SIZE);
        CHECK_CL_ERROR(clEnqueueFillBuffer(queue, buffer, data, 1, 0, SIZE, 0, NULL, NULL));
    } else {
        copy(way, buffer, poclu_buffer(data, SIZE));
    }
}

static const void *read_by(enum way way, cl_mem buffer)
{
    cl_command_queue queue = poclu_queue();
    void *data = poclu_alloc(SIZE);
    if (way == RECTANGLE) {
        CHECK_CL_ERROR(clEnqueueReadBufferRect(queue, buffer, CL_TRUE, origin, origin, region, 0, 0,
                                               0, 0, data, 0, NULL, NULL));
    } else if (way == MAP) {
        void *mapped = map(buffer, CL_MAP_READ);
        memcpy(data, mapped, SIZE);
        CHECK_CL_ERROR(clEnqueueUnmapMemObject(queue, buffer, mapped, 0, NULL, NULL));
    } else if (way == COPY || way == KERNEL) {
        cl_mem second = poclu_poisoned_buffer(SIZE);
        copy(way, second, buffer);
        data = poclu_read(second, SIZE);
    } else {
        if (way == OTHER_QUEUE) {
            CHECK_CL_ERROR(clFinish(queue));
            queue = poclu_new_queue(0);
        }
        CHECK_CL_ERROR(clEnqueueReadBuffer(queue, buffer, CL_FALSE, 0, SIZE, data, 0, NULL, NULL));
    }
    CHECK_CL_ERROR(clFinish(queue));
    return data;
}

static cl_mem new_buffer(cl_mem_flags flags, bool as_sub_buffer)
{
    cl_buffer_region part = {as_sub_buffer ? poclu_device_number(CL_DEVICE_MEM_BASE_ADDR_ALIGN) : 0,
                             SIZE};
    size_t size = part.origin + SIZE;
    void *memory = flags & CL_MEM_USE_HOST_PTR ? poclu_alloc(size) : NULL;
    cl_mem whole = MADE(clCreateBuffer(poclu_context(), flags, size, memory, &poclu_err));
    return as_sub_buffer
               ? MADE(clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &part, &poclu_err))
               : whole;
}

static void check_rounds(const char *name, enum way way, cl_mem_flags flags, bool sub_buffers)
{
    cl_kernel kernel = kernel_named(name);
    const void *addend = poclu_pattern(SIZE, 9);
    cl_mem in = new_buffer(flags, sub_buffers), sum = new_buffer(flags, sub_buffers);
    kernel_set_buffers(kernel, sum, in, poclu_buffer(addend, SIZE));
    for (unsigned round = 0; round < 3; round++) {
        unsigned char *data = poclu_pattern(SIZE, round);
        poclu_trying("%s, flags %#x, round %u", name, (unsigned)flags, round);
        write_by(way, in, data);
        kernel_enqueue(kernel, SIZE);
        CHECK_BYTES(read_by(way, sum), kernel_sum(data, addend, SIZE), SIZE);
    }
}

int main(void)
{
    static const char *const names[WAYS] = {"transfer", "rectangle",   "copy", "map",
                                            "kernel",   "other_queue", "fill"};
    static const cl_mem_flags flags[] = {0, CL_MEM_USE_HOST_PTR, CL_MEM_ALLOC_HOST_PTR};

    for (enum way way = PLAIN; way < WAYS; way++)
        for (int sub = 0; sub < 2; sub++) {
            int since = way == FILL ? 120 : way == RECTANGLE || sub ? 110 : 100;
            CASE_IF(poclu_since(since), "%s%s", names[way], sub ? ".sub_buffers" : "")
                for (size_t i = 0; i < POCLU_COUNT(flags); i++) {
                    check_rounds("add", way, flags[i], sub);
                    check_rounds("add_constants", way, flags[i], sub);
                }
        }
    return poclu_done();
}
