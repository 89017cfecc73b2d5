/* Each object of an ICD starts with a dispatch table that a loader can call through.
 * Specification: OpenCL_API.html#cl_khr_icd */
#include "lib/devices.h"
#include "lib/name_lists.h"
#include "record.h"

#define MAKER(name, ...)    \
    static void *name(void) \
    {                       \
        return __VA_ARGS__; \
    }

static const cl_image_format format = {CL_RGBA, CL_UNSIGNED_INT8};
static const char *source = "kernel void test(global int *out) { *out = 1; }\n";

MAKER(platform, poclu_platform())
MAKER(device, poclu_device())
MAKER(context, poclu_context())
MAKER(queue, poclu_queue())
MAKER(buffer, poclu_poisoned_buffer(16))
MAKER(sub_buffer, MADE(clCreateSubBuffer(buffer(), CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION,
                                         &(cl_buffer_region){0, 8}, &poclu_err)))
MAKER(image, MADE(poclu_version() < 120
                      ? clCreateImage2D(context(), 0, &format, 2, 2, 0, NULL, &poclu_err)
                      : clCreateImage(context(), 0, &format,
                                      &(cl_image_desc){.image_type = CL_MEM_OBJECT_IMAGE2D,
                                                       .image_width = 2,
                                                       .image_height = 2},
                                      NULL, &poclu_err)))
MAKER(pipe_object, MADE(clCreatePipe(context(), 0, 4, 4, NULL, &poclu_err)))
MAKER(sampler,
      MADE(clCreateSampler(context(), CL_FALSE, CL_ADDRESS_NONE, CL_FILTER_NEAREST, &poclu_err)))
MAKER(program, MADE(clCreateProgramWithSource(context(), 1, &source, NULL, &poclu_err)))
MAKER(kernel, poclu_kernel(poclu_build(source, NULL), "test"))
MAKER(user_event, poclu_gate())

static void *event(void)
{
    cl_event read;
    CHECK_CL_ERROR(clEnqueueReadBuffer(queue(), buffer(), CL_TRUE, 0, 16, poclu_alloc(16), 0, NULL,
                                       AUTO(&read)));
    return read;
}

static void *sub_device(void)
{
    REQUIRE(device_has_halves(), "sub-devices");
    return device_halves()[0];
}

static const struct {
    const char *name;
    void *(*make)(void);
    enum poclu_kind kind;
    int version;
    const char *feature;
} objects[] = {{"platform", platform, POCLU_PLATFORM, 100, NULL},
               {"device", device, POCLU_DEVICE, 100, NULL},
               {"context", context, POCLU_CONTEXT, 100, NULL},
               {"queue", queue, POCLU_QUEUE, 100, NULL},
               {"buffer", buffer, POCLU_MEM, 100, NULL},
               {"sub_buffer", sub_buffer, POCLU_MEM, 110, NULL},
               {"image", image, POCLU_MEM, 100, "__opencl_c_images"},
               {"pipe", pipe_object, POCLU_MEM, 200, "__opencl_c_pipes"},
               {"sampler", sampler, POCLU_SAMPLER, 100, "__opencl_c_images"},
               {"program", program, POCLU_PROGRAM, 100, NULL},
               {"kernel", kernel, POCLU_KERNEL, 100, NULL},
               {"event", event, POCLU_EVENT, 100, NULL},
               {"user_event", user_event, POCLU_EVENT, 110, NULL},
               {"sub_device", sub_device, POCLU_DEVICE, 120, NULL}};

/* For each kind of object, the call that is made through its table. */
static const struct {
    enum poclu_id id;
    cl_uint query;
} queries[] = {[POCLU_PLATFORM] = {POCLU_ID_clGetPlatformInfo, CL_PLATFORM_NAME},
               [POCLU_DEVICE] = {POCLU_ID_clGetDeviceInfo, CL_DEVICE_TYPE},
               [POCLU_CONTEXT] = {POCLU_ID_clGetContextInfo, CL_CONTEXT_DEVICES},
               [POCLU_QUEUE] = {POCLU_ID_clGetCommandQueueInfo, CL_QUEUE_CONTEXT},
               [POCLU_MEM] = {POCLU_ID_clGetMemObjectInfo, CL_MEM_TYPE},
               [POCLU_SAMPLER] = {POCLU_ID_clGetSamplerInfo, CL_SAMPLER_CONTEXT},
               [POCLU_PROGRAM] = {POCLU_ID_clGetProgramInfo, CL_PROGRAM_CONTEXT},
               [POCLU_KERNEL] = {POCLU_ID_clGetKernelInfo, CL_KERNEL_CONTEXT},
               [POCLU_EVENT] = {POCLU_ID_clGetEventInfo, CL_EVENT_COMMAND_TYPE}};

static void check_dispatch(void *object, enum poclu_kind kind)
{
    const struct poclu_entry *entry = &poclu_entries[queries[kind].id];
    const poclu_function *table = poclu_dispatch_table(object);
    size_t size;

    CHECK(table, "the object does not start with a pointer to a dispatch table");
    poclu_trying("to use the object's first field as a pointer to a dispatch table");
    if (poclu_has_icd2_tag(poclu_platform(), POCLU_ID_clGetPlatformIDs)) {
        CHECK(poclu_has_icd2_tag(object, POCLU_ID_clGetPlatformIDs),
              "the object's dispatch table lacks the CL_ICD2_TAG_KHR of the platform's");
        CHECK(((void **)object)[1] == ((void **)poclu_platform())[1],
              "the object's dispatch_data is not the platform's");
        return;
    }
    CHECK(table[entry->slot], "the object's dispatch table has no %s", entry->name);
    cl_int(CL_API_CALL * query)(void *, cl_uint, size_t, void *, size_t *);
    memcpy(&query, &table[entry->slot], sizeof query);
    CHECK_EQUAL(query(object, queries[kind].query, 0, NULL, &size), CL_SUCCESS,
                poclu_format("the status of %s through the dispatch table", entry->name));
}

static bool is_dispatched_by(enum poclu_id id, enum poclu_kind kind)
{
    if (id == POCLU_ID_clCreateContext || id == POCLU_ID_clCreateContextFromType)
        return kind == POCLU_PLATFORM;
    if (id == POCLU_ID_clWaitForEvents)
        return kind == POCLU_EVENT;
    return poclu_entries[id].parameter_count && poclu_entries[id].parameters[0] == kind;
}

/* The other tests call what such a library exports, but a loader calls what is in the table. */
static void check_exports_are_in_table(void *object, enum poclu_kind kind)
{
    if (poclu_driver.has_tables || poclu_has_icd2_tag(object, POCLU_ID_clGetPlatformIDs) ||
        !poclu_offers_icd(&poclu_driver))
        return;
    int version = platform_version();
    for (enum poclu_id id = 0; id < POCLU_CORE_COUNT; id++) {
        const struct poclu_entry *entry = &poclu_entries[id];
        if (poclu_driver.entry[id] && entry->version <= version && is_dispatched_by(id, kind))
            CHECK(poclu_dispatch_table(object)[entry->slot],
                  "the library exports %s, but the object's dispatch table lacks it", entry->name);
    }
}

int main(void)
{
    struct queried of_it = of_platform(poclu_platform());
    REQUIRE(poclu_driver.route == POCLU_BY_ICD ||
                names_include(query_text(of_it, CL_PLATFORM_EXTENSIONS), "cl_khr_icd"),
            "cl_khr_icd");
    for (size_t i = 0; i < POCLU_COUNT(objects); i++)
        CASE_IF((objects[i].version == 100 || poclu_since(objects[i].version)) &&
                    (!objects[i].feature || poclu_has(objects[i].feature)),
                "%s", objects[i].name) {
            void *object = objects[i].make();
            check_dispatch(object, objects[i].kind);
            check_exports_are_in_table(object, objects[i].kind);
        }
    return poclu_done();
}
