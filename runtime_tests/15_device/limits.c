/* Device limits meet the minimum of the profile and version, and are 0 for an absent feature. */
#include "lib/devices.h"

#define KB 1024
#define MB (1024 * KB)
#define ALWAYS 0
#define IMAGES CL_DEVICE_IMAGE_SUPPORT
#define PIPES CL_DEVICE_PIPE_SUPPORT
#define ENQUEUE CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES
/* The limit is itself the sign of its feature. */
#define OWN 1
// clang-format off
#define LIMIT(name, ...) {#name, CL_DEVICE_##name, __VA_ARGS__}
// clang-format on

static const struct limit {
    const char *name;
    cl_device_info query, feature;
    int since;
    cl_uint full, embedded;
    /* 2.x raised these. 3.0 takes in the devices of 1.2, and conformant ones keep its minimum. */
    cl_uint full_2, embedded_2;
} limits[] = {
    LIMIT(MAX_WORK_ITEM_DIMENSIONS, ALWAYS, 100, 3, 3, 0, 0),
    LIMIT(MAX_WORK_GROUP_SIZE, ALWAYS, 100, 1, 1, 0, 0),
    LIMIT(MAX_PARAMETER_SIZE, ALWAYS, 110, KB, 256, 0, 0),
    LIMIT(MAX_CONSTANT_BUFFER_SIZE, ALWAYS, 100, 64 * KB, KB, 0, 0),
    LIMIT(MAX_CONSTANT_ARGS, ALWAYS, 100, 8, 4, 0, 0),
    LIMIT(LOCAL_MEM_SIZE, ALWAYS, 110, 32 * KB, KB, 0, 0),
    LIMIT(PRINTF_BUFFER_SIZE, ALWAYS, 120, MB, KB, 0, 0),
    LIMIT(COMPILER_AVAILABLE, ALWAYS, 100, CL_TRUE, CL_FALSE, 0, 0),
    LIMIT(LINKER_AVAILABLE, ALWAYS, 120, CL_TRUE, CL_FALSE, 0, 0),
    LIMIT(PREFERRED_WORK_GROUP_SIZE_MULTIPLE, ALWAYS, 300, 1, 1, 0, 0),
    LIMIT(MAX_READ_IMAGE_ARGS, IMAGES, 100, 128, 8, 0, 0),
    LIMIT(MAX_WRITE_IMAGE_ARGS, IMAGES, 100, 8, 1, 64, 8),
    LIMIT(MAX_SAMPLERS, IMAGES, 100, 16, 8, 0, 0),
    LIMIT(IMAGE2D_MAX_WIDTH, IMAGES, 110, 8192, 2048, 16384, 0),
    LIMIT(IMAGE2D_MAX_HEIGHT, IMAGES, 110, 8192, 2048, 16384, 0),
    LIMIT(IMAGE3D_MAX_WIDTH, IMAGES, 100, 2048, 0, 0, 2048),
    LIMIT(IMAGE3D_MAX_HEIGHT, IMAGES, 100, 2048, 0, 0, 2048),
    LIMIT(IMAGE3D_MAX_DEPTH, IMAGES, 100, 2048, 0, 0, 2048),
    LIMIT(IMAGE_MAX_BUFFER_SIZE, IMAGES, 120, 65536, 2048, 0, 0),
    LIMIT(IMAGE_MAX_ARRAY_SIZE, IMAGES, 120, 2048, 256, 0, 0),
    LIMIT(IMAGE_PITCH_ALIGNMENT, IMAGES, 200, 0, 0, 1, 1),
    LIMIT(IMAGE_BASE_ADDRESS_ALIGNMENT, IMAGES, 200, 0, 0, 1, 1),
    LIMIT(MAX_READ_WRITE_IMAGE_ARGS, IMAGES, 200, 0, 0, 64, 8),
    LIMIT(MAX_PIPE_ARGS, PIPES, 200, 16, 16, 0, 0),
    LIMIT(PIPE_MAX_ACTIVE_RESERVATIONS, PIPES, 200, 1, 1, 0, 0),
    LIMIT(PIPE_MAX_PACKET_SIZE, PIPES, 200, KB, KB, 0, 0),
    LIMIT(QUEUE_ON_DEVICE_PROPERTIES, ENQUEUE, 200, 1, 1, 0, 0),
    LIMIT(QUEUE_ON_DEVICE_PREFERRED_SIZE, ENQUEUE, 200, 16 * KB, 16 * KB, 0, 0),
    LIMIT(QUEUE_ON_DEVICE_MAX_SIZE, ENQUEUE, 200, 256 * KB, 64 * KB, 0, 0),
    LIMIT(MAX_ON_DEVICE_QUEUES, ENQUEUE, 200, 1, 1, 0, 0),
    LIMIT(MAX_ON_DEVICE_EVENTS, ENQUEUE, 200, 1024, 1024, 0, 0),
    LIMIT(MAX_GLOBAL_VARIABLE_SIZE, OWN, 200, 64 * KB, 64 * KB, 0, 0),
    LIMIT(GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE, CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE, 200, 0, 0, 0,
          0),
    LIMIT(MAX_NUM_SUB_GROUPS, OWN, 210, 1, 1, 0, 0),
    LIMIT(SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS, CL_DEVICE_MAX_NUM_SUB_GROUPS, 210, 0, 0, 0, 0),
};

static void check_limit(const struct limit *limit)
{
    int version = poclu_version();
    cl_ulong value = poclu_device_number(limit->query);
    /* Before 3.0, images alone were optional. */
    bool optional = limit->feature == IMAGES || (limit->feature != ALWAYS && version >= 300);

    if (optional && !(limit->feature == OWN ? value : poclu_device_number(limit->feature))) {
        CHECK(version < 300 || !value, "%s is not 0, though the device lacks its feature",
              poclu_name(limit->query));
        return;
    }
    CHECK_AT_LEAST(value, poclu_embedded() ? limit->embedded : limit->full,
                   poclu_name(limit->query));
    if (version / 100 == 2)
        CHECK_AT_LEAST(value, poclu_embedded() ? limit->embedded_2 : limit->full_2,
                       poclu_name(limit->query));
}

int main(void)
{
    REQUIRE(device_is_not_custom(), "a device that is not custom");
    size_t largest_type = device_largest_type();

    for (const struct limit *limit = limits; limit < limits + POCLU_COUNT(limits); limit++)
        CASE_IF(poclu_since(limit->since), "%s", limit->name)
            check_limit(limit);
    CASE_IF(FULL_SIZE, "MAX_MEM_ALLOC_SIZE") {
        cl_ulong most = poclu_device_number(CL_DEVICE_MAX_MEM_ALLOC_SIZE);
        cl_ulong memory = poclu_device_number(CL_DEVICE_GLOBAL_MEM_SIZE);
        CHECK_AT_LEAST(memory, most,
                       "CL_DEVICE_GLOBAL_MEM_SIZE, which bounds CL_DEVICE_MAX_MEM_ALLOC_SIZE,");
        CHECK_AT_LEAST(most, poclu_embedded() ? MB : 32 * MB, "CL_DEVICE_MAX_MEM_ALLOC_SIZE");
        if (!poclu_embedded())
            CHECK_AT_LEAST(most, memory / 4 < 1024 * MB ? memory / 4 : 1024 * MB,
                           "CL_DEVICE_MAX_MEM_ALLOC_SIZE");
    }
    CASE("MAX_WORK_ITEM_SIZES") {
        size_t count;
        const size_t *sizes = query_array(of_device(poclu_device()), CL_DEVICE_MAX_WORK_ITEM_SIZES,
                                          sizeof *sizes, &count);
        CHECK_EQUAL(count, poclu_device_number(CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS),
                    "the number of entries in CL_DEVICE_MAX_WORK_ITEM_SIZES");
        for (size_t i = 0; i < count; i++)
            CHECK_AT_LEAST(sizes[i], 1, "an entry of CL_DEVICE_MAX_WORK_ITEM_SIZES");
    }
    CASE("MEM_BASE_ADDR_ALIGN")
        CHECK_AT_LEAST(poclu_device_number(CL_DEVICE_MEM_BASE_ADDR_ALIGN), 8 * largest_type,
                       "CL_DEVICE_MEM_BASE_ADDR_ALIGN");
    CASE("MIN_DATA_TYPE_ALIGN_SIZE")
        CHECK_AT_LEAST(poclu_device_number(CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE), largest_type,
                       "CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE");
    CASE_IF(poclu_since(300), "read_write_image_args") {
        cl_ulong count = poclu_device_number(CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS);
        CHECK_AT_LEAST(count,
                       !count             ? 0
                       : poclu_embedded() ? 8
                                          : 64,
                       "CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS");
    }
    return poclu_done();
}
