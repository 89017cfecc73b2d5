/* A buffer lives while it has references or sub-buffers; then its callbacks run, newest first. */
#include "lib/buffers.h"
#include "lib/query.h"

#define SIZE SIZED(1000, 16)
#define CALLBACKS 40
#define REFERENCES(buffer) QUERY(cl_uint, of_mem(buffer), CL_MEM_REFERENCE_COUNT)

/* The destructor callbacks of the newest watched buffer. */
static struct log {
    poclu_counter started, ended;
    struct {
        cl_mem buffer;
        void *user_data;
    } calls[CALLBACKS];
} * seen;

static void CL_CALLBACK record(cl_mem buffer, void *user_data)
{
    unsigned turn = poclu_tick(&seen->started) % CALLBACKS;
    seen->calls[turn].buffer = buffer;
    seen->calls[turn].user_data = user_data;
    poclu_tick(&seen->ended);
}

/* Gives a buffer that the caller must release. */
static cl_mem watched(cl_mem_flags flags, size_t size)
{
    void *host = flags & CL_MEM_ALLOC_HOST_PTR ? NULL : poclu_pattern(size, 0);
    cl_mem buffer = clCreateBuffer(poclu_context(), flags, size, host, &poclu_err);
    CHECK_CL_ERROR(poclu_err);
    seen = memset(poclu_keep(poclu_alloc(sizeof *seen)), 0, sizeof *seen);
    CHECK_CL_ERROR(clSetMemObjectDestructorCallback(buffer, record, NULL));
    return buffer;
}

static void await_exactly(unsigned count)
{
    poclu_await(&seen->ended, count);
    /* A round trip gives a callback that should not come the time to do so. */
    CHECK_UNTOUCHED(poclu_read(poclu_poisoned_buffer(SIZE), SIZE), SIZE);
    CHECK(poclu_ticks(&seen->started) == count, "%u destructor callbacks have run, want %u",
          poclu_ticks(&seen->started), count);
}

int main(void)
{
    static const cl_mem_flags storages[] = {CL_MEM_COPY_HOST_PTR, CL_MEM_USE_HOST_PTR,
                                            CL_MEM_ALLOC_HOST_PTR};

    size_t unit = buffer_alignment();

    CASE("count") {
        cl_mem buffer = poclu_buffer(poclu_pattern(SIZE, 0), SIZE);
        for (unsigned count = 2; count <= SIZED(300, 4); count++) {
            CHECK_CL_ERROR(clRetainMemObject(buffer));
            CHECK_EQUAL(REFERENCES(buffer), count, "CL_MEM_REFERENCE_COUNT");
        }
        for (unsigned count = SIZED(299, 3); count >= 1; count--) {
            CHECK_CL_ERROR(clReleaseMemObject(buffer));
            CHECK_EQUAL(REFERENCES(buffer), count, "CL_MEM_REFERENCE_COUNT");
        }
        CHECK_BUFFER(buffer, poclu_pattern(SIZE, 0), SIZE);
    }
    CASE_IF(poclu_since(110), "callback_at_last_release")
        for (size_t i = 0; i < POCLU_COUNT(storages); i++) {
            cl_mem buffer = watched(storages[i], SIZE);
            CHECK_CL_ERROR(clRetainMemObject(buffer));
            CHECK_CL_ERROR(clReleaseMemObject(buffer));
            await_exactly(0);
            CHECK_CL_ERROR(clReleaseMemObject(buffer));
            await_exactly(1);
            CHECK_POINTER(seen->calls[0].buffer, buffer, "the callback's memobj");
            CHECK_POINTER(seen->calls[0].user_data, NULL, "the callback's user_data");
        }
    CASE_IF(poclu_since(110), "callbacks_in_reverse_order") {
        cl_mem buffer = watched(CL_MEM_COPY_HOST_PTR, SIZE);
        /* Each is registered twice, and must run twice. */
        for (unsigned i = 1; i < CALLBACKS; i++)
            CHECK_CL_ERROR(clSetMemObjectDestructorCallback(buffer, record, &seen->calls[i / 2]));
        CHECK_CL_ERROR(clReleaseMemObject(buffer));
        await_exactly(CALLBACKS);
        for (unsigned i = 1; i < CALLBACKS; i++)
            CHECK(seen->calls[CALLBACKS - 1 - i].user_data == &seen->calls[i / 2],
                  "a destructor callback has the wrong user_data; the newest must be called first");
    }
    CASE_IF(poclu_since(110), "sub_buffers_keep_their_parent") {
        const char *want = poclu_pattern(3 * unit, 0);
        cl_mem parent = watched(CL_MEM_COPY_HOST_PTR, 3 * unit), subs[3];
        for (size_t i = 0; i < 3; i++) {
            subs[i] = buffer_try_sub(parent, 0, i * unit, unit);
            CHECK_CL_ERROR(poclu_err);
        }
        CHECK_CL_ERROR(clReleaseMemObject(parent));
        for (size_t i = 0; i < 3; i++) {
            await_exactly(0);
            poclu_poisoned_buffer(3 * unit); /* takes the parent's memory, if that is free */
            CHECK_BUFFER(subs[i], want + i * unit, unit);
            CHECK_CL_ERROR(clFinish(poclu_queue()));
            CHECK_CL_ERROR(clReleaseMemObject(subs[i]));
        }
        await_exactly(1);
    }
    CASE_IF(poclu_since(110), "sub_buffer_ends_alone") {
        cl_mem parent = watched(CL_MEM_COPY_HOST_PTR, 2 * unit);
        cl_mem sub = buffer_try_sub(parent, 0, unit, unit);
        CHECK_CL_ERROR(poclu_err);
        CHECK_CL_ERROR(clSetMemObjectDestructorCallback(sub, record, seen));
        CHECK_CL_ERROR(clRetainMemObject(sub));
        CHECK_EQUAL(REFERENCES(sub), 2, "CL_MEM_REFERENCE_COUNT");
        CHECK_CL_ERROR(clReleaseMemObject(sub));
        await_exactly(0);
        CHECK_CL_ERROR(clReleaseMemObject(sub));
        await_exactly(1);
        CHECK_POINTER(seen->calls[0].buffer, sub, "the callback's memobj");
        CHECK_BUFFER(parent, poclu_pattern(2 * unit, 0), 2 * unit);
        CHECK_CL_ERROR(clFinish(poclu_queue()));
        CHECK_CL_ERROR(clReleaseMemObject(parent));
        await_exactly(2);
    }
    CASE_IF(poclu_since(110), "refused_calls_keep_no_reference") {
        cl_command_queue q = poclu_queue();
        cl_mem buffer = watched(CL_MEM_COPY_HOST_PTR, SIZE);
        CHECK_STATUS(clCreateSubBuffer(buffer, 0, CL_BUFFER_CREATE_TYPE_REGION, NULL, &poclu_err),
                     CL_INVALID_VALUE);
        CHECK_STATUS(clEnqueueReadBuffer(q, buffer, CL_TRUE, 0, 1, NULL, 0, NULL, NULL),
                     CL_INVALID_VALUE);
        CHECK_STATUS(clEnqueueCopyBuffer(q, buffer, buffer, 0, 1, 8, 0, NULL, NULL),
                     CL_MEM_COPY_OVERLAP);
        CHECK_CL_ERROR(clReleaseMemObject(buffer));
        await_exactly(1);
    }
    REJECTS("retain_null", CL_INVALID_MEM_OBJECT, clRetainMemObject(NULL));
    REJECTS("release_null", CL_INVALID_MEM_OBJECT, clReleaseMemObject(NULL));
    CASE_IF(poclu_since(110), "callback_on_null")
        CHECK_STATUS(clSetMemObjectDestructorCallback(NULL, record, NULL), CL_INVALID_MEM_OBJECT);
    CASE_IF(poclu_since(110), "null_callback")
        CHECK_STATUS(clSetMemObjectDestructorCallback(poclu_poisoned_buffer(8), NULL, NULL),
                     CL_INVALID_VALUE);
    return poclu_done();
}
