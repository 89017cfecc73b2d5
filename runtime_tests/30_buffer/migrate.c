/* A migration keeps the contents unless told not to, and returns the listed errors. */
#include "lib/buffers.h"

#define SIZE SIZED(1001, 101)
#define MOST SIZED(16u, 5u)

static cl_int migrate(cl_uint count, const cl_mem *list, cl_mem_migration_flags flags)
{
    return clEnqueueMigrateMemObjects(poclu_queue(), count, list, flags, 0, NULL, NULL);
}

static void rewrite(struct modelled *buffer, size_t size, unsigned variant)
{
    memcpy(buffer->want, poclu_pattern(size, variant), size);
    CHECK_CL_ERROR(clEnqueueWriteBuffer(poclu_queue(), buffer->mem, CL_TRUE, 0, size, buffer->want,
                                        0, NULL, NULL));
}

int main(void)
{
    REQUIRE(poclu_version() >= 120, "OpenCL 1.2");
    const cl_mem_migration_flags host = CL_MIGRATE_MEM_OBJECT_HOST;
    cl_mem valid = poclu_poisoned_buffer(SIZE);

    for (const struct buffer_kind *kind = buffer_kinds; kind->name; kind++) {
        CASE("%s", kind->name) {
            struct modelled buffer = buffer_of_kind(kind, SIZE, 0);
            for (unsigned trip = 0; trip < 6; trip++) {
                poclu_trying("trip %u", trip);
                CHECK_CL_ERROR(migrate(1, &buffer.mem, trip % 3 ? host : 0));
                if (trip >= 3)
                    rewrite(&buffer, 100, trip);
                buffer_check(&buffer);
            }
        }
        /* What lies around a sub-buffer is not part of what becomes undefined. */
        CASE("%s.content_undefined", kind->name) {
            struct modelled buffer = buffer_of_kind(kind, SIZE, 0);
            for (unsigned to_host = 0; to_host < 2; to_host++) {
                CHECK_CL_ERROR(migrate(1, &buffer.mem,
                                       CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED | to_host * host));
                rewrite(&buffer, SIZE, 1 + to_host);
                buffer_check(&buffer);
            }
        }
    }
    CASE("list") {
        struct modelled buffers[MOST];
        cl_mem list[MOST];
        for (unsigned i = 0; i < MOST; i++) {
            buffers[i] = buffer_of_kind(&buffer_kinds[i % 5], SIZE + i, i);
            list[i] = buffers[i].mem;
        }
        CHECK_CL_ERROR(migrate(MOST, list, host));
        CHECK_CL_ERROR(migrate(MOST - 1, list + 1, 0));
        for (unsigned i = 0; i < MOST; i++)
            buffer_check(&buffers[i]);
    }
    CASE("first_use") {
        const void *data = poclu_pattern(SIZE, 0);
        cl_mem list[] = {buffer_new(0, SIZE, NULL), poclu_buffer(data, SIZE)};
        CHECK_CL_ERROR(migrate(2, list, 0));
        CHECK_CL_ERROR(
            clEnqueueCopyBuffer(poclu_queue(), list[1], list[0], 0, 0, SIZE, 0, NULL, NULL));
        CHECK_BUFFER(list[0], data, SIZE);
    }
    REJECTS("null_queue", CL_INVALID_COMMAND_QUEUE,
            clEnqueueMigrateMemObjects(NULL, 1, &valid, 0, 0, NULL, NULL));
    REJECTS("count_0", CL_INVALID_VALUE, migrate(0, &valid, 0));
    REJECTS("null_list", CL_INVALID_VALUE, migrate(1, NULL, 0));
    REJECTS("unknown_flag", CL_INVALID_VALUE, migrate(1, &valid, host | UNKNOWN_FLAG));
    for (int place = 0; place < 2; place++) {
        cl_mem list[] = {valid, valid};
        list[place] = NULL;
        CASE("null_at_%d", place)
            CHECK_STATUS(migrate(2, list, 0), CL_INVALID_MEM_OBJECT);
        CASE("other_context_at_%d", place) {
            list[place] = buffer_of_other_context();
            CHECK_STATUS(migrate(2, list, 0), CL_INVALID_CONTEXT);
        }
    }
    return poclu_done();
}
