/* A wait on a binary semaphore ends only after a signal, and leaves it ready for the next one.
 * Specification: OpenCL_API.html#cl_khr_semaphore */
#include "lib/semaphores.h"

static cl_event enqueue(bool signals, cl_command_queue queue, cl_uint count,
                        const cl_semaphore_khr *list, cl_event after)
{
    cl_event done;
    CHECK_CL_ERROR(signals ? clEnqueueSignalSemaphoresKHR(queue, count, list, NULL, after != NULL,
                                                          after ? &after : NULL, AUTO(&done))
                           : clEnqueueWaitSemaphoresKHR(queue, count, list, NULL, after != NULL,
                                                        after ? &after : NULL, AUTO(&done)));
    CHECK_CL_ERROR(clFlush(queue));
    return done;
}

static void check_payload(cl_semaphore_khr semaphore, cl_ulong want)
{
    CHECK_EQUAL(QUERY(cl_ulong, of_semaphore(semaphore), CL_SEMAPHORE_PAYLOAD_KHR), want,
                "the payload");
}

static void check_references(cl_semaphore_khr semaphore, cl_uint want)
{
    CHECK_EQUAL(QUERY(cl_uint, of_semaphore(semaphore), CL_SEMAPHORE_REFERENCE_COUNT_KHR), want,
                "the reference count");
}

int main(void)
{
    semaphore_require();
    cl_command_queue queue = poclu_queue();
    cl_semaphore_khr one;
    size_t count;

    CASE("types") {
        CHECK(answer_includes(of_device(poclu_device()), CL_DEVICE_SEMAPHORE_TYPES_KHR,
                              CL_SEMAPHORE_TYPE_BINARY_KHR),
              "the device has no binary semaphores");
        query_array(of_platform(poclu_platform()), CL_PLATFORM_SEMAPHORE_TYPES_KHR, sizeof(cl_uint),
                    &count);
    }
    CASE("events") {
        one = semaphore_new();
        for (int signals = 1; signals >= 0; signals--) {
            cl_event done = enqueue(signals, queue, 1, &one, NULL);
            poclu_wait(done);
            CHECK_EQUAL(QUERY(cl_command_type, of_event(done), CL_EVENT_COMMAND_TYPE),
                        signals ? CL_COMMAND_SEMAPHORE_SIGNAL_KHR : CL_COMMAND_SEMAPHORE_WAIT_KHR,
                        "the command type");
            CHECK_POINTER(QUERY_POINTER(of_event(done), CL_EVENT_COMMAND_QUEUE), queue,
                          "the event's queue");
        }
    }
    CASE("between_queues") {
        one = semaphore_new();
        semaphore_check_orders(one, one);
    }
    /* The calls may block, so another thread sets the user event. */
    for (int signals = 0; signals < 2; signals++)
        CASE("%s.wait_list", signals ? "signal" : "wait") {
            one = semaphore_new();
            if (!signals)
                poclu_wait(enqueue(true, queue, 1, &one, NULL));
            cl_event gate = poclu_gate();
            struct opener *opener = hold_open_later(gate, CL_COMPLETE);
            poclu_wait(enqueue(signals, queue, 1, &one, gate));
            CHECK(hold_was_opened(opener), "the command did not wait for its wait list");
        }
    for (cl_uint last = 0; last < 3; last++)
        CASE("wait_for_three.%u", last) {
            const cl_semaphore_khr list[] = {semaphore_new(), semaphore_new(), semaphore_new()};
            poclu_wait(enqueue(true, queue, 2,
                               (cl_semaphore_khr[]){list[(last + 1) % 3], list[(last + 2) % 3]},
                               NULL));
            cl_event gate = poclu_gate();
            cl_command_queue other = poclu_new_queue(0);
            struct opener *opener = hold_open_later(gate, CL_COMPLETE);
            enqueue(true, queue, 1, &list[last], gate);
            poclu_wait(enqueue(false, other, 3, list, NULL));
            CHECK(hold_was_opened(opener), "a wait ended before all its semaphores were signaled");
        }
    CASE("released_while_in_use") {
        one = semaphore_new();
        struct blocker *blocker = hold_block(queue);
        enqueue(true, queue, 1, &one, NULL);
        cl_event done = enqueue(false, queue, 1, &one, NULL);
        CHECK_CL_ERROR(clReleaseSemaphoreKHR(one));
        hold_unblock(blocker);
        poclu_wait(done);
    }
    CASE("payload") {
        one = semaphore_new();
        check_payload(one, 0);
        poclu_wait(enqueue(true, queue, 1, &one, NULL));
        check_payload(one, 1);
        poclu_wait(enqueue(false, queue, 1, &one, NULL));
        check_payload(one, 0);
    }
    CASE("reference_count") {
        one = semaphore_new();
        check_references(one, 1);
        CHECK_CL_ERROR(clRetainSemaphoreKHR(one));
        check_references(one, 2);
        CHECK_CL_ERROR(clReleaseSemaphoreKHR(one));
        check_references(one, 1);
    }
    CASE("queries") {
        const cl_properties given[] = {BINARY, 0};
        one = semaphore_new();
        CHECK_POINTER(QUERY_POINTER(of_semaphore(one), CL_SEMAPHORE_CONTEXT_KHR), poclu_context(),
                      "the context");
        CHECK_EQUAL(QUERY(cl_uint, of_semaphore(one), CL_SEMAPHORE_TYPE_KHR),
                    CL_SEMAPHORE_TYPE_BINARY_KHR, "the type");
        const cl_properties *got =
            query_array(of_semaphore(one), CL_SEMAPHORE_PROPERTIES_KHR, sizeof *got, &count);
        CHECK_EQUAL(count, 3, "the length of the list of properties");
        CHECK_ARRAY(got, given, 3);
    }
    CASE_IF(poclu_has_revision("cl_khr_semaphore", 0, 9, 1), "device_list") {
        one = MADE(CREATE_SEMAPHORE(CL_SEMAPHORE_DEVICE_HANDLE_LIST_KHR, (uintptr_t)poclu_device(),
                                    CL_SEMAPHORE_DEVICE_HANDLE_LIST_END_KHR, BINARY));
        CHECK_POINTER(QUERY_POINTER(of_semaphore(one), CL_SEMAPHORE_DEVICE_HANDLE_LIST_KHR),
                      poclu_device(), "the device");
        semaphore_check_orders(one, one);
    }
    return poclu_done();
}
