/* Chooses the function for a call as an ICD loader does, so that every route to a driver gives the
 * same verdicts. */
#include "internal.h"
#include "poclu_extensions.h"

#define OWN(name) poclu_##name
#include "look_up.h"

static const struct {
    const char *name;
    cl_int invalid;
} kinds[] = {{"platform", CL_INVALID_PLATFORM},
             {"device", CL_INVALID_DEVICE},
             {"context", CL_INVALID_CONTEXT},
             {"command-queue", CL_INVALID_COMMAND_QUEUE},
             {"memory object", CL_INVALID_MEM_OBJECT},
             {"sampler", CL_INVALID_SAMPLER},
             {"program", CL_INVALID_PROGRAM},
             {"kernel", CL_INVALID_KERNEL},
             {"event", CL_INVALID_EVENT}};

/* The object whose dispatch table serves a call, or the error with which a loader refuses it. */
struct target {
    const void *object;
    enum poclu_kind kind;
    cl_int refusal;
    bool direct; /* not through the loader */
};

static struct target by_object(const void *object, enum poclu_kind kind)
{
    return (struct target){object, kind, object ? CL_SUCCESS : kinds[kind].invalid, false};
}

static struct target by_list(const union poclu_value *count, enum poclu_kind kind)
{
    void *const *list = count[1].pointer;
    return count->number && list ? by_object(list[0], kind)
                                 : (struct target){.refusal = CL_INVALID_VALUE};
}

/* For clCreateContext some loaders look at the platform, and others at the first device. Where only
 * one of these is valid, the driver gets the call from some of them, and so it does from us. */
static struct target for_context(const struct poclu_call *call)
{
    const cl_context_properties *list = call->args[0].pointer;
    while (list && *list && *list != CL_CONTEXT_PLATFORM)
        list += 2;
    bool names_platform = list && *list;
    struct target platform = {0};
    if (names_platform)
        platform = by_object((void *)list[1], POCLU_PLATFORM);
    if (call->id == POCLU_ID_clCreateContextFromType)
        return platform.refusal ? platform : (struct target){0};

    struct target device = by_list(&call->args[1], POCLU_DEVICE);
    if (!names_platform || !platform.refusal == !device.refusal)
        return device;
    return (struct target){.object = device.refusal ? poclu_driver.platform : device.object,
                           .direct = true};
}

static struct target target_of(const struct poclu_call *call)
{
    const struct poclu_entry *entry = &poclu_entries[call->id];
    const union poclu_value *args = call->args;
    const struct target none = {0};

    if (call->id == POCLU_ID_clCreateContext || call->id == POCLU_ID_clCreateContextFromType)
        return for_context(call);
    if (call->id == POCLU_ID_clWaitForEvents)
        return by_list(&args[0], POCLU_EVENT);
    if (entry->extension || !entry->parameter_count || entry->parameters[0] >= POCLU_COUNT(kinds))
        return none;
    /* What a NULL platform means is up to the implementation. */
    if (entry->parameters[0] == POCLU_PLATFORM && !args[0].pointer &&
        poclu_driver.route != POCLU_BY_ICD)
        return none;
    return by_object(args[0].pointer, entry->parameters[0]);
}

static poclu_function function_for(enum poclu_id id, struct target target)
{
    if (poclu_entries[id].extension)
        return poclu_driver_extension(&poclu_driver, poclu_device(), id);
    return target.direct && poclu_driver.has_tables
               ? poclu_table_function(&poclu_driver, id, target.object)
               : poclu_driver_function(&poclu_driver, id, target.object);
}

poclu_function poclu_dispatch(struct poclu_call *call)
{
    const struct poclu_entry *entry = &poclu_entries[call->id];
    struct target target = target_of(call);

    poclu_function function = function_for(call->id, target);
    /* An ICD may rely on its loader for this. Loaders differ, so we also answer in their place. */
    if (target.refusal &&
        (poclu_driver.has_tables ? entry->version <= poclu_driver.version : function != NULL) &&
        poclu_relies_on_loader(&poclu_driver)) {
        call->status = target.refusal;
        if (call->errcode)
            *call->errcode = target.refusal;
        return NULL;
    }
    return function;
}

void poclu_fail_undispatched(const struct poclu_call *call)
{
    struct target target = target_of(call);
    if (poclu_driver.has_tables && target.object && !poclu_dispatch_table(target.object))
        poclu_fail_with("", "the %s does not start with a pointer to a dispatch table (cl_khr_icd)",
                        kinds[target.kind].name);
    poclu_blame(call->id, 0, POCLU_MISSING);
    poclu_fail_with("", "the driver has no %s", poclu_entries[call->id].name);
}

/* So a test that looks a function up by itself is traced too, and a crash names that function. */
void *poclu_route_extension(cl_platform_id platform, const char *name, void *address)
{
    if (!poclu_driver.platform || (platform && platform != poclu_driver.platform) ||
        poclu_extension_named(name) == POCLU_ENTRY_COUNT)
        return address;
    return own_function(&poclu_driver, poclu_device(), name, address);
}
