#include "rectangles.h"

const char *const rect_command_names[RECT_COMMANDS] = {"read", "write", "copy"};

cl_int rect_enqueue(cl_command_queue queue, enum rect_command command, struct rect_side from,
                    struct rect_side to, const size_t *region, cl_event gate)
{
    cl_uint waits = gate != NULL;
    const cl_event *list = gate ? &gate : NULL;
    if (command == RECT_READ)
        return clEnqueueReadBufferRect(queue, from.memory, !gate, from.origin, to.origin, region,
                                       from.row_pitch, from.slice_pitch, to.row_pitch,
                                       to.slice_pitch, to.memory, waits, list, NULL);
    if (command == RECT_WRITE)
        return clEnqueueWriteBufferRect(queue, to.memory, !gate, to.origin, from.origin, region,
                                        to.row_pitch, to.slice_pitch, from.row_pitch,
                                        from.slice_pitch, from.memory, waits, list, NULL);
    return clEnqueueCopyBufferRect(queue, from.memory, to.memory, from.origin, to.origin, region,
                                   from.row_pitch, from.slice_pitch, to.row_pitch, to.slice_pitch,
                                   waits, list, NULL);
}

static size_t row_start(struct rect_side side, const size_t *region, size_t y, size_t z)
{
    size_t row_pitch = side.row_pitch ? side.row_pitch : region[0];
    size_t slice_pitch = side.slice_pitch ? side.slice_pitch : region[1] * row_pitch;
    return (side.origin[2] + z) * slice_pitch + (side.origin[1] + y) * row_pitch + side.origin[0];
}

void rect_model(const void *from_bytes, struct rect_side from, void *to_bytes, struct rect_side to,
                const size_t *region)
{
    for (size_t z = 0; z < region[2]; z++)
        for (size_t y = 0; y < region[1]; y++)
            memcpy((char *)to_bytes + row_start(to, region, y, z),
                   (const char *)from_bytes + row_start(from, region, y, z), region[0]);
}

size_t rect_end(struct rect_side side, const size_t *region)
{
    return row_start(side, region, region[1] - 1, region[2] - 1) + region[0];
}
