/* Reads, writes, copies and fills. The first three all copy rows, and the plain forms copy one. */
#include "driver.h"

/* One end of a copy, as the application gives it: a buffer, or else host memory. */
struct place {
    cl_mem buffer;
    const void *host;
    const size_t *origin;
    size_t row_pitch, slice_pitch;
};

struct rows {
    char *start;
    size_t row_pitch, slice_pitch;
};

struct copy {
    struct rows from, to;
    size_t width, height, depth;
};

static char *row(const struct copy *copy, const struct rows *rows, size_t index)
{
    return rows->start + index / copy->height * rows->slice_pitch +
           index % copy->height * rows->row_pitch;
}

static void run_copy(const void *arguments)
{
    const struct copy *copy = arguments;
    for (size_t i = 0; i < copy->height * copy->depth; i++)
        memmove(row(copy, &copy->to, i), row(copy, &copy->from, i), copy->width);
}

/* The rows of each end lie in rising order, so one walk through both finds any common byte. */
static bool overlaps(const struct copy *copy)
{
    size_t count = copy->height * copy->depth;
    for (size_t i = 0, j = 0; i < count && j < count;) {
        const char *from = row(copy, &copy->from, i), *to = row(copy, &copy->to, j);
        if (from + copy->width <= to)
            i++;
        else if (to + copy->width <= from)
            j++;
        else
            return true;
    }
    return false;
}

/* a * b + c, or SIZE_MAX if that is too large. */
static size_t multiply_add(size_t a, size_t b, size_t c)
{
    return b && a > (SIZE_MAX - c) / b ? SIZE_MAX : a * b + c;
}

static size_t offset_of(const struct rows *rows, size_t x, size_t y, size_t z)
{
    return multiply_add(z, rows->slice_pitch, multiply_add(y, rows->row_pitch, x));
}

static cl_int find_rows(struct place place, const size_t *region, struct rows *rows)
{
    if (!place.origin || (!place.buffer && !place.host))
        return CL_INVALID_VALUE;
    rows->row_pitch = place.row_pitch ? place.row_pitch : region[0];
    size_t slice_size = multiply_add(region[1], rows->row_pitch, 0);
    rows->slice_pitch = place.slice_pitch ? place.slice_pitch : slice_size;
    if (rows->row_pitch < region[0] || rows->slice_pitch < slice_size ||
        (place.slice_pitch && place.slice_pitch % rows->row_pitch))
        return CL_INVALID_VALUE;

    size_t offset = offset_of(rows, place.origin[0], place.origin[1], place.origin[2]);
    size_t size = offset_of(rows, region[0], region[1] - 1, region[2] - 1);
    if (place.buffer)
        TRY(check_range(place.buffer, offset, size));
    rows->start = (place.buffer ? place.buffer->data : (char *)place.host) + offset;
    return CL_SUCCESS;
}

static cl_int enqueue_copy(cl_command_queue queue, cl_command_type type, cl_bool blocking,
                           struct place from, struct place to, const size_t *region,
                           cl_uint num_waits, const cl_event *waits, cl_event *event)
{
    struct copy copy = {.width = region[0], region[1], region[2]};
    TRY(find_rows(from, region, &copy.from));
    TRY(find_rows(to, region, &copy.to));
    if (!from.buffer || !to.buffer)
        TRY(check_host_access(from.buffer ? from.buffer : to.buffer, from.buffer, to.buffer));
    else if (from.buffer == to.buffer && (copy.from.row_pitch != copy.to.row_pitch ||
                                          copy.from.slice_pitch != copy.to.slice_pitch))
        return CL_INVALID_VALUE;
    else if (root_of(from.buffer) == root_of(to.buffer) && overlaps(&copy))
        return CL_MEM_COPY_OVERLAP;

    void *buffers[] = {from.buffer, to.buffer};
    struct command command = {type, blocking, run_copy, &copy, sizeof copy, buffers, 2};
    return enqueue(queue, &command, num_waits, waits, event);
}

#define IN_BUFFER(buffer, offset)               \
    (struct place)                              \
    {                                           \
        buffer, NULL, (size_t[3]){offset}, 0, 0 \
    }
#define ON_HOST(pointer)                    \
    (struct place)                          \
    {                                       \
        NULL, pointer, (size_t[3]){0}, 0, 0 \
    }
#define ONE_ROW(size) \
    (size_t[])        \
    {                 \
        size, 1, 1    \
    }

cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                           size_t size, void *host, cl_uint num_waits, const cl_event *waits,
                           cl_event *event)
{
    TRY(check_buffer(queue, buffer));
    return enqueue_copy(queue, CL_COMMAND_READ_BUFFER, blocking, IN_BUFFER(buffer, offset),
                        ON_HOST(host), ONE_ROW(size), num_waits, waits, event);
}

cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                            size_t size, const void *host, cl_uint num_waits, const cl_event *waits,
                            cl_event *event)
{
    TRY(check_buffer(queue, buffer));
    return enqueue_copy(queue, CL_COMMAND_WRITE_BUFFER, blocking, ON_HOST(host),
                        IN_BUFFER(buffer, offset), ONE_ROW(size), num_waits, waits, event);
}

cl_int clEnqueueCopyBuffer(cl_command_queue queue, cl_mem from, cl_mem to, size_t from_offset,
                           size_t to_offset, size_t size, cl_uint num_waits, const cl_event *waits,
                           cl_event *event)
{
    TRY(check_buffer(queue, from));
    TRY(check_buffer(queue, to));
    return enqueue_copy(queue, CL_COMMAND_COPY_BUFFER, CL_FALSE, IN_BUFFER(from, from_offset),
                        IN_BUFFER(to, to_offset), ONE_ROW(size), num_waits, waits, event);
}

static cl_int check_region(const size_t *region)
{
    return region && region[0] && region[1] && region[2] ? CL_SUCCESS : CL_INVALID_VALUE;
}

cl_int clEnqueueReadBufferRect(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                               const size_t *origin, const size_t *host_origin,
                               const size_t *region, size_t row_pitch, size_t slice_pitch,
                               size_t host_row_pitch, size_t host_slice_pitch, void *host,
                               cl_uint num_waits, const cl_event *waits, cl_event *event)
{
    struct place from = {buffer, NULL, origin, row_pitch, slice_pitch};
    struct place to = {NULL, host, host_origin, host_row_pitch, host_slice_pitch};
    TRY(check_buffer(queue, buffer));
    TRY(check_region(region));
    return enqueue_copy(queue, CL_COMMAND_READ_BUFFER_RECT, blocking, from, to, region, num_waits,
                        waits, event);
}

cl_int clEnqueueWriteBufferRect(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                const size_t *origin, const size_t *host_origin,
                                const size_t *region, size_t row_pitch, size_t slice_pitch,
                                size_t host_row_pitch, size_t host_slice_pitch, const void *host,
                                cl_uint num_waits, const cl_event *waits, cl_event *event)
{
    struct place from = {NULL, host, host_origin, host_row_pitch, host_slice_pitch};
    struct place to = {buffer, NULL, origin, row_pitch, slice_pitch};
    TRY(check_buffer(queue, buffer));
    TRY(check_region(region));
    return enqueue_copy(queue, CL_COMMAND_WRITE_BUFFER_RECT, blocking, from, to, region, num_waits,
                        waits, event);
}

cl_int clEnqueueCopyBufferRect(cl_command_queue queue, cl_mem source, cl_mem target,
                               const size_t *from_origin, const size_t *to_origin,
                               const size_t *region, size_t from_row_pitch, size_t from_slice_pitch,
                               size_t to_row_pitch, size_t to_slice_pitch, cl_uint num_waits,
                               const cl_event *waits, cl_event *event)
{
    struct place from = {source, NULL, from_origin, from_row_pitch, from_slice_pitch};
    struct place to = {target, NULL, to_origin, to_row_pitch, to_slice_pitch};
    TRY(check_buffer(queue, source));
    TRY(check_buffer(queue, target));
    TRY(check_region(region));
    return enqueue_copy(queue, CL_COMMAND_COPY_BUFFER_RECT, CL_FALSE, from, to, region, num_waits,
                        waits, event);
}

struct fill {
    char *start;
    size_t size, pattern_size;
    char pattern[sizeof(cl_long16)];
};

static void run_fill(const void *arguments)
{
    const struct fill *fill = arguments;
    for (size_t done = 0; done < fill->size; done += fill->pattern_size)
        memcpy(fill->start + done, fill->pattern, fill->pattern_size);
}

cl_int clEnqueueFillBuffer(cl_command_queue queue, cl_mem buffer, const void *pattern,
                           size_t pattern_size, size_t offset, size_t size, cl_uint num_waits,
                           const cl_event *waits, cl_event *event)
{
    TRY(check_buffer(queue, buffer));
    TRY(check_range(buffer, offset, size));
    struct fill fill = {buffer->data + offset, size, pattern_size, {0}};
    if (!pattern || !pattern_size || sizeof fill.pattern % pattern_size || offset % pattern_size ||
        size % pattern_size)
        return CL_INVALID_VALUE;

    memcpy(fill.pattern, pattern, pattern_size);
    struct command command = {CL_COMMAND_FILL_BUFFER, CL_FALSE, run_fill, &fill, sizeof fill,
                              (void *[]){buffer},     1};
    return enqueue(queue, &command, num_waits, waits, event);
}
