/* Each SVM command obeys its wait list and its queue's order, and returns an event of its type. */
#include "lib/hold.h"
#include "lib/query.h"
#include "lib/svm.h"

enum { SIZE = 256 };
static const struct command {
    const char *name;
    cl_command_type type;
} commands[] = {{"memcpy", CL_COMMAND_SVM_MEMCPY}, {"map", CL_COMMAND_SVM_MAP},
                {"fill", CL_COMMAND_SVM_MEMFILL},  {"unmap", CL_COMMAND_SVM_UNMAP},
                {"free", CL_COMMAND_SVM_FREE},     {"migrate", CL_COMMAND_SVM_MIGRATE_MEM}};

/* One use of a command, on memory and a queue of its own. */
struct use {
    cl_command_type type;
    cl_command_queue queue;
    cl_bool blocking;
    struct shared memory;
    bool mapped;
    cl_event event;
};

static struct use prepare(cl_command_type type, int grain)
{
    struct use use = {type, poclu_new_queue(0), CL_FALSE, svm_new(grain, SIZE, 0), false, NULL};
    use.mapped = type == CL_COMMAND_SVM_UNMAP;
    if (use.mapped)
        CHECK_CL_ERROR(
            clEnqueueSVMMap(use.queue, CL_TRUE, CL_MAP_WRITE, use.memory.at, SIZE, 0, NULL, NULL));
    return use;
}

static cl_int enqueue(struct use *use, cl_uint waits, const cl_event *list)
{
    cl_command_queue q = use->queue;
    void *at = use->memory.at, *data = poclu_pattern(SIZE, 1);
    void **list_of_one = memcpy(poclu_alloc(sizeof at), &at, sizeof at);
    cl_event *event = AUTO(&use->event);
    switch (use->type) {
    case CL_COMMAND_SVM_MEMCPY:
        return clEnqueueSVMMemcpy(q, use->blocking, at, data, SIZE, waits, list, event);
    case CL_COMMAND_SVM_MAP:
        return clEnqueueSVMMap(q, use->blocking, CL_MAP_READ, at, SIZE, waits, list, event);
    case CL_COMMAND_SVM_MEMFILL:
        return clEnqueueSVMMemFill(q, at, data, 4, 4, waits, list, event);
    case CL_COMMAND_SVM_UNMAP:
        return clEnqueueSVMUnmap(q, at, waits, list, event);
    case CL_COMMAND_SVM_FREE:
        return clEnqueueSVMFree(q, 1, list_of_one, NULL, NULL, waits, list, event);
    default:
        return clEnqueueSVMMigrateMem(q, 1, (const void **)list_of_one, NULL, 0, waits, list,
                                      event);
    }
}

/* Checks that the command took effect if it was enqueued, and not otherwise. */
static void finish(struct use *use)
{
    if (use->event) {
        poclu_wait(use->event);
        if (use->type == CL_COMMAND_SVM_FREE)
            return;
        use->mapped = use->type == CL_COMMAND_SVM_MAP;
        if (use->type == CL_COMMAND_SVM_MEMCPY || use->type == CL_COMMAND_SVM_MEMFILL)
            memcpy(use->memory.want, poclu_pattern(SIZE, 1),
                   use->type == CL_COMMAND_SVM_MEMCPY ? SIZE : 4);
    }
    if (use->mapped)
        CHECK_CL_ERROR(clEnqueueSVMUnmap(poclu_queue(), use->memory.at, 0, NULL, NULL));
    svm_check(&use->memory);
    svm_free(&use->memory);
}

static void check_event(cl_command_type type, int grain)
{
    struct use use = prepare(type, grain);
    CHECK_CL_ERROR(enqueue(&use, 0, NULL));
    /* Migration got a type of its own in OpenCL 3.0. */
    if (type != CL_COMMAND_SVM_MIGRATE_MEM || poclu_since(300))
        CHECK_QUERY(cl_command_type, of_event(use.event), CL_EVENT_COMMAND_TYPE, type);
    CHECK_QUERY_POINTER(of_event(use.event), CL_EVENT_COMMAND_QUEUE, use.queue);
    CHECK_QUERY_POINTER(of_event(use.event), CL_EVENT_CONTEXT, poclu_context());
    finish(&use);
}

/* The gate is at this place in a list of three, or else before the command in its queue. */
static void check_held(cl_command_type type, int grain, int place)
{
    struct use use = prepare(type, grain);
    cl_event gate = poclu_gate(), done = hold_finished(poclu_queue()), list[] = {done, done, done};
    if (place < 3)
        list[place] = gate;
    else
        hold_any_command(use.queue, gate);
    CHECK_CL_ERROR(enqueue(&use, 3, list));
    list[0] = list[1] = list[2] = done;
    CHECK_CL_ERROR(clFlush(use.queue));
    CHECK_HELD(use.event);
    if (grain != SVM_COARSE)
        CHECK_BYTES(use.memory.at, use.memory.want, SIZE);
    OPEN_GATE(gate);
    finish(&use);
}

static void check_refused(cl_command_type type, bool has_queue, cl_uint waits, const cl_event *list,
                          cl_int error)
{
    struct use use = prepare(type, SVM_COARSE);
    if (!has_queue)
        use.queue = NULL;
    CHECK_STATUS(enqueue(&use, waits, list), error);
    use.event = NULL;
    /* The specification does not say whether a refused unmap ends the mapping. */
    if (use.mapped)
        CHECK_STATUS(clEnqueueSVMUnmap(poclu_queue(), use.memory.at, 0, NULL, NULL), CL_SUCCESS,
                     CL_INVALID_VALUE);
    use.mapped = false;
    finish(&use);
    /* A driver may find this mistake late, and keep half of a command. */
    if (error == CL_INVALID_CONTEXT)
        poclu_abandon_process();
}

static void check_blocking(cl_command_type type, cl_int gate_status)
{
    struct use use = prepare(type, SVM_COARSE);
    cl_event gate = poclu_gate();
    struct opener *opener = hold_open_later(gate, gate_status);
    use.blocking = CL_TRUE;
    cl_int status = enqueue(&use, 1, &gate);
    CHECK(hold_was_opened(opener), "the call returned %s before its wait list was done",
          poclu_name(status));
    if (gate_status < 0) {
        /* After a termination the context may be unusable, which is the second code. */
        poclu_abandon_process();
        CHECK_STATUS(status, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, CL_OUT_OF_RESOURCES);
    } else {
        CHECK_CL_ERROR(status);
        finish(&use);
    }
}

int main(void)
{
    /* A driver may keep half of a refused command, and crash on it when the process exits. */
    poclu_abandon_process();
    svm_require();
    for (const struct command *c = commands; c < commands + POCLU_COUNT(commands); c++) {
        int version = c->type == CL_COMMAND_SVM_MIGRATE_MEM ? 210 : 200;
        for (int g = SVM_COARSE; g <= SVM_FINE; g++) {
            CASE_IF(poclu_since(version) && svm_has(g), "%s.%s.event", c->name, svm_grains[g].name)
                check_event(c->type, g);
            CASE_IF(poclu_since(version) && svm_has(g), "%s.%s.wait_list", c->name,
                    svm_grains[g].name)
                for (int place = 0; place < 3; place++)
                    check_held(c->type, g, place);
            CASE_IF(poclu_since(version) && svm_has(g), "%s.%s.in_order", c->name,
                    svm_grains[g].name)
                check_held(c->type, g, 3);
        }
        CASE_IF(poclu_since(version), "%s.null_queue", c->name)
            check_refused(c->type, false, 0, NULL, CL_INVALID_COMMAND_QUEUE);
        CASE_IF(poclu_since(version), "%s.count_without_list", c->name)
            check_refused(c->type, true, 1, NULL, CL_INVALID_EVENT_WAIT_LIST);
        CASE_IF(poclu_since(version), "%s.list_without_count", c->name)
            check_refused(c->type, true, 0, (cl_event[]){hold_finished(poclu_queue())},
                          CL_INVALID_EVENT_WAIT_LIST);
        CASE_IF(poclu_since(version), "%s.null_event", c->name)
            check_refused(c->type, true, 2, (cl_event[]){hold_finished(poclu_queue()), NULL},
                          CL_INVALID_EVENT_WAIT_LIST);
        /* The errors of clEnqueueSVMFree do not list this one. */
        if (c->type != CL_COMMAND_SVM_FREE)
            CASE_IF(poclu_since(version), "%s.event_of_other_context", c->name)
                check_refused(c->type, true, 1, (cl_event[]){hold_foreign_event()},
                              CL_INVALID_CONTEXT);
        if (c->type == CL_COMMAND_SVM_MEMCPY || c->type == CL_COMMAND_SVM_MAP) {
            CASE("%s.blocks", c->name)
                check_blocking(c->type, CL_COMPLETE);
            CASE("%s.blocks_on_failed_event", c->name)
                check_blocking(c->type, -1);
        }
    }
    return poclu_done();
}
