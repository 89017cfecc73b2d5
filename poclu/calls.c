/* The call layer: every OpenCL call of a test passes through here. */
#include "internal.h"

POCLU_THREAD_LOCAL struct poclu_thread poclu_thread;
POCLU_THREAD_LOCAL cl_int poclu_err;
struct poclu_driver poclu_driver;

unsigned poclu_thread_number(void)
{
    static unsigned threads;
    if (!poclu_thread.number)
        poclu_thread.number = POCLU_INCREMENT(threads) + 1;
    return poclu_thread.number;
}

void poclu_at(const char *file, int line)
{
    poclu_thread.here.file = file;
    poclu_thread.here.line = line;
    if (poclu_thread_number() == 1)
        poclu_record->last_line = poclu_thread.here;
}

/* The first thread keeps the first slot. The others share the rest, should there be that many. */
static struct poclu_call_site *flight_slot(void)
{
    unsigned number = poclu_thread_number();
    return &poclu_record->in_flight[number == 1 ? 0 : 1 + number % (POCLU_THREADS - 1)];
}

/* Field by field, since threads may share a slot. A torn one only blurs a report. */
static void publish(struct poclu_call_site *slot, const struct poclu_call_site *site)
{
    POCLU_STORE(slot->line, site->line);
    POCLU_STORE(slot->id, site->id);
    POCLU_STORE(slot->status, site->status);
    POCLU_STORE(slot->file, site->file);
}

void poclu_bind(void)
{
    static unsigned arrivals;
    static bool bound;
    if (POCLU_LOAD(bound))
        return;
    if (POCLU_INCREMENT(arrivals) == 0) {
        poclu_start_unattended();
        const char *library = poclu_settings.driver ? poclu_settings.driver : poclu_default_library;
        const char *why = poclu_driver_open(&poclu_driver, poclu_settings.driver);
        if (why) {
            POCLU_STORE(arrivals, 0);
            poclu_making_fixture = true;
            poclu_fail_with(POCLU_NO_DEVICE, "cannot use %s as a driver: %s%s",
                            library ? library : "the linked library", why,
                            library && !poclu_settings.driver
                                ? "\nInstall an ICD loader, or give --driver LIBRARY."
                                : "");
        }
        POCLU_STORE(bound, true);
    }
    while (!POCLU_LOAD(bound))
        poclu_sleep(1e-5);
}

/* An ICD may rely on its loader, which needs an object to find the driver by and so rejects calls
 * that name none. Without the loader we do the same, and both routes give the same verdicts. */
static cl_int loader_status(const struct poclu_call *call)
{
    static const cl_int invalid[POCLU_OBJECT_KINDS] = {
        CL_INVALID_PLATFORM,      CL_INVALID_DEVICE,     CL_INVALID_CONTEXT,
        CL_INVALID_COMMAND_QUEUE, CL_INVALID_MEM_OBJECT, CL_INVALID_SAMPLER,
        CL_INVALID_PROGRAM,       CL_INVALID_KERNEL,     CL_INVALID_EVENT};
    const struct poclu_entry *entry = &poclu_entries[call->id];
    const union poclu_value *args = call->args;

    if (call->id == POCLU_ID_clWaitForEvents || call->id == POCLU_ID_clCreateContext) {
        bool waits = call->id == POCLU_ID_clWaitForEvents;
        void *const *list = args[waits ? 1 : 2].pointer;
        if (!args[waits ? 0 : 1].number || !list)
            return CL_INVALID_VALUE;
        return list[0] ? CL_SUCCESS : invalid[waits ? POCLU_EVENT : POCLU_DEVICE];
    }
    if (entry->parameter_count && entry->parameters[0] < POCLU_OBJECT_KINDS && !args[0].pointer)
        return invalid[entry->parameters[0]];
    return CL_SUCCESS;
}

poclu_function poclu_call_begin(struct poclu_call *call, enum poclu_id id,
                                const union poclu_value *args)
{
    const struct poclu_entry *entry = &poclu_entries[id];
    struct poclu_call_site *slot = flight_slot();

    *call = (struct poclu_call){.id = id, .args = args, .site = poclu_thread.here};
    call->site.id = id;
    if (!call->site.file)
        call->site.file = "poclu";
    call->outer = poclu_thread.in_flight;
    poclu_thread.in_flight = call->site;
    publish(slot, &call->site);

    for (unsigned i = 0; i < entry->parameter_count; i++) {
        if (entry->parameters[i] == POCLU_ERRCODE)
            call->errcode = (cl_int *)args[i].pointer;
        else if (entry->parameters[i] == POCLU_NEW_EVENT)
            call->new_event = (cl_event *)args[i].pointer;
        else if (entry->parameters[i] == POCLU_BLOCKING)
            call->blocking = args[i].number;
    }
    call->blocking |= id == POCLU_ID_clFinish || id == POCLU_ID_clWaitForEvents;
    if (call->new_event) {
        call->event_is_auto = call->new_event == poclu_thread.auto_event;
        poclu_thread.auto_event = NULL;
    }
    if (call->errcode)
        *call->errcode = POCLU_UNSET_STATUS;
    if (entry->role == POCLU_COMPILES)
        POCLU_STORE(poclu_record->compiled, true);

    poclu_bind();
    if (poclu_settings.trace)
        poclu_trace_begin(call);
    if (!poclu_driver.entry[id]) {
        char symptom[POCLU_NAME_SIZE] = "";
        poclu_append(symptom, sizeof symptom, "the driver has no %s", entry->name);
        poclu_fail_with(symptom, "%s", symptom);
    }
    /* Before the call, since afterwards another thread may be given the same handle. */
    if (entry->role == POCLU_RELEASES)
        poclu_track_release(args[0].pointer);
    if (poclu_driver.route == POCLU_BY_ICD && (call->status = loader_status(call))) {
        if (call->errcode)
            *call->errcode = call->status;
        return NULL;
    }
    return poclu_driver.entry[id];
}

void poclu_call_end(struct poclu_call *call)
{
    const struct poclu_entry *entry = &poclu_entries[call->id];

    if (call->errcode)
        call->status = *call->errcode;
    else if (entry->returns != POCLU_SIGNED)
        call->status =
            call->made || entry->returns == POCLU_NOTHING ? CL_SUCCESS : POCLU_UNSET_STATUS;

    call->site.status = call->status;
    publish(&poclu_record->recent[POCLU_INCREMENT(poclu_record->calls) % POCLU_RECENT_CALLS],
            &call->site);
    poclu_thread.in_flight = call->outer;
    publish(flight_slot(), &call->outer);
    poclu_thread.here = call->site;
    poclu_thread.last = *call;
    if (poclu_settings.trace)
        poclu_trace_end(call);

    if (call->errcode && call->status == POCLU_UNSET_STATUS)
        poclu_fail_with("", "%s did not set errcode_ret", entry->name);
    if (call->status == CL_SUCCESS && call->new_event && !*call->new_event)
        poclu_fail_with("", "%s returned CL_SUCCESS and no event", entry->name);
    if (call->status == CL_SUCCESS && call->blocking)
        POCLU_STORE(poclu_record->waited[call->id], true);
    poclu_track(call);
}

#include "poclu_wrappers.inc"
