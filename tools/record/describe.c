/* Writes a call as C with literal arguments. A table gives the rule for each kind of parameter. */
#include "recorder.h"

#include <fnmatch.h>

#define ADD(...) record_add(&call->code, __VA_ARGS__)
#define ADD_NUMBER(before, number) record_append_number(&call->code, before, number)
#define TYPE (call->entry->parameters[i].type)
#define NAME (call->entry->parameters[i].name)
#define NUMBER (call->args[i])
#define POINTER ADDRESS(NUMBER)
#define LONGEST_LIST 4096

static bool matches(const char *pattern, const char *text)
{
    return fnmatch(pattern, text, 0) == 0;
}

bool record_is(const struct call *call, const char *pattern)
{
    return matches(pattern, call->entry->name);
}

cl_ulong record_arg(const struct call *call, const char *name)
{
    for (unsigned i = 0; NAME; i++)
        if (strcmp(NAME, name) == 0)
            return NUMBER;
    return 0;
}

bool record_blocks(const struct call *call)
{
    for (unsigned i = 0; NAME; i++)
        if (strncmp(NAME, "blocking_", strlen("blocking_")) == 0)
            return NUMBER;
    return call->entry->id == POCLU_ID_clFinish || call->entry->id == POCLU_ID_clWaitForEvents;
}

void record_mark(struct call *call, const char *kind)
{
    record_add_line(&call->lines, kind, call->id, "", "", 0, "");
}

/* A list has as many entries as the last count before it says. */
static size_t count_for(const struct call *call, unsigned i)
{
    while (i && !(strcmp(TYPE, "cl_uint") == 0 && (strstr(NAME, "num_") || strstr(NAME, "count"))))
        i--;
    return !NUMBER ? 1 : NUMBER < LONGEST_LIST ? NUMBER : LONGEST_LIST;
}

static void add_object(struct call *call, const struct object *object)
{
    record_append(&call->code, object->name);
    if (object->recipe)
        record_append(&call->recipes, object->recipe);
}

static void add_handle(struct call *call, const char *type, const void *handle)
{
    static const char *const standing[] = {[ID_PLATFORM] = "cl_platform_id",
                                           [ID_DEVICE] = "cl_device_id",
                                           [ID_CONTEXT] = "cl_context",
                                           [ID_QUEUE] = "cl_command_queue"};
    for (unsigned id = ID_PLATFORM; record_runs_alone && handle && id < FIRST_ID; id++)
        if (strstr(type, standing[id])) {
            ADD_NUMBER("$", id);
            return;
        }
    const struct object *object = record_find(handle);
    if (object)
        add_object(call, object);
    else
        ADD("NULL");
    if (handle && !object)
        record_mark(call, "inexact");
}

static void add_size(struct call *call, size_t size)
{
    if (size > SIZE_MAX / 2)
        ADD(size == SIZE_MAX ? "SIZE_MAX" : "SIZE_MAX - %zu", SIZE_MAX - size);
    else
        ADD_NUMBER("", size);
}

static void add_sizes(struct call *call, const size_t *sizes, size_t count)
{
    for (size_t n = 0; n < count; n++) {
        ADD(n ? ", " : "(size_t[]){");
        add_size(call, sizes[n]);
    }
    ADD("}");
}

/* ---- The rules. Those for pointers are not called for NULL. ---- */

static void as_size(struct call *call, unsigned i)
{
    const void *value = ADDRESS(record_arg(call, "arg_value"));
    const struct object *object =
        value && NUMBER == sizeof(void *) ? record_find(*(void *const *)value) : NULL;
    if (object) {
        ADD("sizeof ");
        record_append(&call->code, object->name);
    } else {
        add_size(call, NUMBER);
    }
}

static void as_number(struct call *call, unsigned i)
{
    if (NUMBER >> 16)
        ADD("%#llx", (unsigned long long)NUMBER);
    else
        ADD_NUMBER("", NUMBER);
}

static void as_constant(struct call *call, unsigned i)
{
    ADD("%s", record_constant((cl_long)NUMBER));
}

static void as_bool(struct call *call, unsigned i)
{
    ADD(NUMBER > 1 ? "%u" : NUMBER ? "CL_TRUE" : "CL_FALSE", (unsigned)NUMBER);
}

static void as_status(struct call *call, unsigned i)
{
    ADD("%s", NUMBER ? record_constant((cl_int)NUMBER) : "CL_COMPLETE");
}

static void as_flags(struct call *call, unsigned i)
{
#define FLAG(types, name)  \
    {                      \
        types, #name, name \
    }
    static const struct {
        const char *types, *name;
        cl_ulong bits;
    } flags[] = {FLAG("*mem_flags", CL_MEM_READ_WRITE),
                 FLAG("*mem_flags", CL_MEM_WRITE_ONLY),
                 FLAG("*mem_flags", CL_MEM_READ_ONLY),
                 FLAG("*mem_flags", CL_MEM_USE_HOST_PTR),
                 FLAG("*mem_flags", CL_MEM_ALLOC_HOST_PTR),
                 FLAG("*mem_flags", CL_MEM_COPY_HOST_PTR),
                 FLAG("*mem_flags", CL_MEM_HOST_WRITE_ONLY),
                 FLAG("*mem_flags", CL_MEM_HOST_READ_ONLY),
                 FLAG("*mem_flags", CL_MEM_HOST_NO_ACCESS),
                 FLAG("*mem_flags", CL_MEM_SVM_FINE_GRAIN_BUFFER),
                 FLAG("*mem_flags", CL_MEM_SVM_ATOMICS),
                 FLAG("cl_map_flags", CL_MAP_READ),
                 FLAG("cl_map_flags", CL_MAP_WRITE),
                 FLAG("cl_map_flags", CL_MAP_WRITE_INVALIDATE_REGION),
                 FLAG("*queue_properties", CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE),
                 FLAG("*queue_properties", CL_QUEUE_PROFILING_ENABLE),
                 FLAG("*queue_properties", CL_QUEUE_ON_DEVICE),
                 FLAG("cl_device_type", CL_DEVICE_TYPE_ALL),
                 FLAG("cl_device_type", CL_DEVICE_TYPE_DEFAULT),
                 FLAG("cl_device_type", CL_DEVICE_TYPE_CPU),
                 FLAG("cl_device_type", CL_DEVICE_TYPE_GPU)};
    cl_ulong rest = NUMBER;

    for (size_t n = 0; rest && n < POCLU_COUNT(flags); n++)
        if ((rest & flags[n].bits) == flags[n].bits && matches(flags[n].types, TYPE)) {
            rest &= ~flags[n].bits;
            ADD("%s%s", flags[n].name, rest ? " | " : "");
        }
    if (rest || !NUMBER)
        ADD("%#llx", (unsigned long long)rest);
}

static void as_handle(struct call *call, unsigned i)
{
    add_handle(call, TYPE, POINTER);
}

static void as_handles(struct call *call, unsigned i)
{
    const char *type = TYPE + strlen("const ");
    const size_t count = record_runs_alone && strstr(type, "device") ? 1 : count_for(call, i);
    ADD("(%.*s[]){", (int)strcspn(type, " "), type);
    for (size_t n = 0; n < count; n++) {
        ADD(n ? ", " : "");
        add_handle(call, type, ((void *const *)POINTER)[n]);
    }
    ADD("}");
}

static void as_null(struct call *call, unsigned i)
{
    (void)i;
    ADD("NULL");
}

static void as_zero(struct call *call, unsigned i)
{
    (void)i;
    ADD("0");
}

static void as_one_at_most(struct call *call, unsigned i)
{
    ADD("%d", NUMBER > 0);
}

static void as_inexact(struct call *call, unsigned i)
{
    as_null(call, i);
    record_mark(call, "inexact");
}

static void as_errcode(struct call *call, unsigned i)
{
    (void)i;
    ADD_NUMBER("&$", ID_ERR);
}

static void as_user_data(struct call *call, unsigned i)
{
    (void)i;
    ADD("\"user data\"");
}

static void as_string(struct call *call, unsigned i)
{
    record_add_string(&call->code, POINTER, strlen(POINTER));
}

static void as_strings(struct call *call, unsigned i)
{
    const size_t *lengths = ADDRESS(record_arg(call, "lengths"));
    for (size_t n = 0; n < count_for(call, i); n++) {
        const char *string = ((const char *const *)POINTER)[n];
        ADD(n ? ", " : "(const char *[]){");
        if (string)
            ADD("$%u",
                record_source(call, string, lengths && lengths[n] ? lengths[n] : strlen(string)));
        else
            ADD("NULL");
    }
    ADD("}");
}

/* A binary serves only the driver that made it, so a test of the kit has to make its own. */
static void as_binaries(struct call *call, unsigned i)
{
    const size_t *lengths = ADDRESS(record_arg(call, "lengths"));
    const void *binary = *(const void *const *)POINTER;
    if (record_runs_alone && lengths && binary)
        ADD("(const cl_uchar *[]){$%u}", record_host_data(call, "binary", binary, *lengths, true));
    else
        as_inexact(call, i);
}

static void as_size_list(struct call *call, unsigned i)
{
    add_sizes(call, POINTER, count_for(call, i));
}

static void as_triple(struct call *call, unsigned i)
{
    add_sizes(call, POINTER, 3);
}

static void as_work_sizes(struct call *call, unsigned i)
{
    const size_t dimensions = record_arg(call, "work_dim");
    add_sizes(call, POINTER, dimensions < 1 ? 1 : dimensions < 8 ? dimensions : 8);
}

static void as_format(struct call *call, unsigned i)
{
    const cl_image_format *format = POINTER;
    ADD("&(cl_image_format){%s, ", record_constant(format->image_channel_order));
    ADD("%s}", record_constant(format->image_channel_data_type));
}

static void as_shape(struct call *call, unsigned i)
{
    const cl_image_desc *shape = POINTER;
#define FIELD(name)        \
    {                      \
#name, shape->name \
    }
    const struct {
        const char *name;
        size_t value;
    } fields[] = {FIELD(image_width),      FIELD(image_height),    FIELD(image_depth),
                  FIELD(image_array_size), FIELD(image_row_pitch), FIELD(image_slice_pitch),
                  FIELD(num_mip_levels),   FIELD(num_samples)};

    ADD("&(cl_image_desc){%s", record_constant(shape->image_type));
    for (size_t n = 0; n < POCLU_COUNT(fields); n++)
        if (fields[n].value) {
            ADD(", .%s = ", fields[n].name);
            add_size(call, fields[n].value);
        }
    if (shape->buffer) {
        ADD(", .buffer = ");
        add_handle(call, "cl_mem", shape->buffer);
    }
    ADD("}");
}

static void as_region(struct call *call, unsigned i)
{
    const cl_buffer_region *region = POINTER;
    ADD("&(cl_buffer_region){");
    add_size(call, region->origin);
    ADD(", ");
    add_size(call, region->size);
    ADD("}");
}

static cl_long property(const struct call *call, unsigned i, size_t n)
{
    return strstr(TYPE, "context") || strstr(TYPE, "partition") ? ((const intptr_t *)POINTER)[n]
                                                                : ((const cl_long *)POINTER)[n];
}

/* Names with one value each, but for the counts of a partition, which end with a 0 of their own. */
static void as_properties(struct call *call, unsigned i)
{
    const char *type = TYPE + strlen("const ");
    ADD("(%.*s[]){", (int)strcspn(type, " "), type);
    for (size_t n = 0; n < LONGEST_LIST && property(call, i, n); n++) {
        const cl_long name = property(call, i, n);
        ADD("%s, ", record_constant(name));
        do {
            const cl_long value = property(call, i, ++n);
            if (name == CL_CONTEXT_PLATFORM) {
                ADD("(intptr_t)");
                add_handle(call, "cl_platform_id", ADDRESS(value));
                ADD(", ");
            } else if (value < 0) {
                ADD("%lld, ", (long long)value);
            } else {
                ADD("%s, ", record_constant(value));
            }
        } while (name == CL_DEVICE_PARTITION_BY_COUNTS && property(call, i, n));
    }
    ADD("0}");
}

static bool add_region(struct call *call, const void *address)
{
    const struct object *region = record_find_region(address);
    if (!region)
        return false;
    ADD(address == region->handle ? "" : "(char *)");
    add_object(call, region);
    if (address != region->handle)
        ADD(" + %zu", (size_t)((const char *)address - (const char *)region->handle));
    return true;
}

static void as_host_memory(struct call *call, unsigned i)
{
    if (add_region(call, POINTER))
        return;
    const bool is_output = TYPE[0] != 'c' && !record_is(call, "clCreate*");
    const size_t size = record_extent(call, NAME);
    const unsigned id =
        record_host_data(call, is_output ? "got" : "data", POINTER, size, strcmp(NAME, "il") == 0);
    if (is_output) {
        call->outputs[i].id = id;
        call->outputs[i].size = size;
    }
    /* This answer is a list of pointers that the driver follows. */
    if (is_output && record_arg(call, "param_name") == CL_PROGRAM_BINARIES)
        record_mark(call, "inexact");
    ADD("$%u", id);
}

static void as_pointers(struct call *call, unsigned i)
{
    for (size_t n = 0; n < count_for(call, i); n++) {
        const void *pointer = ((const void *const *)POINTER)[n];
        ADD(n ? ", " : TYPE[0] == 'c' ? "(const void *[]){" : "(void *[]){");
        if (!add_region(call, pointer))
            ADD(pointer ? "(char[64]){0}" : "NULL");
    }
    ADD("}");
}

/* A handle or a number, as a kernel's argument mostly is. */
static void as_value(struct call *call, unsigned i)
{
    const size_t size = record_extent(call, NAME);
    union {
        cl_uint word;
        cl_ulong long_word;
        const void *handle;
    } value;

    if (size != sizeof value.word && size != sizeof value.long_word) {
        as_host_memory(call, i);
        return;
    }
    memcpy(&value, POINTER, size);
    const struct object *object = size == sizeof value.handle ? record_find(value.handle) : NULL;
    if (object) {
        ADD("&");
        add_object(call, object);
    } else if (size == sizeof value.word && value.word >> 20) {
        ADD("&(cl_uint){%#x}", value.word);
    } else if (size == sizeof value.word) {
        ADD_NUMBER("&(cl_uint){", value.word);
        ADD("}");
    } else {
        ADD("&(cl_ulong){%#llx}", (unsigned long long)value.long_word);
    }
}

/* A number, a new event, or a list with room for as many entries as the count before it says. */
static void as_output(struct call *call, unsigned i)
{
    const bool is_list =
        matches("num_*", call->entry->parameters[i - 1].name) || strcmp(NAME, "binary_status") == 0;
    char type[64];

    snprintf(type, sizeof type, "%.*s", (int)strcspn(TYPE, " "), TYPE);
    call->outputs[i].id = record_new_id();
    if (!is_list && strcmp(type, "cl_event") != 0)
        call->outputs[i].size = strcmp(type, "cl_uint") == 0  ? sizeof(cl_uint)
                                : strcmp(type, "size_t") == 0 ? sizeof(size_t)
                                                              : sizeof(cl_ulong);
    record_add_line(&call->lines, "variable", call->outputs[i].id, type, NAME,
                    is_list ? count_for(call, i) : 0, "");
    ADD(is_list ? "$%u" : "&$%u", call->outputs[i].id);
}

static const struct rule {
    const char *type, *name; /* patterns; the first rule that fits counts */
    void (*add)(struct call *call, unsigned i);
    void (*add_alone)(struct call *call, unsigned i); /* for an application, if that differs */
} rules[] = {{"cl_uint", "num_events*", as_number, as_zero},
             {"const cl_event ?", "*", as_handles, as_null},
             {"cl_event ?", "*", as_output, as_null},
             {"cl_uint", "num_devices", as_number, as_one_at_most},
             {"*_fn", "*", as_inexact, as_null},
             {"*", "user_data", as_user_data, as_null},
             {"*", "errcode_ret", as_errcode, NULL},
             {"const char ?", "*", as_string, NULL},
             {"const char ??", "*", as_strings, NULL},
             {"*", "binaries", as_binaries, NULL},
             {"const size_t ?", "*_work_*", as_work_sizes, NULL},
             {"const size_t ?", "*s", as_size_list, NULL},
             {"const size_t ?", "*", as_triple, NULL},
             {"const cl_image_format ?", "*", as_format, NULL},
             {"const cl_image_desc ?", "*", as_shape, NULL},
             {"const *_propert* ?", "*", as_properties, NULL},
             {"const cl_* ?", "*", as_handles, NULL},
             {"*", "buffer_create_info", as_region, NULL},
             {"*", "svm_pointers", as_pointers, NULL},
             {"*", "args*", as_inexact, NULL},
             {"*", "suggested_local_work_size", as_inexact, NULL},
             {"const void ?", "*_value", as_value, NULL},
             {"*void ?", "*", as_host_memory, NULL},
             {"* ?", "*", as_output, NULL},
             {"size_t", "*", as_size, NULL},
             {"cl_uint", "*", as_number, NULL},
             {"cl_int", "*", as_status, NULL},
             {"cl_bool", "*", as_bool, NULL},
             {"*_flags", "*", as_flags, NULL},
             {"*_properties", "*", as_flags, NULL},
             {"cl_device_type", "*", as_flags, NULL},
             {"*_info", "*", as_constant, NULL},
             {"*_mode", "*", as_constant, NULL},
             {"*_type", "*", as_constant, NULL},
             {"*", "*", as_handle, NULL}};

static void add_argument(struct call *call, unsigned i)
{
    const struct rule **rule = &call->entry->parameters[i].rule;
    for (const struct rule *next = rules; !*rule; next++)
        if (matches(next->type, TYPE) && matches(next->name, NAME))
            *rule = next;

    if (!NUMBER && (strchr(TYPE, '*') || strstr(TYPE, "_fn")) && (*rule)->add != as_errcode)
        as_null(call, i);
    else if (call->entry->id == POCLU_ID_clSetKernelArgSVMPointer && i == 2)
        as_host_memory(call, i);
    else
        (record_runs_alone && (*rule)->add_alone ? (*rule)->add_alone : (*rule)->add)(call, i);
}

static const char *stem_of_result(const struct call *call)
{
    static const char *const stems[][2] = {{"clEnqueueMap*", "mapped"}, {"clSVMAlloc", "svm"},
                                           {"clGet*", "function"},      {"*Image*", "image"},
                                           {"*Buffer*", "buffer"},      {"*Pipe", "pipe"},
                                           {"*Queue*", "queue"}};
    for (size_t n = 0; n < POCLU_COUNT(stems); n++)
        if (record_is(call, stems[n][0]))
            return stems[n][1];
    return call->entry->result + strlen("cl_");
}

static bool makes_something(const struct call *call)
{
    return strcmp(call->entry->result, "cl_int") != 0 && strcmp(call->entry->result, "void") != 0;
}

void record_describe(struct call *call)
{
    call->id = record_new_id();
    record_append(&call->code, call->entry->name);
    ADD("(");
    for (unsigned i = 0; NAME; i++) {
        if (i)
            ADD(", ");
        add_argument(call, i);
    }
    ADD(")");
    record_add_line(&call->lines, "call", call->id, call->entry->result,
                    makes_something(call) ? stem_of_result(call) : "", 0, call->code.data);
}

static void name_result(struct call *call)
{
    const cl_image_format *format = ADDRESS(record_arg(call, "image_format"));
    if (record_runs_alone && record_is(call, "clEnqueueMap*") &&
        record_find_region(ADDRESS(call->result)))
        return; /* it is SVM, or mapped already */

    struct object *made = record_name(ADDRESS(call->result), call->id);
    made->pixel_size = format ? record_pixel_size(format) : 1;
    made->is_1d_array = record_image_shape(call).image_type == CL_MEM_OBJECT_IMAGE1D_ARRAY;
    if (record_is(call, "clEnqueueMap*") || call->entry->id == POCLU_ID_clSVMAlloc)
        record_add_region(made, record_arg(call, "size"));
}

/* The device under test keeps its own name, whatever list it appears in. */
static void name_list(const struct call *call, unsigned i)
{
    const cl_uint *found = ADDRESS(call->args[i + 1]);
    for (size_t n = 0; n < count_for(call, i) && (!found || n < *found); n++) {
        const void *handle = ((void *const *)POINTER)[n];
        const struct object *known = record_find(handle);
        if (handle && !(known && known->id < FIRST_ID)) {
            struct object *object = record_name(handle, call->outputs[i].id);
            snprintf(object->name, sizeof object->name, "$%u[%zu]", object->id, n % LONGEST_LIST);
        }
    }
}

void record_describe_result(struct call *call)
{
    const cl_int *errcode = ADDRESS(record_arg(call, "errcode_ret"));
    if (errcode)
        call->status = *errcode;
    else if (makes_something(call))
        call->status = call->result ? CL_SUCCESS : CL_OUT_OF_RESOURCES;
    else
        call->status = (cl_int)call->result;

    if (makes_something(call) && call->result && !record_is(call, "clGet*"))
        name_result(call);
    for (unsigned i = 0; NAME && call->status == CL_SUCCESS && !record_runs_alone; i++)
        if (call->outputs[i].id && strcmp(TYPE, "cl_event *") == 0 && *(void **)POINTER)
            record_name(*(void **)POINTER, call->outputs[i].id);
        else if (call->outputs[i].id && (strstr(TYPE, "_id *") || strcmp(TYPE, "cl_kernel *") == 0))
            name_list(call, i);
}

void record_free_call(struct call *call)
{
    free(call->code.data);
    free(call->lines.data);
    free(call->recipes.data);
}
