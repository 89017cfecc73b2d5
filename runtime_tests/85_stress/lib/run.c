/* Runs a linked sequence on the driver, with memory objects of its own. */
#include "sequence.h"

#include "lib/command_buffers.h"

static const char source[] =
    "kernel void mix_in(global uchar *to, uint to_at, global const uchar *from, uint from_at,\n"
    "                   uint key)\n"
    "{\n"
    "    size_t i = get_global_id(0);\n"
    "    to[to_at + i] = 3 * to[to_at + i] + from[from_at + i] + key;\n"
    "}\n";

struct run {
    const struct scene *scene;
    const struct step *steps;
    unsigned char *hosts;
    cl_command_queue queues[QUEUES];
    cl_mem objects[NOWHERE + 1];
    cl_kernel kernel;
    cl_event events[MOST_STEPS];
    cl_command_buffer_khr recorded[MOST_STEPS];
    struct mapping {
        unsigned char *at;
        struct side layout;
    } mappings[MOST_STEPS];
};

/* The arguments of one command, in the form that OpenCL takes them. */
struct call {
    cl_command_queue queue;
    cl_mem from, to;
    size_t from_origin[3], to_origin[3], region[3];
    unsigned char *host;
    cl_uint waits;
    const cl_event *wait_list;
    cl_event *event;
    cl_command_buffer_khr *recorded; /* NULL to enqueue directly */
};
#define EVENTS c->waits, c->wait_list, c->event

static cl_command_buffer_khr record(const struct call *c)
{
    return *c->recorded = recording_new(c->queue, 0);
}

static cl_int replay(const struct call *c, cl_int status)
{
    CHECK_CL_ERROR(status);
    CHECK_CL_ERROR(clFinalizeCommandBufferKHR(*c->recorded));
    return clEnqueueCommandBufferKHR(0, NULL, *c->recorded, EVENTS);
}

#define SUBMIT(name, ...)                                                                       \
    (c->recorded ? replay(c, clCommand##name##KHR(record(c), NULL, NULL, __VA_ARGS__, NO_SYNC)) \
                 : clEnqueue##name(c->queue, __VA_ARGS__, EVENTS))

static cl_mem create(const struct run *run, enum object object)
{
    static const cl_mem_flags flags[] = {CL_MEM_COPY_HOST_PTR, CL_MEM_USE_HOST_PTR,
                                         CL_MEM_COPY_HOST_PTR | CL_MEM_ALLOC_HOST_PTR};
    const struct shape *shape = &run->scene->shapes[object];
    void *data = sequence_storage(run->scene, run->hosts, object);
    if (object >= FIRST_SUB) {
        const cl_buffer_region region = {shape->start, shape->extent[0]};
        return clCreateSubBuffer(run->objects[shape->storage], 0, CL_BUFFER_CREATE_TYPE_REGION,
                                 &region, &poclu_err);
    }
    if (object <= BUFFER_C)
        return clCreateBuffer(poclu_context(), flags[object], shape->extent[0], data, &poclu_err);

    const cl_image_format format = {CL_RGBA, CL_UNSIGNED_INT8};
    const cl_image_desc desc = {.image_type = object == IMAGE_3D ? CL_MEM_OBJECT_IMAGE3D
                                                                 : CL_MEM_OBJECT_IMAGE2D,
                                .image_width = shape->extent[0] / PIXEL,
                                .image_height = shape->extent[1],
                                .image_depth = shape->extent[2]};
    return clCreateImage(poclu_context(), CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, &format, &desc,
                         data, &poclu_err);
}

static cl_int transfer(const struct step *s, const struct call *c)
{
    bool from_image = sequence_is_image(s->from.object), to_image = sequence_is_image(s->to.object);
    size_t from_at = c->from_origin[0], to_at = c->to_origin[0], size = c->region[0];
    if (!c->to && from_image)
        return clEnqueueReadImage(c->queue, c->from, s->blocking, c->from_origin, c->region,
                                  s->to.row_pitch, 0, c->host, EVENTS);
    if (!c->to)
        return clEnqueueReadBuffer(c->queue, c->from, s->blocking, from_at, size, c->host, EVENTS);
    if (!c->from && to_image)
        return clEnqueueWriteImage(c->queue, c->to, s->blocking, c->to_origin, c->region,
                                   s->from.row_pitch, 0, c->host, EVENTS);
    if (!c->from)
        return clEnqueueWriteBuffer(c->queue, c->to, s->blocking, to_at, size, c->host, EVENTS);
    if (from_image && to_image)
        return SUBMIT(CopyImage, c->from, c->to, c->from_origin, c->to_origin, c->region);
    if (from_image)
        return SUBMIT(CopyImageToBuffer, c->from, c->to, c->from_origin, c->region, to_at);
    if (to_image)
        return SUBMIT(CopyBufferToImage, c->from, c->to, from_at, c->to_origin, c->region);
    return SUBMIT(CopyBuffer, c->from, c->to, from_at, to_at, size);
}

static cl_int transfer_rectangle(const struct step *s, const struct call *c)
{
    const struct side *from = &s->from, *to = &s->to;
    if (!c->to)
        return clEnqueueReadBufferRect(c->queue, c->from, s->blocking, from->origin, to->origin,
                                       c->region, from->row_pitch, from->slice_pitch, to->row_pitch,
                                       to->slice_pitch, c->host, EVENTS);
    if (!c->from)
        return clEnqueueWriteBufferRect(c->queue, c->to, s->blocking, to->origin, from->origin,
                                        c->region, to->row_pitch, to->slice_pitch, from->row_pitch,
                                        from->slice_pitch, c->host, EVENTS);
    return SUBMIT(CopyBufferRect, c->from, c->to, from->origin, to->origin, c->region,
                  from->row_pitch, from->slice_pitch, to->row_pitch, to->slice_pitch);
}

static cl_int fill(const struct step *s, const struct call *c)
{
    const cl_uint colour[4] = {c->host[0], c->host[1], c->host[2], c->host[3]};
    if (sequence_is_image(s->to.object))
        return SUBMIT(FillImage, c->to, colour, c->to_origin, c->region);
    return SUBMIT(FillBuffer, c->to, c->host, s->detail, c->to_origin[0], c->region[0]);
}

/* One local size, since a driver may compile again for each. */
static cl_int launch(cl_kernel kernel, const struct step *s, const struct call *c)
{
    const size_t one = 1;
    const cl_uint to_at = (cl_uint)c->to_origin[0], from_at = (cl_uint)c->from_origin[0];
    const cl_uint key = (cl_uint)s->detail;
    CHECK_CL_ERROR(clSetKernelArg(kernel, 0, sizeof c->to, &c->to));
    CHECK_CL_ERROR(clSetKernelArg(kernel, 1, sizeof to_at, &to_at));
    CHECK_CL_ERROR(clSetKernelArg(kernel, 2, sizeof c->from, &c->from));
    CHECK_CL_ERROR(clSetKernelArg(kernel, 3, sizeof from_at, &from_at));
    CHECK_CL_ERROR(clSetKernelArg(kernel, 4, sizeof key, &key));
    return SUBMIT(NDRangeKernel, kernel, 1, NULL, c->region, &one);
}

static cl_int map(const struct step *s, const struct call *c, struct mapping *mapping)
{
    cl_mem object = c->from ? c->from : c->to;
    const size_t *origin = c->from ? c->from_origin : c->to_origin;
    if (sequence_is_image(sequence_object_side(s)->object))
        mapping->at = clEnqueueMapImage(c->queue, object, s->blocking, s->detail, origin, c->region,
                                        &mapping->layout.row_pitch, &mapping->layout.slice_pitch,
                                        EVENTS, &poclu_err);
    else
        mapping->at = clEnqueueMapBuffer(c->queue, object, s->blocking, s->detail, origin[0],
                                         c->region[0], EVENTS, &poclu_err);
    return poclu_err;
}

static cl_int use_and_unmap(const struct run *run, unsigned map_step, const struct call *c)
{
    const struct step *s = &run->steps[map_step];
    const struct mapping *mapping = &run->mappings[map_step];
    unsigned char *host = run->hosts + map_step * run->scene->room;
    if (c->from)
        sequence_copy(host, s->to, mapping->at, mapping->layout, s->region);
    else
        sequence_copy(mapping->at, mapping->layout, host, s->from, s->region);
    return clEnqueueUnmapMemObject(c->queue, c->from ? c->from : c->to, mapping->at, EVENTS);
}

static cl_int perform(struct run *run, unsigned i, const struct call *c)
{
    const struct step *s = &run->steps[i];
    switch (s->action) {
    case DO_TRANSFER:
        return transfer(s, c);
    case DO_RECTANGLE:
        return transfer_rectangle(s, c);
    case DO_FILL:
        return fill(s, c);
    case DO_KERNEL:
        return launch(run->kernel, s, c);
    case DO_MAP:
        return map(s, c, &run->mappings[i]);
    case DO_UNMAP:
        return use_and_unmap(run, s->partner, c);
    case DO_MIGRATE:
        return clEnqueueMigrateMemObjects(c->queue, 1, &run->objects[s->to.object], s->detail,
                                          EVENTS);
    case DO_MARKER:
        return clEnqueueMarkerWithWaitList(c->queue, EVENTS);
    case DO_BARRIER:
        return clEnqueueBarrierWithWaitList(c->queue, EVENTS);
    case DO_MAKE_GATE:
        run->events[i] = poclu_gate();
        return CL_SUCCESS;
    case DO_OPEN_GATE:
        return clSetUserEventStatus(run->events[s->partner], CL_COMPLETE);
    case DO_WAIT:
        return clWaitForEvents(1, &run->events[s->partner]);
    default:
        return clFinish(c->queue);
    }
}

static void in_pixels(size_t *out, const size_t *bytes, bool of_image)
{
    memcpy(out, bytes, 3 * sizeof *out);
    out[0] /= of_image ? PIXEL : 1;
}

static void run_step(struct run *run, unsigned i)
{
    const struct step *step = &run->steps[i];
    bool from_image = sequence_is_image(step->from.object),
         to_image = sequence_is_image(step->to.object);
    cl_event wait_list[MOST_STEPS];
    struct call call = {.queue = run->queues[step->queue],
                        .from = run->objects[step->from.object],
                        .to = run->objects[step->to.object],
                        .host = run->hosts + i * run->scene->room,
                        .event = step->needs_event ? &run->events[i] : NULL,
                        .recorded =
                            run->scene->features & WITH_COMMAND_BUFFERS ? &run->recorded[i] : NULL};
    in_pixels(call.from_origin, step->from.origin, from_image);
    in_pixels(call.to_origin, step->to.origin, to_image);
    in_pixels(call.region, step->region, from_image || to_image);
    for (unsigned j = 0; j < i; j++)
        if (step->waits[j])
            wait_list[call.waits++] = run->events[j];
    call.wait_list = call.waits ? wait_list : NULL;

    CHECK_CL_ERROR(perform(run, i, &call));
    if (step->flush)
        CHECK_CL_ERROR(clFlush(call.queue));
}

void sequence_run(const struct scene *scene, const struct sequence *linked, unsigned char *hosts)
{
    struct run run = {.scene = scene, .steps = linked->steps, .hosts = hosts};
    sequence_prepare(scene, linked, hosts);
    if (scene->features & WITH_KERNEL)
        run.kernel = poclu_kernel(poclu_build(source, NULL), "mix_in");
    for (unsigned q = 0; q < QUEUES; q++) {
        bool out_of_order = q && scene->features & WITH_OUT_OF_ORDER;
        run.queues[q] = clCreateCommandQueue(
            poclu_context(), poclu_device(),
            out_of_order ? CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE : 0, &poclu_err);
        CHECK_CL_ERROR(poclu_err);
    }
    for (enum object o = 0; o < OBJECTS; o++)
        if (scene->shapes[o].name) {
            run.objects[o] = create(&run, o);
            CHECK_CL_ERROR(poclu_err);
        }

    for (unsigned i = 0; i < linked->length; i++)
        run_step(&run, i);

    /* By now every user event is complete. */
    for (unsigned i = 0; i < linked->length; i++)
        if (run.events[i] && linked->steps[i].action != DO_MAKE_GATE)
            CHECK_CL_ERROR(clReleaseEvent(run.events[i]));
    for (unsigned i = 0; i < linked->length; i++)
        if (run.recorded[i])
            CHECK_CL_ERROR(clReleaseCommandBufferKHR(run.recorded[i]));
    for (enum object o = OBJECTS; o--;)
        if (run.objects[o])
            CHECK_CL_ERROR(clReleaseMemObject(run.objects[o]));
    for (unsigned q = 0; q < QUEUES; q++)
        CHECK_CL_ERROR(clReleaseCommandQueue(run.queues[q]));
}
