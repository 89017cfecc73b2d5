/* The call layer: every OpenCL call of a test passes through here. */
#include "internal.h"
#include "poclu_extensions.h"

/* The first thread keeps the first slot. The others share the rest, should there be that many; a
 * torn slot only blurs a report. */
static struct poclu_noted_thread *own_slot(void)
{
    unsigned number = poclu_thread_number();
    return &poclu_record->threads[number == 1 ? 0 : 1 + number % (POCLU_THREADS - 1)];
}

void poclu_at(const char *file, int line)
{
    static bool is_own_file;
    struct poclu_noted_thread *slot = own_slot();

    poclu_thread.here.file = file;
    poclu_thread.here.line = line;
    if (file && file != poclu_thread.noted_file) {
        size_t length = strlen(file),
               start = length < sizeof slot->file ? 0 : length + 1 - sizeof slot->file;
        memcpy(slot->file, file + start, length + 1 - start);
        poclu_thread.noted_file = file;
        if (poclu_thread.number == 1)
            is_own_file = poclu_settings.source && strcmp(file, poclu_settings.source) == 0;
    }
    POCLU_STORE(slot->line, (unsigned)line);
    if (file && poclu_thread.number == 1 && is_own_file)
        POCLU_STORE(poclu_record->own_line, (unsigned)line);
}

void poclu_inside(void)
{
    poclu_thread.next_call_is_poclus = true;
}

/* Field by field, since threads may share a slot. */
static void publish(struct poclu_noted_call *slot, const struct poclu_call *call)
{
    POCLU_STORE(slot->status, call ? call->status : 0);
    POCLU_STORE(slot->query, call ? call->query : 0);
    POCLU_STORE(slot->blocking, call && call->blocking);
    POCLU_STORE(slot->number, call ? call->id + 1 : 0);
}

/* A failed check is most likely about the test's own last call, unless that only waited. */
static enum { NO_SUBJECT, WEAK_SUBJECT, STRONG_SUBJECT } subject_rank;

void poclu_loosen_subject(void)
{
    subject_rank = NO_SUBJECT;
}

static void note_subject(const struct poclu_call *call)
{
    const bool is_poclus = poclu_thread.next_call_is_poclus;
    const bool waits = call->id == POCLU_ID_clFinish || call->id == POCLU_ID_clWaitForEvents ||
                       call->id == POCLU_ID_clFlush;
    const unsigned rank = is_poclus || waits || poclu_entries[call->id].role == POCLU_RELEASES
                              ? WEAK_SUBJECT
                              : STRONG_SUBJECT;
    poclu_thread.next_call_is_poclus = false;
    /* The build log is only fetched for messages. */
    if (poclu_thread_number() == 1 && rank >= subject_rank && call->query != CL_PROGRAM_BUILD_LOG) {
        subject_rank = rank;
        publish(&poclu_record->subject, call);
    }
}

bool poclu_can_call(enum poclu_id id, const void *object)
{
    return poclu_driver_function(&poclu_driver, id, object) && !poclu_settings.broken_by[id];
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
        poclu_enter_driver();
        const char *why = poclu_driver_open(&poclu_driver, poclu_settings.driver);
        poclu_leave_driver();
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

poclu_function poclu_call_begin(struct poclu_call *call, enum poclu_id id,
                                const union poclu_value *args)
{
    const struct poclu_entry *entry = &poclu_entries[id];

    poclu_avoid_if_broken(id);
    *call = (struct poclu_call){.id = id, .args = args, .site = poclu_thread.here};
    call->site.id = id;
    for (unsigned i = 0; i < entry->parameter_count; i++) {
        if (entry->parameters[i] == POCLU_ERRCODE)
            call->errcode = (cl_int *)args[i].pointer;
        else if (entry->parameters[i] == POCLU_NEW_EVENT)
            call->new_event = (cl_event *)args[i].pointer;
        else if (entry->parameters[i] == POCLU_BLOCKING)
            call->blocking = args[i].number;
        else if (entry->parameters[i] == POCLU_CONSTANT && entry->role == POCLU_PLAIN &&
                 i + 4 == entry->parameter_count)
            call->query = (cl_uint)args[i].number;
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

    call->outer = poclu_thread.in_flight;
    poclu_thread.in_flight = call;
    publish(&own_slot()->call, call);
    note_subject(call);

    poclu_bind();
    if (poclu_settings.trace)
        poclu_trace_begin(call);
    poclu_enter_driver();
    poclu_function function = poclu_dispatch(call);
    if (!function && call->status == CL_SUCCESS) {
        poclu_leave_driver();
        publish(&own_slot()->call, poclu_thread.in_flight = call->outer);
        poclu_fail_undispatched(call);
    }
    /* Before the call, since afterwards another thread may be given the same handle. */
    if (entry->role == POCLU_RELEASES)
        poclu_track_release(args[0].pointer);
    return function;
}

void poclu_call_end(struct poclu_call *call)
{
    const struct poclu_entry *entry = &poclu_entries[call->id];

    poclu_leave_driver();
    if (call->errcode)
        call->status = *call->errcode;
    else if (entry->returns != POCLU_SIGNED)
        call->status =
            call->made || entry->returns == POCLU_NOTHING ? CL_SUCCESS : POCLU_UNSET_STATUS;

    publish(&poclu_record->recent[POCLU_INCREMENT(poclu_record->calls) % POCLU_RECENT_CALLS], call);
    publish(&own_slot()->call, poclu_thread.in_flight = call->outer);
    const struct poclu_call_site *site = call->outer ? &call->outer->site : &call->site;
    poclu_at(site->file, site->line);
    poclu_thread.last = *call;
    if (poclu_settings.trace)
        poclu_trace_end(call);

    if (call->errcode && call->status == POCLU_UNSET_STATUS)
        poclu_fail_with("", "%s did not set errcode_ret", entry->name);
    if (call->status == CL_SUCCESS && call->new_event && !*call->new_event)
        poclu_fail_with("", "%s returned CL_SUCCESS and no event", entry->name);
    poclu_track(call);
}

#include "poclu_wrappers.inc"
