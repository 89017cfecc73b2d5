/* clEnqueueMapBuffer and clEnqueueUnmapMemObject return the listed errors, and count no map. */
#include "lib/buffers.h"
#include "lib/query.h"

static const struct mistake {
    const char *name;
    int version;
    cl_map_flags flags;
    size_t offset, size;
} mistakes[] = {
    {"too_long", 100, CL_MAP_READ, 0, 65},
    {"past_end", 100, CL_MAP_WRITE, 1, 64},
    {"starts_at_end", 100, CL_MAP_READ, 64, 1},
    {"offset_wraps", 100, CL_MAP_READ, SIZE_MAX, 2},
    {"size_0", 110, CL_MAP_READ, 0, 0},
    {"unknown_flag", 100, CL_MAP_READ | UNKNOWN_FLAG, 0, 64},
    {"invalidate_and_read", 120, CL_MAP_WRITE_INVALIDATE_REGION | CL_MAP_READ, 0, 64},
    {"invalidate_and_write", 120, CL_MAP_WRITE_INVALIDATE_REGION | CL_MAP_WRITE, 0, 64}};

static void *map(cl_command_queue q, cl_mem buffer, cl_map_flags flags, size_t offset, size_t size)
{
    return clEnqueueMapBuffer(q, buffer, CL_TRUE, flags, offset, size, 0, NULL, NULL, &poclu_err);
}

static cl_int unmap(cl_command_queue q, cl_mem buffer, void *mapped)
{
    return clEnqueueUnmapMemObject(q, buffer, mapped, 0, NULL, NULL);
}

/* The mapping of each case is its own, since a refused unmap may have ended it. */
static void check_unmap(cl_command_queue q, bool names_buffer, size_t skew, cl_int error)
{
    cl_mem buffer = poclu_poisoned_buffer(64);
    char *mapped = buffer_map(buffer, CL_MAP_READ, 0, 64);
    CHECK_STATUS(unmap(q, names_buffer ? buffer : NULL, mapped + skew), error);
    CHECK_STATUS(unmap(poclu_queue(), buffer, mapped), CL_SUCCESS, CL_INVALID_VALUE);
}

static void check_unmap_of(void *pointer)
{
    cl_mem buffer = poclu_poisoned_buffer(64);
    void *mapped = buffer_map(buffer, CL_MAP_READ, 0, 64);
    CHECK_STATUS(unmap(poclu_queue(), buffer, pointer), CL_INVALID_VALUE);
    CHECK_STATUS(unmap(poclu_queue(), buffer, mapped), CL_SUCCESS, CL_INVALID_VALUE);
}

int main(void)
{
    cl_command_queue q = poclu_queue();
    cl_mem buffer = poclu_poisoned_buffer(64);

    for (const struct mistake *m = mistakes; m < mistakes + POCLU_COUNT(mistakes); m++)
        CASE_IF(poclu_since(m->version), "%s", m->name) {
            CHECK_STATUS(map(q, buffer, m->flags, m->offset, m->size), CL_INVALID_VALUE);
            CHECK_MAP_COUNT(buffer, 0);
        }
    REJECTS("past_end_of_sub_buffer", CL_INVALID_VALUE,
            map(q, buffer_sub(buffer, 0, 32), CL_MAP_READ, 1, 32));
    REJECTS("null_queue", CL_INVALID_COMMAND_QUEUE, map(NULL, buffer, CL_MAP_READ, 0, 8));
    REJECTS("null_buffer", CL_INVALID_MEM_OBJECT, map(q, NULL, CL_MAP_READ, 0, 8));
    REJECTS("other_context", CL_INVALID_CONTEXT,
            map(q, buffer_of_other_context(), CL_MAP_READ, 0, 8));
    CASE_IF(poclu_has("__opencl_c_images"), "image")
        CHECK_STATUS(map(q, buffer_image_instead(), CL_MAP_READ, 0, 8), CL_INVALID_MEM_OBJECT);
    CASE_IF(poclu_since(200), "overlapping_writes") {
        void *first = buffer_map(buffer, CL_MAP_WRITE, 0, 32);
        CHECK_STATUS(map(q, buffer, CL_MAP_WRITE, 31, 8), CL_INVALID_OPERATION);
        buffer_unmap(buffer, first);
    }

    CASE("unmap.null_queue")
        check_unmap(NULL, true, 0, CL_INVALID_COMMAND_QUEUE);
    CASE("unmap.null_buffer")
        check_unmap(q, false, 0, CL_INVALID_MEM_OBJECT);
    CASE("unmap.null_pointer")
        check_unmap_of(NULL);
    CASE("unmap.inside_the_mapping")
        check_unmap(q, true, 1, CL_INVALID_VALUE);
    CASE("unmap.ordinary_memory")
        check_unmap_of(poclu_alloc(64));
    CASE("unmap.mapping_of_another_buffer") {
        void *mapped = buffer_map(buffer, CL_MAP_READ, 0, 64);
        check_unmap_of(mapped);
        buffer_unmap(buffer, mapped);
    }
    CASE("unmap.unmapped_host_ptr") {
        void *host = poclu_alloc(64);
        CHECK_STATUS(unmap(q, buffer_new(CL_MEM_USE_HOST_PTR, 64, host), host), CL_INVALID_VALUE);
    }
    CASE("unmap.twice") {
        void *once = buffer_map(buffer, CL_MAP_READ, 0, 64);
        buffer_unmap(buffer, once);
        CHECK_STATUS(unmap(q, buffer, once), CL_INVALID_VALUE);
    }
    CASE("unmap.other_context")
        check_unmap(queue_for(poclu_other_context(), poclu_device()), true, 0, CL_INVALID_CONTEXT);
    return poclu_done();
}
