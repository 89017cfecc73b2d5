/* A buffer can be as large as the device reports, and commands work at its highest offsets. */
#include "lib/buffers.h"
#include "lib/query.h"
#include "lib/rectangles.h"

enum { PIECE = 64, MOST_PLACES = 8 };
enum command { WRITE, COPY, MAP, RECT, SUB_BUFFER, FILL, COMMANDS };
static const char *const names[] = {"write", "copy", "map", "rect", "sub_buffer", "fill"};

/* Memory may really run out, and a driver may say so as late as the first use. Like the
 * conformance tests, this accepts an eighth of the size. */
static cl_mem create_largest(size_t *size)
{
    for (int halvings = 0;; halvings++, *size /= 2) {
        poclu_trying("a buffer of %zu bytes", *size);
        cl_int status;
        cl_mem buffer = clCreateBuffer(poclu_context(), 0, *size, NULL, &status);
        if (status == CL_SUCCESS) {
            status = clEnqueueWriteBuffer(poclu_queue(), buffer, CL_TRUE, 0, 1, "", 0, NULL, NULL);
            if (status == CL_SUCCESS)
                return buffer;
            CHECK_CL_ERROR(clReleaseMemObject(buffer));
        }
        CHECK_STATUS(status, CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_OUT_OF_RESOURCES,
                     CL_OUT_OF_HOST_MEMORY);
        CHECK(halvings < 3,
              "the driver has no memory for a buffer of %zu bytes, though "
              "CL_DEVICE_MAX_MEM_ALLOC_SIZE is at least eight times that",
              *size);
        poclu_note("no memory for %zu bytes: %s", *size, poclu_name(status));
    }
}

/* Moves PIECE bytes into the buffer or out of it. A fill only goes in. */
static void move(enum command command, bool in, cl_mem buffer, size_t offset, void *host)
{
    cl_command_queue q = poclu_queue();
    if (command == SUB_BUFFER) {
        size_t origin = offset - offset % buffer_alignment();
        buffer = buffer_sub(buffer, origin, offset - origin + PIECE);
        CHECK_QUERY(size_t, of_mem(buffer), CL_MEM_OFFSET, origin);
        offset -= origin;
    }
    if (command == COPY) {
        cl_mem small = poclu_buffer(host, PIECE);
        CHECK_CL_ERROR(clEnqueueCopyBuffer(q, in ? small : buffer, in ? buffer : small,
                                           in ? 0 : offset, in ? offset : 0, PIECE, 0, NULL, NULL));
        memcpy(host, poclu_read(small, PIECE), PIECE);
    } else if (command == MAP) {
        void *mapped = buffer_map(buffer, in ? CL_MAP_WRITE : CL_MAP_READ, offset, PIECE);
        memcpy(in ? mapped : host, in ? host : mapped, PIECE);
        buffer_unmap(buffer, mapped);
    } else if (command == RECT) {
        const size_t origin[3] = {0, offset % 4096 / PIECE, offset / 4096}, zero[3] = {0};
        const size_t region[3] = {PIECE, 1, 1};
        struct rect_side far = {buffer, origin, PIECE, 4096}, near = {host, zero, 0, 0};
        CHECK_CL_ERROR(rect_enqueue(q, in ? RECT_WRITE : RECT_READ, in ? near : far,
                                    in ? far : near, region, NULL));
    } else if (!in) {
        CHECK_CL_ERROR(clEnqueueReadBuffer(q, buffer, CL_TRUE, offset, PIECE, host, 0, NULL, NULL));
    } else if (command == FILL) {
        CHECK_CL_ERROR(clEnqueueFillBuffer(q, buffer, host, PIECE, offset, PIECE, 0, NULL, NULL));
    } else {
        CHECK_CL_ERROR(
            clEnqueueWriteBuffer(q, buffer, CL_TRUE, offset, PIECE, host, 0, NULL, NULL));
    }
}

static void check_far_offsets(enum command command, cl_mem buffer, size_t size)
{
    /* An offset that loses its high bits lands on the first place. */
    size_t places[MOST_PLACES] = {0, size / PIECE * PIECE - PIECE}, count = 2;
    static const int bits[] = {16, 24, 28, 31, 32, 33};
    for (size_t i = 0; i < POCLU_COUNT(bits); i++)
        if (((cl_ulong)1 << bits[i]) + PIECE <= places[1])
            places[count++] = (size_t)((cl_ulong)1 << bits[i]);

    for (unsigned in = 0; in < 2; in++) {
        unsigned variant = (2 * command + in) * MOST_PLACES;
        for (unsigned i = 0; i < count; i++) {
            poclu_trying("to write at offset %#zx of %#zx", places[i], size);
            move(in ? command : WRITE, true, buffer, places[i], poclu_pattern(PIECE, variant + i));
        }
        for (unsigned i = 0; i < count; i++) {
            poclu_trying("to read at offset %#zx of %#zx", places[i], size);
            void *got = poclu_alloc(PIECE);
            move(in ? WRITE : command, false, buffer, places[i], got);
            CHECK_BYTES(got, poclu_pattern(PIECE, variant + i), PIECE);
        }
    }
}

int main(void)
{
    /* Some drivers touch all of a new buffer, so a large one gets half of the memory at most. */
    cl_ulong limit = poclu_device_number(CL_DEVICE_MAX_MEM_ALLOC_SIZE);
    cl_ulong spare = poclu_device_number(CL_DEVICE_GLOBAL_MEM_SIZE) / 2;
    if (limit > spare && limit > 256 << 20)
        limit = spare;
    size_t size = limit < SIZE_MAX / 4 ? (size_t)limit : SIZE_MAX / 4 + 1;
    cl_mem buffer = NULL;

    for (enum command command = 0; command < COMMANDS; command++) {
        int version = command == FILL ? 120 : command >= RECT ? 110 : 100;
        CASE_IF(FULL_SIZE && poclu_since(version), "%s", names[command]) {
            if (!buffer)
                buffer = poclu_keep(create_largest(&size));
            CHECK_QUERY(size_t, of_mem(buffer), CL_MEM_SIZE, size);
            check_far_offsets(command, buffer, size);
        }
    }
    return poclu_done();
}
