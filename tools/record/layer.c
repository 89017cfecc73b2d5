/* The layer that the ICD loader puts between an application and its driver. */
#include "layer.h"

#include <CL/cl_layer.h>
#include <pthread.h>

#define EXPORTED __attribute__((visibility("default")))
#define SHOWN_DATA 128

const bool record_runs_alone = true;
POCLU_THREAD_LOCAL enum layer_mode layer_mode;
POCLU_THREAD_LOCAL bool layer_is_in_callback;
POCLU_THREAD_LOCAL char layer_launch_name[LAUNCH_NAME_SIZE];
poclu_function layer_next[POCLU_ENTRY_COUNT];
static bool has_forked;

unsigned record_host_data(struct call *call, const char *stem, const void *data, size_t size,
                          bool is_code)
{
    const bool is_small = size <= SHOWN_DATA;
    if (is_code && facts_know_binary(data, size))
        return 0;
    if (is_code || (layer_mode != WATCHING && !is_small))
        return journal_store(is_code ? "module" : stem, data, size);
    const unsigned id = record_new_id();
    record_add_hex_line(&call->lines, "bytes", id, stem, is_small ? data : NULL, size);
    return id;
}

unsigned record_source(struct call *call, const char *source, size_t length)
{
    (void)call;
    return journal_text(source, length);
}

static bool is_launch(const struct call *call)
{
    return call->entry->id == POCLU_ID_clEnqueueNDRangeKernel ||
           call->entry->id == POCLU_ID_clEnqueueTask;
}

static void watch(struct call *call)
{
    const struct object *kernel = is_launch(call) ? record_find(ADDRESS(call->args[1])) : NULL;
    struct text arguments = {0};

    for (cl_uint i = 0; kernel && kernel->facts && i < kernel->facts->argument_count; i++)
        if (kernel->facts->arguments[i].is_set)
            record_append(&arguments, kernel->facts->arguments[i].lines);
    journal_call_begins(call, kernel ? layer_launch_name : call->entry->name,
                        record_string(&arguments));
    free(arguments.data);
}

void record_begin(struct call *call)
{
    static bool has_said;
    if (has_forked && !__atomic_test_and_set(&has_said, __ATOMIC_RELAXED))
        journal_line("note",
                     "not recorded: a process that forked after it had begun to use OpenCL");
    if (has_forked || layer_mode == SILENT)
        return;

    record_lock();
    if (layer_mode == WATCHING)
        facts_before(call);
    record_describe(call);
    if (layer_mode == WATCHING) {
        watch(call);
    } else {
        journal_write(record_string(&call->recipes));
        journal_write(call->lines.data);
    }
    record_unlock();
}

static void note_what_is_left_out(const struct call *call)
{
    const enum poclu_id id = call->entry->id;
    const char *function = ADDRESS(record_arg(call, "func_name"));
    if (function && call->result)
        journal_note("not recorded: any calls of %s, which the application looked up", function);
    else if (id == POCLU_ID_clEnqueueNativeKernel)
        journal_note("not recorded: native kernels, which are the application's own code");
    else if (call->status != CL_SUCCESS && is_launch(call))
        journal_note("not recorded: a launch of %.*s that returned %s",
                     (int)strcspn(layer_launch_name, "."), layer_launch_name,
                     record_constant(call->status));
    else if (call->status != CL_SUCCESS && record_is(call, "cl[BCL]*Program"))
        journal_note("not recorded: a program for which %s returned %s", call->entry->name,
                     record_constant(call->status));
}

void record_end(struct call *call)
{
    if (!call->id || has_forked)
        return;
    record_lock();
    record_describe_result(call);
    if (layer_mode == WATCHING) {
        journal_call_ends(call);
        note_what_is_left_out(call);
        if (call->status == CL_SUCCESS)
            facts_after(call);
    }
    record_unlock();
    record_free_call(call);
}

static cl_int CL_API_CALL launch_nothing(POCLU_PARAMETERS_clEnqueueNDRangeKernel)
{
    return CL_SUCCESS;
}

static poclu_function real_function(enum poclu_id id)
{
    const bool pretends = layer_mode == PRETENDING && id == POCLU_ID_clEnqueueNDRangeKernel;
    return pretends ? (poclu_function)launch_nothing : layer_next[id];
}

#define RECORDED(name) recorded_##name
#define REAL(name) ((poclu_##name##_fn)real_function(POCLU_ID_##name))
#define DECLARE_REAL(name)
#include "record_calls.inc"

/* ---- Calls that need more than a recording ---- */

static cl_int CL_API_CALL enqueue_range(POCLU_PARAMETERS_clEnqueueNDRangeKernel)
{
    const struct range range = {work_dim, global_work_offset, global_work_size, local_work_size};
    struct launch *launch = has_forked ? NULL
                                       : launch_begin(command_queue, kernel, range,
                                                      num_events_in_wait_list, event_wait_list);
    const cl_int status = recorded_clEnqueueNDRangeKernel(POCLU_ARGUMENTS_clEnqueueNDRangeKernel);
    launch_end(launch, status);
    return status;
}

static cl_int CL_API_CALL enqueue_task(POCLU_PARAMETERS_clEnqueueTask)
{
    static const size_t one = 1;
    struct launch *launch =
        has_forked ? NULL
                   : launch_begin(command_queue, kernel, (struct range){1, NULL, &one, &one},
                                  num_events_in_wait_list, event_wait_list);
    const cl_int status = recorded_clEnqueueTask(POCLU_ARGUMENTS_clEnqueueTask);
    launch_end(launch, status);
    return status;
}

static cl_event CL_API_CALL create_user_event(POCLU_PARAMETERS_clCreateUserEvent)
{
    cl_event event = recorded_clCreateUserEvent(POCLU_ARGUMENTS_clCreateUserEvent);
    if (event && !has_forked)
        launch_count_user_events(1);
    return event;
}

static cl_int CL_API_CALL set_user_event(POCLU_PARAMETERS_clSetUserEventStatus)
{
    const cl_int status = recorded_clSetUserEventStatus(POCLU_ARGUMENTS_clSetUserEventStatus);
    if (status == CL_SUCCESS)
        launch_count_user_events(-1);
    return status;
}

struct callback {
    poclu_event_fn function;
    void *data;
};

static void CL_CALLBACK call_back(cl_event event, cl_int status, void *data)
{
    const struct callback callback = *(struct callback *)data;
    const enum layer_mode mode = layer_mode;
    const bool was_in_callback = layer_is_in_callback;

    free(data);
    layer_is_in_callback = true;
    layer_mode = WATCHING;
    callback.function(event, status, callback.data);
    layer_mode = mode;
    layer_is_in_callback = was_in_callback;
}

/* The recorder must not wait for the device inside a callback, so it has to know of them. */
static cl_int CL_API_CALL set_event_callback(POCLU_PARAMETERS_clSetEventCallback)
{
    struct callback *callback = record_must(malloc(sizeof *callback));
    *callback = (struct callback){pfn_notify, user_data};
    const cl_int status = recorded_clSetEventCallback(event, command_exec_callback_type,
                                                      pfn_notify ? call_back : NULL, callback);
    if (status != CL_SUCCESS)
        free(callback);
    return status;
}

/* ---- What the loader calls ---- */

static void in_forked_child(void)
{
    has_forked = true;
}

EXPORTED cl_int CL_API_CALL clGetLayerInfo(cl_layer_info name, size_t size, void *value,
                                           size_t *size_ret)
{
    const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
    if (name != CL_LAYER_API_VERSION || (value && size < sizeof version))
        return CL_INVALID_VALUE;
    if (value)
        memcpy(value, &version, sizeof version);
    if (size_ret)
        *size_ret = sizeof version;
    return CL_SUCCESS;
}

EXPORTED cl_int CL_API_CALL clInitLayer(cl_uint count, const cl_icd_dispatch *target,
                                        cl_uint *count_ret, const cl_icd_dispatch **dispatch_ret)
{
    static poclu_function table[256];
    /* A second loader in the process would send its calls to the first one's drivers. */
    if (table[0] || !journal_open())
        return CL_INVALID_VALUE;
    count = count < POCLU_COUNT(table) ? count : POCLU_COUNT(table);
    memcpy((void *)table, target, count * sizeof *table);

#define REPLACE(name, function)                                   \
    if (entry_##name.slot < count && layer_next[POCLU_ID_##name]) \
        table[entry_##name.slot] = (poclu_function)(function);
#define INSERT(name)                                        \
    layer_next[POCLU_ID_##name] = table[entry_##name.slot]; \
    REPLACE(name, recorded_##name)
    POCLU_EACH_ENTRY(INSERT)
    REPLACE(clEnqueueNDRangeKernel, enqueue_range)
    REPLACE(clEnqueueTask, enqueue_task)
    REPLACE(clCreateUserEvent, create_user_event)
    REPLACE(clSetUserEventStatus, set_user_event)
    REPLACE(clSetEventCallback, set_event_callback)

    pthread_atfork(NULL, NULL, in_forked_child);
    *count_ret = count;
    *dispatch_ret = (const cl_icd_dispatch *)table;
    return CL_SUCCESS;
}

/* Newer Khronos loaders call only this one, which older headers lack. */
typedef cl_int CL_API_CALL init_with_properties(cl_uint, const cl_icd_dispatch *, cl_uint *,
                                                const cl_icd_dispatch **, const cl_properties *);
EXPORTED init_with_properties clInitLayerWithProperties;

cl_int CL_API_CALL clInitLayerWithProperties(cl_uint count, const cl_icd_dispatch *target,
                                             cl_uint *count_ret,
                                             const cl_icd_dispatch **dispatch_ret,
                                             const cl_properties *properties)
{
    return clInitLayer(count, target, count_ret, dispatch_ret);
}
