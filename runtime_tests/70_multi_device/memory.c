/* Whatever one device changes in a memory object, by any command or view, the other then sees. */
#include "lib/pair.h"

#define SIZE 1000
#define PIECE 52

enum change { WRITE, COPY, MAP, WRITE_RECT, FILL, CHANGES };

/* Changes PIECE bytes of the buffer and of its model, and waits. */
static void change(const struct pair *two, int side, enum change how, cl_mem buffer,
                   cl_uchar *model, size_t at, unsigned variant)
{
    cl_command_queue queue = two->queue[side];
    cl_uchar *data = poclu_pattern(PIECE, variant);

    if (how == WRITE) {
        CHECK_CL_ERROR(
            clEnqueueWriteBuffer(queue, buffer, CL_FALSE, at, PIECE, data, 0, NULL, NULL));
    } else if (how == COPY) {
        CHECK_CL_ERROR(clEnqueueCopyBuffer(queue, buffer_in(two->context, data, PIECE), buffer, 0,
                                           at, PIECE, 0, NULL, NULL));
    } else if (how == MAP) {
        void *mapped = MADE(clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE,
                                               at, PIECE, 0, NULL, NULL, &poclu_err));
        CHECK_BYTES(mapped, model + at, PIECE);
        memcpy(mapped, data, PIECE);
        CHECK_CL_ERROR(clEnqueueUnmapMemObject(queue, buffer, mapped, 0, NULL, NULL));
    } else if (how == WRITE_RECT) {
        CHECK_CL_ERROR(clEnqueueWriteBufferRect(queue, buffer, CL_FALSE, (size_t[]){at, 0, 0},
                                                (size_t[]){0, 0, 0}, (size_t[]){PIECE, 1, 1}, SIZE,
                                                0, 0, 0, data, 0, NULL, NULL));
    } else {
        memset(data, data[0], PIECE);
        CHECK_CL_ERROR(clEnqueueFillBuffer(queue, buffer, data, 1, at, PIECE, 0, NULL, NULL));
    }
    CHECK_CL_ERROR(clFinish(queue));
    memcpy(model + at, data, PIECE);
}

/* Each change is partial, so a device must fetch the rest before it makes its own. */
static void take_turns(const struct pair *two, cl_mem_flags flags)
{
    unsigned changes = pair_since(120) ? CHANGES : pair_since(110) ? FILL : WRITE_RECT;
    cl_uchar *model = poclu_pattern(SIZE, 0);
    cl_mem buffer =
        MADE(clCreateBuffer(two->context, flags, SIZE, poclu_pattern(SIZE, 0), &poclu_err));

    for (unsigned turn = 0; turn < changes * changes; turn++) {
        int first = turn & 1;
        poclu_trying("change %u on device %d, then change %u on the other", turn / changes, first,
                     turn % changes);
        change(two, first, turn / changes, buffer, model, turn * 37, 2 * turn + 1);
        change(two, !first, turn % changes, buffer, model, turn * 37 + 31, 2 * turn + 2);
        for (int side = 0; side < 2; side++)
            CHECK_BYTES(read_through(two->queue[side], buffer, SIZE), model, SIZE);
    }
}

static void device_memory(const struct pair *two)
{
    take_turns(two, CL_MEM_COPY_HOST_PTR);
}

static void allocated_host_memory(const struct pair *two)
{
    take_turns(two, CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR);
}

static void own_host_memory(const struct pair *two)
{
    take_turns(two, CL_MEM_USE_HOST_PTR);
}

static void overlapping_views(const struct pair *two)
{
    const size_t block = pair_block(two), starts[] = {0, 1, 2}, blocks[] = {5, 3, 3};
    cl_uchar *model = poclu_pattern(5 * block, 0);
    cl_mem views[3] = {buffer_in(two->context, model, 5 * block)};
    for (int i = 1; i < 3; i++)
        views[i] = pair_sub_buffer(two, views[0], starts[i], blocks[i]);

    for (unsigned turn = 0; turn < 18; turn++) {
        unsigned side = turn % 2, writer = turn / 2 % 3, reader = turn / 6;
        poclu_trying("view %u on device %u, then view %u on the other", writer, side, reader);
        change(two, side, WRITE, views[writer], model + starts[writer] * block,
               (2 - starts[writer]) * block + turn, turn + 1);
        CHECK_BYTES(read_through(two->queue[!side], views[reader], blocks[reader] * block),
                    model + starts[reader] * block, blocks[reader] * block);
    }
}

static void disjoint_views_at_once(const struct pair *two)
{
    size_t block = pair_block(two);
    cl_uchar *model = poclu_pattern(5 * block, 0);
    cl_mem parent = buffer_in(two->context, model, 5 * block);
    for (size_t side = 0; side < 2; side++) {
        const void *data = poclu_pattern(block, side + 1);
        CHECK_CL_ERROR(clEnqueueWriteBuffer(two->queue[side],
                                            pair_sub_buffer(two, parent, 1 + 2 * side, 1), CL_FALSE,
                                            0, block, data, 0, NULL, NULL));
        memcpy(model + (1 + 2 * side) * block, data, block);
    }
    for (int side = 0; side < 2; side++)
        CHECK_CL_ERROR(clFinish(two->queue[side]));
    for (int side = 0; side < 2; side++)
        CHECK_BYTES(read_through(two->queue[side], parent, 5 * block), model, 5 * block);
}

static void migration(const struct pair *two)
{
    const cl_mem_migration_flags flags[] = {0, CL_MIGRATE_MEM_OBJECT_HOST};
    cl_uchar *models[] = {poclu_pattern(SIZE, 0), poclu_pattern(SIZE, 1)};
    cl_mem buffers[] = {buffer_in(two->context, models[0], SIZE),
                        buffer_in(two->context, models[1], SIZE)};

    for (unsigned turn = 0; turn < 16; turn++) {
        unsigned writer = turn & 1, mover = turn >> 1 & 1, reader = turn >> 2 & 1;
        poclu_trying("a write on device %u, a migration with flags %u on %u, a read on %u", writer,
                     turn >> 3, mover, reader);
        for (unsigned i = 0; i < 2; i++)
            change(two, writer, WRITE, buffers[i], models[i], turn * 37, 2 * turn + 2 + i);
        CHECK_CL_ERROR(clEnqueueMigrateMemObjects(two->queue[mover], 2, buffers, flags[turn >> 3],
                                                  0, NULL, NULL));
        CHECK_CL_ERROR(clFinish(two->queue[mover]));
        for (int i = 0; i < 2; i++)
            CHECK_BYTES(read_through(two->queue[reader], buffers[i], SIZE), models[i], SIZE);
    }
}

static void image_rows(const struct pair *two)
{
    enum { WIDTH = 5, HEIGHT = 4, ROW = 4 * WIDTH };
    const cl_image_format format = {CL_RGBA, CL_UNSIGNED_INT8};
    cl_uchar *model = poclu_pattern(ROW * HEIGHT, 0);
    cl_mem image = MADE(clCreateImage2D(two->context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR,
                                        &format, WIDTH, HEIGHT, 0, model, &poclu_err));

    for (size_t y = 0; y < HEIGHT; y++) {
        void *row = poclu_pattern(ROW, y + 1), *got = poclu_alloc(ROW * HEIGHT);
        CHECK_CL_ERROR(clEnqueueWriteImage(two->queue[y % 2], image, CL_FALSE, (size_t[]){0, y, 0},
                                           (size_t[]){WIDTH, 1, 1}, 0, 0, row, 0, NULL, NULL));
        CHECK_CL_ERROR(clFinish(two->queue[y % 2]));
        memcpy(model + y * ROW, row, ROW);
        CHECK_CL_ERROR(clEnqueueReadImage(two->queue[!(y % 2)], image, CL_TRUE, (size_t[]){0, 0, 0},
                                          (size_t[]){WIDTH, HEIGHT, 1}, 0, 0, got, 0, NULL, NULL));
        CHECK_BYTES(got, model, ROW * HEIGHT);
    }
}

int main(void)
{
    PAIR_CASES(device_memory);
    PAIR_CASES(allocated_host_memory);
    PAIR_CASES(own_host_memory);
    PAIR_CASES_IF(pair_since(110), overlapping_views);
    PAIR_CASES_IF(pair_since(110), disjoint_views_at_once);
    PAIR_CASES_IF(pair_since(120), migration);
    PAIR_CASES_IF(pair_has(CL_DEVICE_IMAGE_SUPPORT), image_rows);
    return poclu_done();
}
