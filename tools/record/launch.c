/*
 * Keeps a launch. The recorder reads what the arguments point to, and runs the kernel on copies:
 * those calls are the case. What the application's own launch then leaves is what the case wants.
 * An argument for which the runs disagree is not compared.
 */
#include "layer.h"

#include <fnmatch.h>
#include <pthread.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

#define FIRST_SHAPES (MEMO_SIZE - 1)
#define MOST_RERUNS 16

struct launch {
    cl_command_queue queue;
    cl_kernel handle;
    struct range range;
    const struct facts *kernel;
    unsigned traits;
    bool runs_backwards;
    double start; /* of the application's launch */
    struct memory *memories;
    size_t memory_count;
    /* For each argument. */
    struct {
        struct memory *memory;
        bool may_be_null_buffer;
    } uses[];
};

/* A kept launch waits for its queue, which an unset user event could hold back for ever. */
static pthread_mutex_t keeping = PTHREAD_MUTEX_INITIALIZER;
static int unset_user_events;

void launch_count_user_events(int change)
{
    const bool waits = change > 0 && !layer_is_in_callback;
    if (waits)
        pthread_mutex_lock(&keeping);
    __atomic_add_fetch(&unset_user_events, change, __ATOMIC_SEQ_CST);
    if (waits)
        pthread_mutex_unlock(&keeping);
}

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

/* ---- Which launches are kept ---- */

static const struct object *object_in(const struct argument *argument)
{
    if (argument->is_svm)
        return record_find_region(argument->value);
    return argument->value && argument->size == sizeof(void *)
               ? record_find(*(void **)argument->value)
               : NULL;
}

static cl_ulong shape_of(const struct facts *kernel, struct range range)
{
    const size_t size = range.dimensions * sizeof(size_t);
    cl_ulong hash = record_hash(0, range.global, size);
    hash = record_hash(hash, range.local, range.local ? size : 0);
    for (cl_uint i = 0; i < kernel->argument_count; i++) {
        const struct argument *argument = &kernel->arguments[i];
        const struct object *object = object_in(argument);
        const struct facts *memory = object ? object->facts : NULL;
        if (memory)
            hash = record_hash(hash + memory->kind + memory->size, &memory->format,
                               sizeof memory->format);
        else if (argument->value && !argument->is_svm)
            hash = record_hash(hash, argument->value, argument->size);
    }
    return hash | 1;
}

static cl_ulong *history_of(const struct facts *kernel)
{
    return journal_memo(
        record_hash(kernel->program->facts->hash, kernel->name, strlen(kernel->name)));
}

/* Where a shape that is new would be remembered, or NULL. */
static cl_ulong *place_for(cl_ulong *history, cl_ulong shape)
{
    for (size_t i = 1; i <= FIRST_SHAPES && history[i] != shape; i++)
        if (!history[i])
            return &history[i];
    return NULL;
}

/* The first launches that differ in their sizes or values, and then the 10th, 100th and so on. */
static bool is_wanted(const struct facts *kernel, struct range range)
{
    cl_ulong *history = history_of(kernel), rest = ++history[0];
    const cl_ulong number = ++journal_memo(record_hash('k', kernel->name, strlen(kernel->name)))[0];

    snprintf(layer_launch_name, LAUNCH_NAME_SIZE, "%.80s.%llu", kernel->name,
             (unsigned long long)number);
    while (rest % 10 == 0)
        rest /= 10;
    return rest == 1 || fnmatch(journal_keep_pattern, layer_launch_name, 0) == 0 ||
           (!history[FIRST_SHAPES] && place_for(history, shape_of(kernel, range)));
}

/* ---- What cannot be kept ---- */

static bool ask_argument(cl_kernel kernel, cl_uint index, cl_kernel_arg_info query, void *answer,
                         size_t size)
{
    enum {
        SLOT = 101
    }; /* of clGetKernelArgInfo, to which a loader would jump even if it is NULL */
    return (*(poclu_function **)kernel)[SLOT] &&
           NEXT(clGetKernelArgInfo)(kernel, index, query, size, answer, NULL) == CL_SUCCESS;
}

static bool is_address(const void *value)
{
    const uintptr_t page = (uintptr_t)sysconf(_SC_PAGESIZE);
    return msync(ADDRESS((uintptr_t)value / page * page), 1, MS_ASYNC) == 0;
}

/* A value that might be a handle, though of no object that the recorder knows. */
static const char *examine_value(struct launch *it, cl_uint index, const void *value)
{
    cl_kernel_arg_address_qualifier space;
    const bool is_known =
        ask_argument(it->handle, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER, &space, sizeof space);
    const bool is_memory =
        is_known && space != CL_KERNEL_ARG_ADDRESS_PRIVATE && space != CL_KERNEL_ARG_ADDRESS_LOCAL;
    it->uses[index].may_be_null_buffer = !value && (is_memory || !is_known);
    return value && (is_known ? is_memory : is_address(value))
               ? "an argument is an object that an extension made"
               : NULL;
}

static struct memory *add_memory(struct launch *it, cl_uint index, const struct object *object)
{
    struct memory *memory = it->memories;
    while (memory < it->memories + it->memory_count && memory->handle != object->handle)
        memory++;
    if (memory->handle)
        return memory;
    it->memory_count++;
    *memory = (struct memory){.handle = object->handle, .facts = *object->facts, .argument = index};
    if (!ask_argument(it->handle, index, CL_KERNEL_ARG_TYPE_NAME, memory->type,
                      sizeof memory->type))
        memory->type[0] = 0;
    if (!ask_argument(it->handle, index, CL_KERNEL_ARG_NAME, memory->name, sizeof memory->name))
        memory->name[0] = 0;
    return memory;
}

static const char *examine_argument(struct launch *it, cl_uint index)
{
    const struct argument *argument = &it->kernel->arguments[index];
    const struct object *object = object_in(argument);
    const struct facts *facts = object ? object->facts : NULL;

    if (!argument->is_set)
        return "an argument was set by an extension, or not at all";
    if (argument->is_svm && argument->value && !(facts && facts->kind == SVM))
        return "an argument points to memory that is not from clSVMAlloc";
    if (!facts && !argument->is_svm && argument->size == sizeof(void *))
        return examine_value(it, index, argument->value ? *(void **)argument->value : NULL);
    if (!facts || facts->kind == SAMPLER)
        return NULL;
    if (facts->kind == PIPE)
        return "an argument is a pipe";
    if (facts->kind == SVM && (!argument->is_svm || facts->flags & CL_MEM_SVM_ATOMICS))
        return "it gets an SVM pointer as a value, or shares atomics with the host";
    if (facts->shape.num_mip_levels || facts->shape.num_samples)
        return "an image has mipmaps or samples";
    it->uses[index].memory = add_memory(it, index, object);
    return NULL;
}

static bool has_variables(const struct launch *it)
{
    cl_device_id device;
    size_t size = 0;
    return it->traits & MAY_HAVE_VARIABLES &&
           NEXT(clGetCommandQueueInfo)(it->queue, CL_QUEUE_DEVICE, sizeof(cl_device_id),
                                       (void *)&device, NULL) == CL_SUCCESS &&
           NEXT(clGetProgramBuildInfo)((cl_program)it->kernel->program->handle, device,
                                       CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE, sizeof size,
                                       &size, NULL) == CL_SUCCESS &&
           size;
}

/* These return why the launch cannot be kept, or NULL. */
static const char *examine(struct launch *it)
{
    const char *obstacle = NULL;
    if (layer_is_in_callback)
        return "it is launched in a callback";
    if (it->traits & ENQUEUES_KERNELS)
        return "its program enqueues kernels on the device";
    if (it->kernel->follows_pointers)
        return "clSetKernelExecInfo lets it reach memory beyond its arguments";
    for (cl_uint i = 0; i < it->kernel->argument_count && !obstacle; i++)
        obstacle = examine_argument(it, i);
    return !obstacle && has_variables(it) ? "its program keeps variables between launches"
                                          : obstacle;
}

static bool holds_svm_pointers(const struct memory *memory)
{
    bool found = false;
    record_lock();
    for (size_t at = 0; record_has_regions() && !found && at + sizeof(void *) <= memory->facts.size;
         at += sizeof(void *)) {
        const struct object *region = record_find_region(*(void **)(memory->before + at));
        found = region && region->facts;
    }
    record_unlock();
    return found;
}

static const char *read_inputs(struct launch *it, cl_uint wait_count, const cl_event *wait_list)
{
    if (__atomic_load_n(&unset_user_events, __ATOMIC_SEQ_CST) > 0)
        return "a user event is not set, so the recorder cannot wait for the inputs";
    if (NEXT(clFinish)(it->queue) != CL_SUCCESS ||
        (wait_count && NEXT(clWaitForEvents)(wait_count, wait_list) != CL_SUCCESS))
        return "a command before it has failed";
    for (struct memory *memory = it->memories; memory->handle; memory++) {
        const size_t size = memory->facts.size;
        if (!(memory->before = malloc(size)) || !(memory->after = malloc(size)) ||
            !(memory->again = malloc(size)))
            return "the host has no memory for copies of its arguments";
        if (memory_read(it->queue, &memory->facts, memory->handle, memory->before) != CL_SUCCESS)
            return "an argument cannot be read";
        if (holds_svm_pointers(memory))
            return "its data holds SVM pointers";
    }
    return NULL;
}

/* ---- Running on copies ---- */

static cl_int set_argument(const struct launch *it, cl_kernel kernel, cl_uint index)
{
    const struct argument *argument = &it->kernel->arguments[index];
    const struct memory *memory = it->uses[index].memory;

    if (argument->is_svm)
        return recorded_clSetKernelArgSVMPointer(
            kernel, index,
            memory ? (char *)memory->copy + ((char *)argument->value - (char *)memory->handle)
                   : NULL);
    /* Only a buffer takes NULL at a handle's size and no other. A local argument takes any size. */
    if (!it->uses[index].may_be_null_buffer || layer_mode == SILENT ||
        NEXT(clSetKernelArg)(kernel, index, 1, NULL) == CL_SUCCESS ||
        NEXT(clSetKernelArg)(kernel, index, sizeof(cl_mem), NULL) != CL_SUCCESS)
        return recorded_clSetKernelArg(kernel, index, argument->size,
                                       memory ? (const void *)&memory->copy : argument->value);
    /* Its size is a handle's on the board, not the number that it is here. */
    record_lock();
    journal_line("statement", "CHECK_CL_ERROR(clSetKernelArg(%s, %u, sizeof(cl_mem), NULL))",
                 record_find(kernel)->name, index);
    record_unlock();
    return CL_SUCCESS;
}

static void require_room(const struct launch *it, cl_kernel kernel)
{
    size_t items = 1;
    for (cl_uint i = 0; it->range.local && i < it->range.dimensions; i++)
        items *= it->range.local[i];
    record_lock();
    if (layer_mode != SILENT)
        journal_line("statement", "require_room(%s, %zu)", record_find(kernel)->name, items);
    record_unlock();
}

/* The second half of the work-groups, and then the first. */
static cl_int enqueue_backwards(const struct launch *it, cl_kernel kernel)
{
    const struct range *range = &it->range;
    const size_t group = range->local && range->local[0] ? range->local[0] : 1;
    const size_t half = range->global[0] / group / 2 * group;
    size_t offset[3] = {0}, global[3];
    cl_int status = half ? CL_SUCCESS : CL_INVALID_VALUE;

    for (int part = 1; part >= 0 && status == CL_SUCCESS; part--) {
        for (cl_uint i = 0; i < range->dimensions; i++) {
            offset[i] = (range->offset ? range->offset[i] : 0) + (part && !i ? half : 0);
            global[i] = i ? range->global[i] : part ? range->global[0] - half : half;
        }
        status = NEXT(clEnqueueNDRangeKernel)(it->queue, kernel, range->dimensions, offset, global,
                                              range->local, 0, NULL, NULL);
        status = status == CL_SUCCESS ? NEXT(clFinish)(it->queue) : status;
    }
    return status;
}

/* Leaves the results in each memory's `again`. */
static cl_int run_on_copies(struct launch *it, enum layer_mode mode)
{
    const struct range *range = &it->range;
    cl_int status;

    layer_mode = mode;
    cl_kernel kernel =
        recorded_clCreateKernel((cl_program)it->kernel->program->handle, it->kernel->name, &status);
    for (struct memory *memory = it->memories; memory->handle && status == CL_SUCCESS; memory++)
        status = memory_make_copy(it->queue, memory);
    for (cl_uint i = 0; i < it->kernel->argument_count && status == CL_SUCCESS; i++)
        status = set_argument(it, kernel, i);
    if (status == CL_SUCCESS && (status = NEXT(clFinish)(it->queue)) == CL_SUCCESS) {
        require_room(it, kernel);
        status = it->runs_backwards
                     ? enqueue_backwards(it, kernel)
                     : recorded_clEnqueueNDRangeKernel(it->queue, kernel, range->dimensions,
                                                       range->offset, range->global, range->local,
                                                       0, NULL, NULL);
    }
    if (status == CL_SUCCESS)
        status = recorded_clFinish(it->queue);
    layer_mode = WATCHING;

    for (struct memory *memory = it->memories; memory->handle; memory++) {
        if (status == CL_SUCCESS)
            status = memory_read(it->queue, &memory->facts, memory->copy, memory->again);
        memory_release_copy(memory);
    }
    record_lock();
    if (record_find(kernel))
        record_forget(record_find(kernel));
    record_unlock();
    if (kernel)
        NEXT(clReleaseKernel)(kernel);
    return status;
}

static void compare_runs(struct launch *it)
{
    for (struct memory *memory = it->memories; memory->handle; memory++)
        memory->varies |= memcmp(memory->after, memory->again, memory->facts.size) != 0;
}

/* A race may show in only some runs, so a short kernel gets more of them. A busy driver may always
 * run its work-groups in one order, so where the kernel cannot tell, another is forced. */
static void look_for_variation(struct launch *it, double real_seconds)
{
    const double end = now() + (it->traits & MAY_HAVE_ATOMICS ? 0.1 : 0.002) - real_seconds;
    compare_runs(it);
    for (unsigned run = 0;
         run < MOST_RERUNS && now() < end && run_on_copies(it, SILENT) == CL_SUCCESS; run++)
        compare_runs(it);
    it->runs_backwards = it->traits & MAY_HAVE_ATOMICS && !(it->traits & MAY_SEE_RANGE);
    if (it->runs_backwards && run_on_copies(it, SILENT) == CL_SUCCESS)
        compare_runs(it);
}

/* ---- Around the application's launch ---- */

static void free_launch(struct launch *it)
{
    for (struct memory *memory = it->memories; memory->handle; memory++) {
        free(memory->before);
        free(memory->after);
        free(memory->again);
    }
    free(it->memories);
    free(it);
}

static void note_obstacle(const struct launch *it, const char *obstacle)
{
    journal_note("not recorded: launches of %s when %s", it->kernel->name, obstacle);
}

static struct launch *plan(cl_command_queue queue, cl_kernel handle, struct range range)
{
    const struct object *object = record_find(handle);
    const struct facts *kernel = object ? object->facts : NULL;

    journal_count_launch();
    snprintf(layer_launch_name, LAUNCH_NAME_SIZE, "a_kernel");
    if (handle && !kernel)
        journal_note("not recorded: kernels of a program that an extension made");
    if (!kernel || !queue || !range.global || range.dimensions > 3 || !is_wanted(kernel, range) ||
        !journal_has_room(0))
        return NULL;

    struct launch *it =
        record_must(calloc(1, sizeof *it + kernel->argument_count * sizeof it->uses[0]));
    it->memories = record_must(calloc(kernel->argument_count + 1, sizeof *it->memories));
    it->queue = queue;
    it->handle = handle;
    it->range = range;
    it->kernel = kernel;
    it->traits = kernel->program->facts->traits;

    const char *obstacle = examine(it);
    size_t size = 0;
    for (const struct memory *memory = it->memories; memory->handle; memory++)
        size += memory->facts.size;
    if (obstacle)
        note_obstacle(it, obstacle);
    if (!obstacle && journal_has_room(size))
        return it;
    free_launch(it);
    return NULL;
}

static void finish(struct launch *it, const char *obstacle)
{
    record_lock();
    cl_ulong *history = history_of(it->kernel);
    const cl_ulong shape = shape_of(it->kernel, it->range);
    if (place_for(history, shape) && __atomic_load_n(&unset_user_events, __ATOMIC_SEQ_CST) <= 0)
        *place_for(history, shape) = shape;
    if (obstacle && obstacle[0])
        note_obstacle(it, obstacle);
    journal_line(obstacle || !journal_has_room(0) ? "drop" : "end", "%s", "");
    record_unlock();
    pthread_mutex_unlock(&keeping);
    free_launch(it);
}

struct launch *launch_begin(cl_command_queue queue, cl_kernel kernel, struct range range,
                            cl_uint wait_count, const cl_event *wait_list)
{
    record_lock();
    struct launch *it = plan(queue, kernel, range);
    record_unlock();
    if (!it)
        return NULL;

    pthread_mutex_lock(&keeping);
    const char *obstacle = read_inputs(it, wait_count, wait_list);
    if (!obstacle) {
        record_lock();
        journal_line("case", "%s", layer_launch_name);
        record_unlock();
        /* The application's output must not come twice. */
        if (run_on_copies(it, it->traits & PRINTS ? PRETENDING : KEEPING) != CL_SUCCESS)
            obstacle = "it cannot run on copies of its arguments";
    }
    if (obstacle) {
        finish(it, obstacle);
        return NULL;
    }
    it->start = now();
    return it;
}

void launch_end(struct launch *it, cl_int status)
{
    if (!it)
        return;
    if (status != CL_SUCCESS) {
        finish(it, "");
        return;
    }
    status = NEXT(clFinish)(it->queue);
    for (struct memory *memory = it->memories; memory->handle && status == CL_SUCCESS; memory++)
        status = memory_read(it->queue, &memory->facts, memory->handle, memory->after);
    if (status == CL_SUCCESS && !(it->traits & PRINTS))
        look_for_variation(it, now() - it->start);

    record_lock();
    if (it->traits & PRINTS)
        journal_note("%s may print, so it ran only once, and outputs that differ from run to run "
                     "were not looked for",
                     it->kernel->name);
    for (struct memory *memory = it->memories; memory->handle && status == CL_SUCCESS; memory++)
        memory_check(memory, it->kernel->name, it->traits);
    record_unlock();
    finish(it, status == CL_SUCCESS ? NULL : "its results cannot be read");
}
