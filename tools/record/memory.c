/* The memory behind a kernel's argument: reading it, copying it, and how to compare it. */
#include "layer.h"

#include <math.h>

#include "numbers.c.in"

#define ACCESS (CL_MEM_READ_WRITE | CL_MEM_WRITE_ONLY | CL_MEM_READ_ONLY)
/* A sub-buffer's copy starts here in its parent, which suits every device's alignment. */
#define SUB_BUFFER_ORIGIN 4096

static const size_t corner[3];

/* For memory that the host may not read itself. */
static cl_int read_through_buffer(cl_command_queue queue, const struct facts *facts, cl_mem mem,
                                  const size_t region[3], void *data)
{
    cl_int status;
    cl_mem buffer = NEXT(clCreateBuffer)(facts->context, 0, facts->size, NULL, &status);
    if (!buffer)
        return status;
    status =
        facts->kind == IMAGE
            ? NEXT(clEnqueueCopyImageToBuffer)(queue, mem, buffer, corner, region, 0, 0, NULL, NULL)
            : NEXT(clEnqueueCopyBuffer)(queue, mem, buffer, 0, 0, facts->size, 0, NULL, NULL);
    if (status == CL_SUCCESS && (status = NEXT(clFinish)(queue)) == CL_SUCCESS)
        status =
            NEXT(clEnqueueReadBuffer)(queue, buffer, CL_TRUE, 0, facts->size, data, 0, NULL, NULL);
    NEXT(clReleaseMemObject)(buffer);
    return status;
}

cl_int memory_read(cl_command_queue queue, const struct facts *facts, const void *handle,
                   void *data)
{
    cl_mem mem = (cl_mem)handle;
    size_t region[3];

    record_image_region(&facts->shape, region);
    if (facts->kind == SVM)
        return NEXT(clEnqueueSVMMemcpy)(queue, CL_TRUE, data, handle, facts->size, 0, NULL, NULL);
    if (facts->flags & (CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS))
        return read_through_buffer(queue, facts, mem, region, data);
    if (facts->kind == IMAGE)
        return NEXT(clEnqueueReadImage)(queue, mem, CL_TRUE, corner, region, 0, 0, data, 0, NULL,
                                        NULL);
    return NEXT(clEnqueueReadBuffer)(queue, mem, CL_TRUE, 0, facts->size, data, 0, NULL, NULL);
}

static void require(const struct facts *facts)
{
    if (layer_mode == SILENT)
        return;
    record_lock();
    if (facts->kind == SVM) {
        journal_line("statement", "require_svm(%s)",
                     facts->flags & CL_MEM_SVM_FINE_GRAIN_BUFFER ? "CL_MEM_SVM_FINE_GRAIN_BUFFER"
                                                                 : "CL_MEM_READ_WRITE");
    } else if (facts->kind == IMAGE) {
        struct text code = {0};
        record_add(&code, "%s, ", record_constant(facts->shape.image_type));
        record_add(&code, "%s, ", record_constant(facts->format.image_channel_order));
        journal_line("statement", "require_format(%s%s)", code.data,
                     record_constant(facts->format.image_channel_data_type));
        free(code.data);
    }
    record_unlock();
}

static cl_int copy_image(struct memory *it, cl_mem_flags flags)
{
    const struct facts *facts = &it->facts;
    cl_image_desc shape = facts->shape;
    cl_int status = CL_SUCCESS;

    shape.image_row_pitch = shape.image_slice_pitch = 0;
    shape.buffer = NULL;
    if (shape.image_type == CL_MEM_OBJECT_IMAGE1D_BUFFER)
        shape.buffer = it->copy_base =
            recorded_clCreateBuffer(facts->context, flags, facts->size, it->before, &status);
    if (status == CL_SUCCESS)
        it->copy = recorded_clCreateImage(facts->context, shape.buffer ? 0 : flags, &facts->format,
                                          &shape, shape.buffer ? NULL : it->before, &status);
    return status;
}

static cl_int copy_sub_buffer(cl_command_queue queue, struct memory *it)
{
    const cl_buffer_region region = {SUB_BUFFER_ORIGIN, it->facts.size};
    cl_int status;

    it->copy_base = recorded_clCreateBuffer(it->facts.context, it->facts.flags & ACCESS,
                                            region.origin + region.size, NULL, &status);
    if (status == CL_SUCCESS)
        status = recorded_clEnqueueWriteBuffer(queue, it->copy_base, CL_TRUE, region.origin,
                                               region.size, it->before, 0, NULL, NULL);
    if (status == CL_SUCCESS)
        it->copy = recorded_clCreateSubBuffer(it->copy_base, 0, CL_BUFFER_CREATE_TYPE_REGION,
                                              &region, &status);
    return status;
}

cl_int memory_make_copy(cl_command_queue queue, struct memory *it)
{
    const struct facts *facts = &it->facts;
    const cl_mem_flags flags = (facts->flags & ACCESS) | CL_MEM_COPY_HOST_PTR;
    cl_int status = CL_MEM_OBJECT_ALLOCATION_FAILURE;

    require(facts);
    if (facts->kind == IMAGE)
        status = copy_image(it, flags);
    else if (facts->kind == SUB_BUFFER)
        status = copy_sub_buffer(queue, it);
    else if (facts->kind == BUFFER)
        it->copy = recorded_clCreateBuffer(facts->context, flags, facts->size, it->before, &status);
    else if ((it->copy = recorded_clSVMAlloc(facts->context, facts->flags, facts->size, 0)))
        status = recorded_clEnqueueSVMMemcpy(queue, CL_TRUE, it->copy, it->before, facts->size, 0,
                                             NULL, NULL);
    record_lock();
    const struct object *copy = layer_mode != SILENT ? record_find(it->copy) : NULL;
    it->copy_id = copy ? copy->id : it->copy_id;
    record_unlock();
    return status;
}

void memory_release_copy(struct memory *it)
{
    void *const copies[] = {it->copy, it->copy_base};
    for (size_t i = 0; i < POCLU_COUNT(copies); i++) {
        record_lock();
        struct object *object = record_find(copies[i]);
        if (object)
            record_forget(object);
        record_unlock();
        if (copies[i] && it->facts.kind == SVM)
            NEXT(clSVMFree)(it->facts.context, copies[i]);
        else if (copies[i])
            NEXT(clReleaseMemObject)(copies[i]);
    }
    it->copy = it->copy_base = NULL;
}

/* ---- How to compare ---- */

struct element {
    enum kind kind;
    size_t width;
    bool is_normalized;
};

static struct element of_channel(const cl_image_format *format)
{
    static const struct {
        cl_channel_type type;
        struct element element;
    } channels[] = {
        {CL_FLOAT, {FLOAT, 4, false}},         {CL_HALF_FLOAT, {FLOAT, 2, false}},
        {CL_UNORM_INT8, {UNSIGNED, 1, true}},  {CL_UNORM_INT16, {UNSIGNED, 2, true}},
        {CL_SNORM_INT8, {SIGNED, 1, true}},    {CL_SNORM_INT16, {SIGNED, 2, true}},
        {CL_SIGNED_INT16, {SIGNED, 2, false}}, {CL_UNSIGNED_INT16, {UNSIGNED, 2, false}},
        {CL_SIGNED_INT32, {SIGNED, 4, false}}, {CL_UNSIGNED_INT32, {UNSIGNED, 4, false}}};
    for (size_t i = 0; i < POCLU_COUNT(channels); i++)
        if (channels[i].type == format->image_channel_data_type)
            return channels[i].element;
    return (struct element){UNSIGNED, 1, false};
}

/* Pixels and large integers, read as floats, are mostly tiny, huge or NaN. */
static bool looks_like_floats(const struct memory *it, size_t width)
{
    size_t ordinary = 0, odd = 0;
    for (size_t at = 0; it->facts.size % width == 0 && at < it->facts.size; at += width) {
        const double size = fabs(number_at(it->after + at, width, FLOAT));
        if (size == 0 || memcmp(it->before + at, it->after + at, width) == 0 ||
            (width == sizeof(float) && is_small_integer(it->after + at)))
            continue;
        ordinary += size > 1e-10 && size < 1e10;
        odd += !(size > 1e-30 && size < 1e10);
    }
    return ordinary > 50 * odd;
}

/* Libraries hide their floats behind typedefs and pointers to char, so the data may have to tell.
 */
static struct element of_argument(const struct memory *it, unsigned traits)
{
    static const struct {
        const char *name;
        struct element element;
    } types[] = {{"float", {FLOAT, 4, false}},     {"double", {FLOAT, 8, false}},
                 {"half", {FLOAT, 2, false}},      {"short", {SIGNED, 2, false}},
                 {"ushort", {UNSIGNED, 2, false}}, {"int", {SIGNED, 4, false}},
                 {"uint", {UNSIGNED, 4, false}},   {"long", {SIGNED, 8, false}},
                 {"ulong", {UNSIGNED, 8, false}}};

    if (it->facts.kind == IMAGE)
        return of_channel(&it->facts.format);
    for (size_t i = 0; i < POCLU_COUNT(types); i++) {
        const size_t length = strlen(types[i].name);
        if (strncmp(it->type, types[i].name, length) == 0 &&
            it->type[length + strspn(it->type + length, "0123456789 ")] == '*')
            return types[i].element;
    }
    for (size_t width = sizeof(float); traits & MAY_HAVE_FLOATS && width <= sizeof(double);
         width *= 2)
        if (looks_like_floats(it, width))
            return (struct element){width == sizeof(float) ? MIXED : FLOAT, width, false};
    return (struct element){UNSIGNED, 1, false};
}

/* The root mean square of what the launch changed. Huge values are markers, not results. */
static double typical_size(const struct memory *it, size_t width)
{
    double sum = 0, count = 0;
    for (size_t at = 0; at + width <= it->facts.size; at += width) {
        const double value = number_at(it->after + at, width, FLOAT);
        if (fabs(value) < 1e30 && !(width == sizeof(float) && is_small_integer(it->after + at)) &&
            memcmp(it->before + at, it->after + at, width) != 0) {
            sum += value * value;
            count++;
        }
    }
    return count ? sqrt(sum / count) : 0;
}

static void add_read(struct text *code, const struct memory *it)
{
    size_t region[3];
    record_image_region(&it->facts.shape, region);
    if (it->facts.kind == IMAGE)
        record_add(code, "read_image($%u, %zu, %zu, %zu", it->copy_id, region[0], region[1],
                   region[2]);
    else
        record_add(code, "%s($%u", it->facts.kind == SVM ? "read_svm" : "poclu_read", it->copy_id);
    record_add(code, ", %zu)", it->facts.size);
}

void memory_check(const struct memory *it, const char *kernel, unsigned traits)
{
    const size_t size = it->facts.size;
    struct text what = {0}, code = {0};

    record_add(&what, "argument %u%s%s%s of %s", it->argument, it->name[0] ? " (" : "", it->name,
               it->name[0] ? ")" : "", kernel);
    if (it->varies) {
        journal_note("not compared in some launches: %s, which differs from run to run, or shares "
                     "memory with another",
                     what.data);
        record_add(&code, "poclu_note(\"%%s differs from run to run, and is not compared\", ");
        record_add_string(&code, what.data, what.size);
    } else {
        static const char *const kinds[] = {"UNSIGNED", "SIGNED", "FLOAT", "MIXED"};
        struct element element = of_argument(it, traits);
        if (size % element.width)
            element = (struct element){UNSIGNED, 1, false};
        record_add(&code, "CHECK_OUTPUT(");
        record_add_string(&code, what.data, what.size);
        record_add(&code, ", ");
        add_read(&code, it);
        record_add(&code, ", $%u, %zu, %zu, %s, %.3g", journal_store("want", it->after, size),
                   size / element.width, element.width, kinds[element.kind],
                   element.kind >= FLOAT ? typical_size(it, element.width) : element.is_normalized);
    }
    journal_line("statement", "%s)", code.data);
    if (it->facts.kind == SVM)
        journal_line("statement", "clSVMFree($%d, $%u)", ID_CONTEXT, it->copy_id);
    free(what.data);
    free(code.data);
}
