#include "commands.h"
#include "devices.h"

#include <stdio.h>

/* Images are SIDE by SIDE pixels of four bytes, and rectangles have the same shape. */
#define SIDE 8
#define ROW (JOB_SIZE / SIDE)
#define TAIL job->waits, job->wait_list, job->event_out
#define RECORD(function, ...)                                                             \
    function(job->recording->commands, job->recording->queue, job->recording->properties, \
             __VA_ARGS__, job->recording->wait_list, job->recording->sync_point,          \
             job->recording->handle)
/* For a command whose two calls differ only at both ends. */
#define ENQUEUE_OR_RECORD(name, ...)                                                   \
    (job->recording ? RECORD(clCommand##name##KHR, __VA_ARGS__, job->recording->waits) \
                    : clEnqueue##name(job->queue, __VA_ARGS__, TAIL))
#define ORIGIN job->arrays.origin
#define REGION job->arrays.region

static const cl_image_format format = {CL_RGBA, CL_UNSIGNED_INT8};

static cl_int read_buffer(struct job *job)
{
    return clEnqueueReadBuffer(job->queue, job->source, job->blocking, 0, JOB_SIZE, job->host,
                               TAIL);
}

static cl_int write_buffer(struct job *job)
{
    return clEnqueueWriteBuffer(job->queue, job->target, job->blocking, 0, JOB_SIZE, job->host,
                                TAIL);
}

static cl_int copy_buffer(struct job *job)
{
    return ENQUEUE_OR_RECORD(CopyBuffer, job->source, job->target, 0, 0, JOB_SIZE);
}

static cl_int read_rect(struct job *job)
{
    return clEnqueueReadBufferRect(job->queue, job->source, job->blocking, ORIGIN, ORIGIN, REGION,
                                   ROW, 0, ROW, 0, job->host, TAIL);
}

static cl_int write_rect(struct job *job)
{
    return clEnqueueWriteBufferRect(job->queue, job->target, job->blocking, ORIGIN, ORIGIN, REGION,
                                    ROW, 0, ROW, 0, job->host, TAIL);
}

static cl_int copy_rect(struct job *job)
{
    return ENQUEUE_OR_RECORD(CopyBufferRect, job->source, job->target, ORIGIN, ORIGIN, REGION, ROW,
                             0, ROW, 0);
}

static cl_int fill_buffer(struct job *job)
{
    return ENQUEUE_OR_RECORD(FillBuffer, job->target, job->arrays.pattern, 4, 0, JOB_SIZE);
}

static cl_int map_object(struct job *job, cl_mem object, enum command_place place,
                         cl_map_flags flags)
{
    cl_int status;
    if (place == AT_BUFFER)
        job->mapped = clEnqueueMapBuffer(job->queue, object, job->blocking, flags, 0, JOB_SIZE,
                                         TAIL, &status);
    else
        job->mapped = clEnqueueMapImage(job->queue, object, job->blocking, flags, ORIGIN, REGION,
                                        &job->pitch, NULL, TAIL, &status);
    if (job->image_size[1] == 1)
        job->pitch = ROW;
    CHECK(!job->mapped == (status != CL_SUCCESS), "the map gave %s and the pointer %p",
          poclu_name(status), (void *)job->mapped);
    return status;
}

static cl_int map_read(struct job *job)
{
    return map_object(job, job->source, job->command->from, CL_MAP_READ);
}

static cl_int map_write(struct job *job)
{
    return map_object(job, job->source, job->command->from, CL_MAP_WRITE);
}

static cl_int map_invalidate(struct job *job)
{
    return map_object(job, job->source, job->command->from, CL_MAP_WRITE_INVALIDATE_REGION);
}

static cl_int unmap(struct job *job)
{
    cl_int status = clEnqueueUnmapMemObject(job->queue, job->target, job->mapped, TAIL);
    if (status == CL_SUCCESS)
        job->mapped = NULL;
    return status;
}

static cl_int migrate(struct job *job)
{
    return clEnqueueMigrateMemObjects(job->queue, 1, job->arrays.list, 0, TAIL);
}

static cl_int migrate_to_host(struct job *job)
{
    return clEnqueueMigrateMemObjects(job->queue, 1, job->arrays.list, CL_MIGRATE_MEM_OBJECT_HOST,
                                      TAIL);
}

static cl_int marker(struct job *job)
{
    return clEnqueueMarkerWithWaitList(job->queue, TAIL);
}

static cl_int old_marker(struct job *job)
{
    return clEnqueueMarker(job->queue, job->event_out);
}

static cl_int barrier(struct job *job)
{
    if (job->recording)
        return RECORD(clCommandBarrierWithWaitListKHR, job->recording->waits);
    return clEnqueueBarrierWithWaitList(job->queue, TAIL);
}

static cl_int read_image(struct job *job)
{
    return clEnqueueReadImage(job->queue, job->source, job->blocking, ORIGIN, REGION, 0, 0,
                              job->host, TAIL);
}

static cl_int write_image(struct job *job)
{
    return clEnqueueWriteImage(job->queue, job->target, job->blocking, ORIGIN, REGION, 0, 0,
                               job->host, TAIL);
}

static cl_int copy_image(struct job *job)
{
    return ENQUEUE_OR_RECORD(CopyImage, job->source, job->target, ORIGIN, ORIGIN, REGION);
}

static cl_int image_to_buffer(struct job *job)
{
    return ENQUEUE_OR_RECORD(CopyImageToBuffer, job->source, job->target, ORIGIN, REGION, 0);
}

static cl_int buffer_to_image(struct job *job)
{
    return ENQUEUE_OR_RECORD(CopyBufferToImage, job->source, job->target, 0, ORIGIN, REGION);
}

static cl_int fill_image(struct job *job)
{
    return ENQUEUE_OR_RECORD(FillImage, job->target, job->arrays.colour, ORIGIN, REGION);
}

static cl_int nd_range(struct job *job)
{
    return ENQUEUE_OR_RECORD(NDRangeKernel, job->kernel, 1, ORIGIN, &job->arrays.items,
                             &job->arrays.group);
}

static cl_int empty_range(struct job *job)
{
    const size_t none = 0;
    return clEnqueueNDRangeKernel(job->queue, job->kernel, 1, NULL, &none, NULL, TAIL);
}

static cl_int task(struct job *job)
{
    return clEnqueueTask(job->queue, job->kernel, TAIL);
}

static void CL_CALLBACK copy_natively(void *arguments)
{
    void *pointers[2];
    memcpy(pointers, arguments, sizeof pointers);
    memcpy(pointers[1], pointers[0], JOB_SIZE);
}

static cl_int native(struct job *job)
{
    struct job_arrays *arrays = &job->arrays;
    return clEnqueueNativeKernel(job->queue, copy_natively, arrays->native_args,
                                 sizeof arrays->native_args, 2, arrays->list, arrays->places, TAIL);
}

/* clang-format off */
#define COMMAND(name, call, version, type, from, to, traits) \
    {name, version, CL_COMMAND_##type, AT_##from, AT_##to, call, traits, NULL}

static const struct command buffer_commands[] = {
    COMMAND("read",            read_buffer,     100, READ_BUFFER,         BUFFER,  HOST,    CAN_BLOCK),
    COMMAND("write",           write_buffer,    100, WRITE_BUFFER,        HOST,    BUFFER,  CAN_BLOCK),
    COMMAND("copy",            copy_buffer,     100, COPY_BUFFER,         BUFFER,  BUFFER,  CAN_RECORD),
    COMMAND("read_rect",       read_rect,       110, READ_BUFFER_RECT,    BUFFER,  HOST,    CAN_BLOCK),
    COMMAND("write_rect",      write_rect,      110, WRITE_BUFFER_RECT,   HOST,    BUFFER,  CAN_BLOCK),
    COMMAND("copy_rect",       copy_rect,       110, COPY_BUFFER_RECT,    BUFFER,  BUFFER,  CAN_RECORD),
    COMMAND("fill",            fill_buffer,     120, FILL_BUFFER,         PATTERN, BUFFER,  CAN_RECORD),
    COMMAND("map_read",        map_read,        100, MAP_BUFFER,          BUFFER,  MAPPING, CAN_BLOCK),
    COMMAND("map_write",       map_write,       100, MAP_BUFFER,          BUFFER,  MAPPING, CAN_BLOCK),
    COMMAND("map_invalidate",  map_invalidate,  120, MAP_BUFFER,          BUFFER,  MAPPING, CAN_BLOCK | DISCARDS),
    COMMAND("unmap",           unmap,           100, UNMAP_MEM_OBJECT,    MAPPING, BUFFER,  0),
    COMMAND("migrate",         migrate,         120, MIGRATE_MEM_OBJECTS, BUFFER,  NOTHING, 0),
    COMMAND("migrate_to_host", migrate_to_host, 120, MIGRATE_MEM_OBJECTS, BUFFER,  NOTHING, 0),
    COMMAND("marker",          marker,          120, MARKER,              NOTHING, NOTHING, 0),
    COMMAND("old_marker",      old_marker,      100, MARKER,              NOTHING, NOTHING, IS_OLD_MARKER),
    COMMAND("barrier",         barrier,         120, BARRIER,             NOTHING, NOTHING, CAN_RECORD),
    {0}};

static const struct command image_commands[] = {
    COMMAND("read",        read_image,      100, READ_IMAGE,           IMAGE,   HOST,    CAN_BLOCK),
    COMMAND("write",       write_image,     100, WRITE_IMAGE,          HOST,    IMAGE,   CAN_BLOCK),
    COMMAND("copy",        copy_image,      100, COPY_IMAGE,           IMAGE,   IMAGE,   CAN_RECORD),
    COMMAND("to_buffer",   image_to_buffer, 100, COPY_IMAGE_TO_BUFFER, IMAGE,   BUFFER,  CAN_RECORD),
    COMMAND("from_buffer", buffer_to_image, 100, COPY_BUFFER_TO_IMAGE, BUFFER,  IMAGE,   CAN_RECORD),
    COMMAND("fill",        fill_image,      120, FILL_IMAGE,           PATTERN, IMAGE,   CAN_RECORD),
    COMMAND("map_read",    map_read,        100, MAP_IMAGE,            IMAGE,   MAPPING, CAN_BLOCK),
    COMMAND("map_write",   map_write,       100, MAP_IMAGE,            IMAGE,   MAPPING, CAN_BLOCK),
    COMMAND("unmap",       unmap,           100, UNMAP_MEM_OBJECT,     MAPPING, IMAGE,   0),
    COMMAND("migrate",     migrate,         120, MIGRATE_MEM_OBJECTS,  IMAGE,   NOTHING, 0),
    {0}};

static const struct command kernel_commands[] = {
    COMMAND("range",       nd_range,    100, NDRANGE_KERNEL, BUFFER,  BUFFER,  IS_KERNEL | CAN_RECORD),
    COMMAND("empty_range", empty_range, 210, NDRANGE_KERNEL, NOTHING, NOTHING, IS_KERNEL),
    COMMAND("task",        task,        100, TASK,           BUFFER,  BUFFER,  IS_KERNEL),
    COMMAND("native",      native,      100, NATIVE_KERNEL,  BUFFER,  BUFFER,  IS_NATIVE),
    {0}};
/* clang-format on */

cl_int job_record(struct job *job, struct recording recording)
{
    job->recording = &recording;
    cl_int status = job->command->recorded->enqueue(job);
    job->recording = NULL;
    return status;
}

static cl_int record_and_enqueue(struct job *job)
{
    cl_command_buffer_khr commands = recording_new(job->queue, 0);
    CHECK_CL_ERROR(job_record(job, (struct recording){.commands = commands}));
    CHECK_CL_ERROR(clFinalizeCommandBufferKHR(commands));
    return clEnqueueCommandBufferKHR(0, NULL, commands, TAIL);
}

static const struct command *recorded_commands(void)
{
    enum { MOST = 16 };
    static struct command rows[MOST];
    static char names[MOST][32];
    size_t count = 0;
    for (enum command_group group = BUFFER_COMMANDS; group <= KERNEL_COMMANDS; group++)
        for (const struct command *row = commands_of(group); row->name; row++) {
            if (!(row->traits & CAN_RECORD))
                continue;
            snprintf(names[count], sizeof *names, "%s%s", group == IMAGE_COMMANDS ? "image_" : "",
                     row->name);
            rows[count] = *row;
            rows[count].name = names[count];
            rows[count].type = CL_COMMAND_COMMAND_BUFFER_KHR;
            rows[count].enqueue = record_and_enqueue;
            rows[count].traits |= IS_RECORDED | (row->traits & IS_KERNEL ? BORROWS_OBJECTS : 0);
            rows[count++].recorded = row;
        }
    return rows;
}

static const struct command *own_commands;

void commands_set_own(const struct command *rows)
{
    own_commands = rows;
}

const struct command *commands_of(enum command_group group)
{
    if (group >= RECORDED_COMMANDS)
        return group == OWN_COMMANDS ? own_commands : recorded_commands();
    if (group == BUFFER_COMMANDS)
        return buffer_commands;
    return group == IMAGE_COMMANDS ? image_commands : kernel_commands;
}

bool command_is_supported(const struct command *command)
{
    if (!poclu_since(command->version))
        return false;
    if (command->traits & IS_NATIVE)
        return device_has_native_kernels();
    return (command->from != AT_IMAGE && command->to != AT_IMAGE) || poclu_has("__opencl_c_images");
}

static cl_mem inside_buffer(cl_context context, enum command_place place, const void *data)
{
    size_t offset = place == AT_IMAGE ? 0 : poclu_device_number(CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8;
    char *bytes = poclu_alloc(offset + JOB_SIZE);
    memcpy(bytes + offset, data, JOB_SIZE);
    cl_mem buffer = poclu_buffer(bytes, offset + JOB_SIZE);
    const cl_buffer_region part = {offset, JOB_SIZE};
    cl_image_desc shape = {.image_type = CL_MEM_OBJECT_IMAGE1D_BUFFER, .image_width = SIDE * SIDE};
    shape.buffer = buffer;

    if (place == AT_IMAGE)
        return MADE(clCreateImage(context, CL_MEM_READ_WRITE, &format, &shape, NULL, &poclu_err));
    return MADE(clCreateSubBuffer(buffer, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &part,
                                  &poclu_err));
}

cl_mem command_object(cl_context context, enum command_place place, enum command_storage storage,
                      const void *data)
{
    static const cl_mem_flags sources[] = {CL_MEM_COPY_HOST_PTR, CL_MEM_USE_HOST_PTR,
                                           CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR};
    const cl_image_desc shape = {
        .image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = SIDE, .image_height = SIDE};

    if (place < AT_BUFFER)
        return NULL;
    if (storage == INSIDE_BUFFER)
        return inside_buffer(context, place, data);
    const cl_mem_flags flags = CL_MEM_READ_WRITE | sources[storage];
    void *host = memcpy(poclu_alloc(JOB_SIZE), data, JOB_SIZE);
    if (place == AT_BUFFER)
        return MADE(clCreateBuffer(context, flags, JOB_SIZE, host, &poclu_err));
    if (poclu_version() >= 120)
        return MADE(clCreateImage(context, flags, &format, &shape, host, &poclu_err));
    return MADE(clCreateImage2D(context, flags, &format, SIDE, SIDE, 0, host, &poclu_err));
}

cl_program command_program(void)
{
    return poclu_build("kernel void copy(global const uchar *from, global uchar *to, uint size)\n"
                       "{\n"
                       "    for (uint i = get_global_id(0); i < size; i += get_global_size(0))\n"
                       "        to[i] = from[i];\n"
                       "}\n"
                       "kernel void spin(global uint *value, uint rounds)\n"
                       "{\n"
                       "    uint x = *value;\n"
                       "    while (rounds--)\n"
                       "        x = (x ^ x >> 7) * 5 + 1;\n"
                       "    *value = x;\n"
                       "}\n",
                       NULL);
}

static void set_arguments(cl_kernel kernel, cl_mem from, cl_mem to, cl_uint size)
{
    CHECK_CL_ERROR(clSetKernelArg(kernel, 0, sizeof from, &from));
    CHECK_CL_ERROR(clSetKernelArg(kernel, 1, sizeof to, &to));
    CHECK_CL_ERROR(clSetKernelArg(kernel, 2, sizeof size, &size));
}

static void map_target_and_write(struct job *job)
{
    struct job mapping = *job;
    mapping.queue = poclu_queue();
    mapping.blocking = CL_TRUE;
    CHECK_CL_ERROR(map_object(&mapping, job->target, job->command->to, CL_MAP_WRITE));
    job->mapped = mapping.mapped;
    for (size_t y = 0; y < SIDE; y++)
        memcpy(job->mapped + y * mapping.pitch, job->want + y * ROW, ROW);
}

struct job *job_new_in(const struct command *command, cl_command_queue queue,
                       enum command_storage storage)
{
    struct job *job = poclu_alloc(sizeof *job);
    struct job_arrays *arrays = &job->arrays;
    bool has_image = command->from == AT_IMAGE || command->to == AT_IMAGE;
    size_t rows = has_image && storage == INSIDE_BUFFER ? 1 : SIDE;

    *job = (struct job){.command = command,
                        .queue = queue,
                        .pitch = ROW,
                        .image_size = {SIDE * SIDE / rows, rows, 1}};
    job->want = poclu_pattern(JOB_SIZE, poclu_random() % 100);
    for (size_t i = 4; command->from == AT_PATTERN && i < JOB_SIZE; i++)
        job->want[i] = job->want[i % 4];
    job->host = poclu_alloc(JOB_SIZE);
    if (command->from == AT_HOST)
        memcpy(job->host, job->want, JOB_SIZE);
    job->source = command_object(poclu_context(), command->from, storage, job->want);
    job->target = command_object(poclu_context(), command->to, storage, poclu_alloc(JOB_SIZE));

    *arrays = (struct job_arrays){.region = {has_image ? job->image_size[0] : ROW, rows, 1},
                                  .items = 4,
                                  .group = 1,
                                  .list = {job->source, job->target},
                                  .native_args = {job->source, job->target},
                                  .places = {&arrays->native_args[0], &arrays->native_args[1]}};
    for (size_t i = 0; i < 4; i++)
        arrays->colour[i] = arrays->pattern[i] = job->want[i];

    if (command->from == AT_MAPPING)
        map_target_and_write(job);
    if (command->traits & IS_KERNEL) {
        job->kernel = poclu_kernel(command_program(), "copy");
        set_arguments(job->kernel, job->source, job->target, job->source ? JOB_SIZE : 0);
    }
    return job;
}

struct job *job_new(const struct command *command, cl_command_queue queue)
{
    return job_new_in(command, queue, OWN_MEMORY);
}

void job_enqueue(struct job *job, cl_uint waits, const cl_event *wait_list)
{
    job->waits = waits;
    job->wait_list = wait_list;
    job->event_out = AUTO(&job->event);
    CHECK_CL_ERROR(job->command->enqueue(job));
}

void job_change_arguments(struct job *job)
{
    job->arrays = (struct job_arrays){.origin = {1, 1, 0}, .region = {1, 1, 1}};
    if (job->kernel)
        set_arguments(job->kernel, job->target, job->source, 0);
}

/* Reads or writes the whole of the job's source or target. */
static cl_event transfer(const struct job *of, cl_command_queue queue, cl_mem object, bool writes,
                         void *data, cl_event after)
{
    struct job job = {.queue = queue,
                      .waits = after ? 1 : 0,
                      .wait_list = after ? &after : NULL,
                      .event_out = AUTO(&job.event),
                      .source = object,
                      .target = object,
                      .host = data};
    memcpy(job.arrays.region, of->image_size, sizeof of->image_size);
    if ((object == of->source ? of->command->from : of->command->to) == AT_BUFFER)
        CHECK_CL_ERROR(writes ? write_buffer(&job) : read_buffer(&job));
    else
        CHECK_CL_ERROR(writes ? write_image(&job) : read_image(&job));
    return job.event;
}

cl_event job_precede(struct job *job, cl_command_queue queue, cl_event gate)
{
    if (job->source) {
        job->want = poclu_pattern(JOB_SIZE, 100 + poclu_random() % 100);
        return transfer(job, queue, job->source, true, job->want, gate);
    }
    if (!job->target || job->command->from == AT_MAPPING)
        return hold_any_command(queue, gate);
    job->seen_before = memset(poclu_alloc(JOB_SIZE), 0, JOB_SIZE);
    return transfer(job, queue, job->target, false, job->seen_before, gate);
}

cl_event job_follow(struct job *job, cl_command_queue queue, cl_event after)
{
    if (!job->target)
        return hold_any_command(queue, after);
    job->seen_after = poclu_alloc(JOB_SIZE);
    return transfer(job, queue, job->target, false, job->seen_after, after);
}

static void *contents(const struct job *job, cl_mem object)
{
    void *data = poclu_alloc(JOB_SIZE);
    poclu_wait(transfer(job, poclu_queue(), object, false, data, NULL));
    return data;
}

static void end_mapping(struct job *job, cl_mem object)
{
    if (!job->mapped)
        return;
    CHECK_CL_ERROR(clEnqueueUnmapMemObject(poclu_queue(), object, job->mapped, 0, NULL, NULL));
    CHECK_CL_ERROR(clFinish(poclu_queue()));
}

void job_check_effect(struct job *job)
{
    const struct command *command = job->command;

    /* Host memory first: any further call would give a late command time to catch up. */
    if (command->to == AT_HOST)
        CHECK_BYTES(job->host, job->want, JOB_SIZE);
    for (size_t y = 0; job->mapped && !(command->traits & DISCARDS) && y < SIDE; y++)
        CHECK_BYTES(job->mapped + y * job->pitch, job->want + y * ROW, ROW);
    if (job->seen_before)
        CHECK_UNTOUCHED(job->seen_before, JOB_SIZE);
    if (job->seen_after)
        CHECK_BYTES(job->seen_after, job->want, JOB_SIZE);

    if (job->target)
        CHECK_BYTES(contents(job, job->target), job->want, JOB_SIZE);
    if (job->source && command->to == AT_NOTHING)
        CHECK_BYTES(contents(job, job->source), job->want, JOB_SIZE);
    end_mapping(job, job->source);
}

void job_check_no_effect(struct job *job)
{
    if (job->command->to == AT_HOST)
        CHECK_UNTOUCHED(job->host, JOB_SIZE);
    if (job->target && !job->mapped)
        CHECK_UNTOUCHED(contents(job, job->target), JOB_SIZE);
    end_mapping(job, job->target);
}

static bool runs_out_of_order(const struct command *command)
{
    return hold_has_out_of_order() && (!(command->traits & IS_RECORDED) ||
                                       recording_allows(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE));
}

void commands_apply(const struct command_rule *rules, size_t count, enum command_group group)
{
    for (const struct command_rule *rule = rules; rule < rules + count; rule++) {
        for (const struct command *command = commands_of(group); command->name; command++) {
            if ((command->traits & (rule->with | rule->without)) != rule->with)
                continue;
            CASE_IF(command_is_supported(command) && poclu_since(rule->version) &&
                        (!rule->needs_out_of_order || runs_out_of_order(command)),
                    "%s.%s", rule->name, command->name)
                rule->check(command);
        }
    }
}
