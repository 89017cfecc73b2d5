/* A device queue answers its queries, and a device has one default queue in a context. */
#include "lib/parents.h"
#include "lib/query.h"

static cl_command_queue create(const cl_queue_properties *list)
{
    return MADE(
        clCreateCommandQueueWithProperties(poclu_context(), poclu_device(), list, &poclu_err));
}

static void check_default(cl_command_queue asked, cl_command_queue want)
{
    CHECK_QUERY_POINTER(of_queue(asked), CL_QUEUE_DEVICE_DEFAULT, want);
}

int main(void)
{
    parents_require();
    const cl_ulong most = poclu_device_number(CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE);

    CASE("owners") {
        struct queried queue = of_queue(parents_queue(0));
        CHECK_QUERY_POINTER(queue, CL_QUEUE_CONTEXT, poclu_context());
        CHECK_QUERY_POINTER(queue, CL_QUEUE_DEVICE, poclu_device());
    }
    for (int i = 0; i < 4; i++) {
        cl_command_queue_properties extra =
            (i & 1 ? CL_QUEUE_PROFILING_ENABLE : 0) | (i & 2 ? CL_QUEUE_ON_DEVICE_DEFAULT : 0);
        CASE("properties%s%s", i & 1 ? ".profiling" : "", i & 2 ? ".default" : "")
            CHECK_QUERY(cl_bitfield, of_queue(parents_queue(extra)), CL_QUEUE_PROPERTIES,
                        ON_DEVICE | extra);
    }
    CASE_IF(poclu_since(300), "properties_array") {
        const cl_queue_properties list[] = {CL_QUEUE_SIZE, 16384, CL_QUEUE_PROPERTIES, ON_DEVICE,
                                            0};
        size_t count;
        const cl_queue_properties *got =
            query_array(of_queue(create(list)), CL_QUEUE_PROPERTIES_ARRAY, sizeof *list, &count);
        CHECK_EQUAL(count, POCLU_COUNT(list), "the number of entries in CL_QUEUE_PROPERTIES_ARRAY");
        CHECK_ARRAY(got, list, count);
    }
    CASE("size.preferred") {
        cl_command_queue queue = create((cl_queue_properties[]){CL_QUEUE_PROPERTIES, ON_DEVICE, 0});
        CHECK_QUERY(cl_uint, of_queue(queue), CL_QUEUE_SIZE,
                    poclu_device_number(CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE));
        query_check_short_room(of_queue(queue), CL_QUEUE_SIZE);
    }
    for (int largest = 0; largest < 2; largest++) {
        CASE_IF(!largest || (FULL_SIZE &&
                             poclu_needs(most <= 64 << 20, "a largest queue of at most 64 MB")),
                "size.%s", largest ? "largest" : "given") {
            const cl_queue_properties size = largest ? most : 32768;
            cl_command_queue queue = create(
                (cl_queue_properties[]){CL_QUEUE_PROPERTIES, ON_DEVICE, CL_QUEUE_SIZE, size, 0});
            CHECK_QUERY(cl_uint, of_queue(queue), CL_QUEUE_SIZE, size);
        }
    }
    CASE("retain") {
        cl_command_queue queue = parents_queue(0);
        CHECK_CL_ERROR(clRetainCommandQueue(queue));
        CHECK_QUERY(cl_uint, of_queue(queue), CL_QUEUE_REFERENCE_COUNT, 2);
        CHECK_CL_ERROR(clReleaseCommandQueue(queue));
        CHECK_QUERY(cl_uint, of_queue(queue), CL_QUEUE_REFERENCE_COUNT, 1);
    }
    CASE("default.created_twice") {
        cl_command_queue queue = parents_queue(CL_QUEUE_ON_DEVICE_DEFAULT);
        cl_uint before = QUERY(cl_uint, of_queue(queue), CL_QUEUE_REFERENCE_COUNT);
        CHECK_POINTER(parents_queue(CL_QUEUE_ON_DEVICE_DEFAULT), queue,
                      "the result of creating the default device queue again");
        CHECK_QUERY(cl_uint, of_queue(queue), CL_QUEUE_REFERENCE_COUNT, before + 1);
        CHECK_CL_ERROR(clReleaseCommandQueue(queue));
    }
    CASE_IF(poclu_since(210), "default.query") {
        cl_command_queue queue = parents_queue(CL_QUEUE_ON_DEVICE_DEFAULT);
        check_default(queue, queue);
        check_default(poclu_queue(), queue);
        if (parents_has_two_queues())
            check_default(parents_queue(0), queue);
    }
    CASE_IF(parents_can_replace_default() && parents_has_two_queues(), "default.replaced") {
        cl_command_queue queues[] = {parents_queue(0), parents_queue(CL_QUEUE_ON_DEVICE_DEFAULT)};
        for (int i = 0; i < 2; i++) {
            CHECK_CL_ERROR(
                clSetDefaultDeviceCommandQueue(poclu_context(), poclu_device(), queues[i]));
            check_default(queues[0], queues[i]);
            check_default(queues[1], queues[i]);
            check_default(poclu_queue(), queues[i]);
        }
    }
    return poclu_done();
}
