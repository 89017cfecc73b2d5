/* Global and constant arguments take any kind of buffer, a sub-buffer, one twice, or NULL. */
#include "lib/kernels.h"

#define SIZE 301

/* With CL_MEM_USE_HOST_PTR, the memory starts `skew` bytes past an aligned address. */
static cl_mem buffer_with(cl_mem_flags flags, size_t skew, const void *data, size_t size)
{
    char *copy = memcpy((char *)poclu_alloc(skew + size) + skew, data, size);
    flags |= flags & CL_MEM_USE_HOST_PTR ? 0 : CL_MEM_COPY_HOST_PTR;
    return MADE(clCreateBuffer(poclu_context(), flags, size, copy, &poclu_err));
}

static void add(const char *name, cl_mem sum, cl_mem a, cl_mem b)
{
    cl_kernel kernel = kernel_named(name);
    kernel_set_buffers(kernel, sum, a, b);
    kernel_enqueue(kernel, SIZE);
}

static void check_flags(const char *name, cl_mem_flags in, cl_mem_flags out, size_t skew)
{
    const void *a = poclu_pattern(SIZE, 1), *b = poclu_pattern(SIZE, 2);
    cl_mem sum = buffer_with(out, skew, poclu_alloc(SIZE + 1), SIZE + 1);
    cl_mem copy = poclu_poisoned_buffer(SIZE + 1);
    add(name, sum, buffer_with(in, skew, a, SIZE), buffer_with(in, skew, b, SIZE));
    /* The flags may keep the host from reading the result itself. */
    CHECK_CL_ERROR(clEnqueueCopyBuffer(poclu_queue(), sum, copy, 0, 0, SIZE + 1, 0, NULL, NULL));
    CHECK_BUFFER(copy, memcpy(poclu_alloc(SIZE + 1), kernel_sum(a, b, SIZE), SIZE), SIZE + 1);
}

static cl_mem part_of(cl_mem parent, size_t origin)
{
    const cl_buffer_region region = {origin, SIZE};
    return MADE(clCreateSubBuffer(parent, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &poclu_err));
}

/* A parent has four places for a sub-buffer, with gaps. Part `sum` gets parts `a` plus `b`. */
static void check_parts(const char *name, cl_mem_flags flags, size_t sum, size_t a, size_t b)
{
    size_t alignment = poclu_device_number(CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8;
    size_t step = (SIZE / alignment + 1) * alignment;
    unsigned char *model = poclu_pattern(4 * step, 0);
    cl_mem parent = buffer_with(flags, 0, model, 4 * step), out = part_of(parent, sum * step);
    add(name, out, a == sum ? out : part_of(parent, a * step), part_of(parent, b * step));
    memcpy(model + sum * step, kernel_sum(model + a * step, model + b * step, SIZE), SIZE);
    CHECK_BUFFER(parent, model, 4 * step);
    CHECK_BUFFER(out, model + sum * step, SIZE);
}

static void check_null(const cl_mem *null)
{
    cl_kernel kernel = kernel_named("read_unless_null");
    const cl_int five = 5;
    cl_mem out = poclu_poisoned_buffer(2 * sizeof five), real = poclu_buffer(&five, sizeof five);
    SET_ARG(kernel, 0, out);
    CHECK_CL_ERROR(clSetKernelArg(kernel, 3, sizeof(cl_mem), null));
    /* Each argument goes from NULL to a buffer and back. */
    for (int round = 0; round < 5; round++) {
        const cl_int want[] = {round & 1 ? five : -1, round & 2 ? five : -1};
        CHECK_CL_ERROR(clSetKernelArg(kernel, 1, sizeof(cl_mem), round & 1 ? &real : null));
        CHECK_CL_ERROR(clSetKernelArg(kernel, 2, sizeof(cl_mem), round & 2 ? &real : null));
        kernel_enqueue(kernel, 1);
        CHECK_BUFFER(out, want, sizeof want);
    }
}

int main(void)
{
    const cl_mem_flags use = CL_MEM_USE_HOST_PTR, alloc = CL_MEM_ALLOC_HOST_PTR;

    const void *x = poclu_pattern(SIZE, 1);
    cl_mem none = NULL;

    for (int constant = 0; constant < 2; constant++) {
        const char *space = constant ? "constant" : "global";
        const char *name = constant ? "add_constants" : "add";
        CASE("%s", space)
            check_flags(name, 0, 0, 0);
        CASE("%s.read_only", space)
            check_flags(name, CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY, 0);
        CASE("%s.alloc_host_ptr", space)
            check_flags(name, alloc, alloc, 0);
        CASE("%s.use_host_ptr", space)
            check_flags(name, use | CL_MEM_READ_ONLY, use, 0);
        CASE("%s.odd_host_ptr", space)
            check_flags(name, use, use | CL_MEM_WRITE_ONLY, 3);
        CASE_IF(poclu_since(120), "%s.host_access", space) {
            check_flags(name, CL_MEM_HOST_NO_ACCESS, CL_MEM_HOST_NO_ACCESS, 0);
            check_flags(name, CL_MEM_HOST_WRITE_ONLY, CL_MEM_HOST_READ_ONLY, 0);
            check_flags(name, CL_MEM_HOST_READ_ONLY, CL_MEM_HOST_WRITE_ONLY, 0);
        }
        CASE("%s.same_input_twice", space) {
            cl_mem in = poclu_buffer(x, SIZE), sum = poclu_poisoned_buffer(SIZE);
            add(name, sum, in, in);
            CHECK_BUFFER(sum, kernel_sum(x, x, SIZE), SIZE);
        }
        CASE_IF(poclu_since(110), "%s.sub_buffers", space)
            check_parts(name, 0, 2, 3, 1);
        CASE_IF(poclu_since(110), "%s.sub_buffer_at_zero", space)
            check_parts(name, 0, 0, 1, 1);
        CASE_IF(poclu_since(110), "%s.sub_buffers_of_host_ptr", space)
            check_parts(name, use, 1, 0, 3);
    }
    CASE_IF(poclu_since(110), "sub_buffer_into_its_sibling")
        check_parts("add", alloc, 3, 3, 1);
    CASE("input_is_output") {
        cl_mem all = poclu_buffer(x, SIZE);
        add("add", all, all, all);
        CHECK_BUFFER(all, kernel_sum(x, x, SIZE), SIZE);
    }
    CASE("null_value")
        check_null(NULL);
    CASE("pointer_to_null")
        check_null(&none);
    return poclu_done();
}
