/* Kernels reach shared memory through arguments and stored pointers, at the host's addresses.
 * All of the stage's kernels are here, since the first in a process is costly. */
#include "lib/parts.h"
#include "lib/svm.h"
#include "svm_pointers.cl.h"

enum { ITEMS = 64, SIZE = 5000, LINKS = 5 };
struct link {
    void *next, *previous;
};

static cl_kernel kernel_named(const char *name)
{
    return parts_kernel(svm_pointers_cl, poclu_c_option(), name);
}

static void launch(cl_kernel kernel, size_t items, cl_event gate)
{
    CHECK_CL_ERROR(clEnqueueNDRangeKernel(poclu_queue(), kernel, 1, NULL, &items, NULL,
                                          gate != NULL, gate ? &gate : NULL, NULL));
}

static void add(cl_kernel kernel, unsigned char *model, const unsigned char *x, cl_uchar y,
                cl_event gate)
{
    CHECK_CL_ERROR(clSetKernelArg(kernel, 2, sizeof y, &y));
    launch(kernel, ITEMS, gate);
    for (size_t i = 0; i < ITEMS; i++)
        model[i] = (unsigned char)(x[i] + y);
}

/* Behind a gate, each launch must keep the pointers that were set when it was enqueued. */
static void check_offsets(const char *name, int grain, size_t x_size, bool held)
{
    static const size_t offsets[] = {0, 65, 256, 4096, SIZE - ITEMS};
    cl_kernel kernel = kernel_named(name);
    struct shared sum = svm_new(grain, SIZE, 0), x = svm_new(grain, x_size, 1);
    cl_event gate = held ? poclu_gate() : NULL;
    for (size_t i = 0; i < POCLU_COUNT(offsets); i++) {
        size_t x_offset = offsets[(i + 2) % POCLU_COUNT(offsets)] % (x_size - ITEMS + 1);
        CHECK_CL_ERROR(clSetKernelArgSVMPointer(kernel, 0, sum.at + offsets[i]));
        CHECK_CL_ERROR(clSetKernelArgSVMPointer(kernel, 1, x.at + x_offset));
        add(kernel, sum.want + offsets[i], x.want + x_offset, (cl_uchar)(i + 1), gate);
    }
    if (held)
        CHECK_CL_ERROR(clSetUserEventStatus(gate, CL_COMPLETE));
    svm_check(&sum);

    /* The arguments stay set, and the next launch sees what the host has stored meanwhile. */
    memset(x.want, 7, x_size);
    svm_store(&x);
    add(kernel, sum.want + SIZE - ITEMS, x.want, 1, NULL);
    svm_check(&sum);
    svm_free(&sum);
    svm_free(&x);
}

static void check_links(cl_kernel kernel, int grain)
{
    struct shared links[LINKS];
    unsigned char *inside[LINKS];
    for (unsigned i = 0; i < LINKS; i++) {
        links[i] = svm_new(grain, 16 * LINKS + sizeof(struct link), i);
        inside[i] = links[i].at + 16 * i;
    }
    for (unsigned i = 0; i < LINKS; i++) {
        struct link link = {i + 1 < LINKS ? inside[i + 1] : NULL, NULL};
        memcpy(links[i].want + 16 * i, &link, sizeof link);
        svm_store(&links[i]);
        link.previous = i ? inside[i - 1] : NULL;
        memcpy(links[i].want + 16 * i, &link, sizeof link);
    }
    CHECK_CL_ERROR(clSetKernelArgSVMPointer(kernel, 0, inside[0]));
    if (grain != SVM_SYSTEM)
        CHECK_CL_ERROR(clSetKernelExecInfo(kernel, CL_KERNEL_EXEC_INFO_SVM_PTRS,
                                           (LINKS - 1) * sizeof *inside, inside + 1));
    memset(inside, 0, sizeof inside);
    launch(kernel, 1, NULL);
    for (unsigned i = 0; i < LINKS; i++) {
        svm_check(&links[i]);
        svm_free(&links[i]);
    }
}

static void check_argument_changes_kind(void)
{
    cl_kernel kernel = kernel_named("add");
    struct shared shared = svm_new(SVM_COARSE, 2 * ITEMS, 0);
    unsigned char *want = poclu_pattern(ITEMS, 1), *data = poclu_pattern(ITEMS, 2);
    cl_mem buffer = poclu_buffer(want, ITEMS), x = poclu_buffer(data, ITEMS);
    CHECK_CL_ERROR(clSetKernelArg(kernel, 1, sizeof x, &x));
    for (cl_uchar turn = 0; turn < 3; turn++) {
        poclu_trying("turn %u, with %s", turn, turn % 2 ? "a buffer" : "an SVM pointer");
        CHECK_CL_ERROR(turn % 2 ? clSetKernelArg(kernel, 0, sizeof buffer, &buffer)
                                : clSetKernelArgSVMPointer(kernel, 0, shared.at + ITEMS));
        add(kernel, turn % 2 ? want : shared.want + ITEMS, data, turn, NULL);
        svm_check(&shared);
        CHECK_BUFFER(buffer, want, ITEMS);
    }
    svm_free(&shared);
}

static void check_buffer_over_svm(void)
{
    cl_kernel kernel = kernel_named("add");
    struct shared sum = svm_new(SVM_COARSE, ITEMS, 0), x = svm_new(SVM_COARSE, ITEMS, 1);
    cl_mem buffer = clCreateBuffer(poclu_context(), CL_MEM_USE_HOST_PTR, ITEMS, sum.at, &poclu_err);
    CHECK_CL_ERROR(poclu_err);
    CHECK_CL_ERROR(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
    CHECK_CL_ERROR(clSetKernelArgSVMPointer(kernel, 1, x.at));
    add(kernel, sum.want, x.want, 3, NULL);
    svm_check(&sum);
    CHECK_CL_ERROR(clReleaseMemObject(buffer));
    svm_free(&sum);
    svm_free(&x);
}

static void check_clone(void)
{
    cl_kernel kernel = kernel_named("add");
    struct shared shared = svm_new(SVM_COARSE, 3 * ITEMS, 0);
    CHECK_CL_ERROR(clSetKernelArgSVMPointer(kernel, 0, shared.at + ITEMS));
    CHECK_CL_ERROR(clSetKernelArgSVMPointer(kernel, 1, shared.at));
    cl_kernel clone = MADE(clCloneKernel(kernel, &poclu_err));
    CHECK_CL_ERROR(clSetKernelArgSVMPointer(kernel, 0, shared.at + 2 * ITEMS));
    add(clone, shared.want + ITEMS, shared.want, 3, NULL);
    svm_check(&shared);
    svm_free(&shared);
}

/* Neither side waits for the other, since the device need not start before the host has ended. */
static void check_atomics(void)
{
    const cl_uint times = SIZED(2000, 20);
    cl_kernel kernel = kernel_named("count");
    struct shared shared = svm_new(SVM_ATOMICS, sizeof(cl_uint), 0);
    cl_uint *counter = memset(shared.at, 0, sizeof *counter);
    CHECK_CL_ERROR(clSetKernelArgSVMPointer(kernel, 0, counter));
    CHECK_CL_ERROR(clSetKernelArg(kernel, 1, sizeof times, &times));
    for (cl_uint round = 1; round <= 3; round++) {
        launch(kernel, ITEMS, NULL);
        CHECK_CL_ERROR(clFlush(poclu_queue()));
        for (cl_uint i = 0; i < ITEMS * times; i++)
            __atomic_fetch_add(counter, 1, __ATOMIC_RELAXED);
        CHECK_CL_ERROR(clFinish(poclu_queue()));
        CHECK_EQUAL(*counter, round * 2 * ITEMS * times,
                    "the counter that the host and the kernel both increment");
    }
    svm_free(&shared);
}

static bool has_host_pointers(void)
{
    return poclu_needs(poclu_device_number(CL_DEVICE_ADDRESS_BITS) == 8 * sizeof(void *),
                       "pointers of the host's size");
}

static cl_int set_info(cl_kernel_exec_info name, size_t size, const void *value)
{
    return clSetKernelExecInfo(kernel_named("add"), name, size, value);
}

int main(void)
{
    const cl_kernel_exec_info pointers = CL_KERNEL_EXEC_INFO_SVM_PTRS;
    const cl_kernel_exec_info system = CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM;
    const cl_bool yes = CL_TRUE, no = CL_FALSE;
    svm_require();

    for (int g = 0; g < SVM_GRAINS; g++) {
        const char *name = svm_grains[g].name;
        CASE_IF(svm_has(g), "%s.arguments", name)
            check_offsets("add", g, SIZE, false);
        CASE_IF(svm_has(g), "%s.held_arguments", name)
            check_offsets("add", g, SIZE, true);
        CASE_IF(svm_has(g), "%s.constant_argument", name)
            check_offsets("add_constant", g, 1000, false);
        CASE_IF(svm_has(g) && has_host_pointers(), "%s.stored_pointers", name)
            check_links(kernel_named("link_back"), g);
    }
    CASE_IF(has_host_pointers(), "pointer_list_is_replaced") {
        cl_kernel kernel = kernel_named("link_back");
        check_links(kernel, SVM_COARSE);
        check_links(kernel, SVM_COARSE);
    }
    CASE("argument_changes_kind")
        check_argument_changes_kind();
    CASE("buffer_over_svm")
        check_buffer_over_svm();
    CASE_IF(poclu_since(210), "clone")
        check_clone();
    CASE_IF(svm_has(SVM_ATOMICS) && poclu_has("__opencl_c_atomic_scope_all_devices"),
            "atomics_with_host")
        check_atomics();

    struct shared shared = svm_new(SVM_COARSE, 64, 0);
    void *list[2] = {shared.at, shared.at};
    REJECTS("argument.null_kernel", CL_INVALID_KERNEL,
            clSetKernelArgSVMPointer(NULL, 0, shared.at));
    REJECTS("argument.past_last", CL_INVALID_ARG_INDEX,
            clSetKernelArgSVMPointer(kernel_named("add"), 3, shared.at));
    REJECTS("argument.not_a_pointer", CL_INVALID_ARG_VALUE,
            clSetKernelArgSVMPointer(kernel_named("add"), 2, shared.at));
    REJECTS("argument.local", CL_INVALID_ARG_VALUE,
            clSetKernelArgSVMPointer(kernel_named("with_local"), 1, shared.at));
    REJECTS("info.null_kernel", CL_INVALID_KERNEL,
            clSetKernelExecInfo(NULL, pointers, sizeof list, list));
    REJECTS("info.unknown_name", CL_INVALID_VALUE, set_info(0x0fff, sizeof list, list));
    REJECTS("info.null_pointers", CL_INVALID_VALUE, set_info(pointers, sizeof list, NULL));
    REJECTS("info.part_of_a_pointer", CL_INVALID_VALUE, set_info(pointers, sizeof list - 1, list));
    REJECTS("info.null_flag", CL_INVALID_VALUE, set_info(system, sizeof no, NULL));
    REJECTS("info.short_flag", CL_INVALID_VALUE, set_info(system, 1, &no));
    CASE("info.system_off")
        CHECK_CL_ERROR(set_info(system, sizeof no, &no));
    CASE("info.system_on")
        CHECK_STATUS(set_info(system, sizeof yes, &yes),
                     svm_has(SVM_SYSTEM) ? CL_SUCCESS : CL_INVALID_OPERATION);
    /* Earlier revisions refuse a NULL value. */
    CASE_IF(poclu_since(310), "info.no_pointers")
        CHECK_CL_ERROR(set_info(pointers, 0, NULL));
    svm_free(&shared);
    return poclu_done();
}
