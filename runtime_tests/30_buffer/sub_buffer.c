/* A sub-buffer is a view of its parent: each sees what was written through any other view. */
#include "lib/buffers.h"
#include "lib/query.h"

static void write_through(cl_mem view, unsigned char *model, size_t size, unsigned variant)
{
    memcpy(model, poclu_pattern(size, variant), size);
    CHECK_CL_ERROR(
        clEnqueueWriteBuffer(poclu_queue(), view, CL_TRUE, 0, size, model, 0, NULL, NULL));
}

static void check_views(const struct buffer_kind *kind, size_t unit)
{
    const size_t size = 5 * unit + 3;
    const cl_buffer_region views[] = {
        {0, size},     {0, 1},           {unit, 2 * unit + 1},    {2 * unit, unit},
        {5 * unit, 3}, {2 * unit, unit}, {3 * unit, 2 * unit + 3}};
    struct modelled parent = buffer_of_kind(kind, size, 0);
    cl_mem subs[POCLU_COUNT(views)];
    for (size_t i = 0; i < POCLU_COUNT(views); i++)
        subs[i] = buffer_sub(parent.mem, views[i].origin, views[i].size);

    for (unsigned writer = SIZED(0, 1); writer <= POCLU_COUNT(views); writer += SIZED(1, 2)) {
        if (writer < POCLU_COUNT(views))
            write_through(subs[writer], parent.want + views[writer].origin, views[writer].size,
                          writer + 1);
        else
            write_through(parent.mem, parent.want, size, writer + 1);
        for (unsigned i = 0; i < POCLU_COUNT(views); i++) {
            poclu_trying("view %u after a write through view %u", i, writer);
            CHECK_BUFFER(subs[i], parent.want + views[i].origin, views[i].size);
        }
        buffer_check(&parent);
    }
}

int main(void)
{
    cl_command_queue q = poclu_queue();
    REQUIRE(poclu_version() >= 110, "OpenCL 1.1");
    size_t unit = buffer_alignment();

    for (const struct buffer_kind *kind = buffer_kinds; kind->name; kind++)
        if (!kind->is_sub_buffer)
            CASE("of_%s", kind->name)
                check_views(kind, unit);
    CASE("many") {
        const unsigned many = SIZED(100, 6);
        struct modelled parent = buffer_plain(many * unit, 0);
        for (unsigned i = 0; i < many; i++) {
            size_t size = 1 + i % unit;
            cl_mem sub = buffer_sub(parent.mem, i * unit, size);
            CHECK_QUERY(size_t, of_mem(sub), CL_MEM_OFFSET, i * unit);
            CHECK_QUERY(size_t, of_mem(sub), CL_MEM_SIZE, size);
            write_through(sub, parent.want + i * unit, size, i + 1);
        }
        buffer_check(&parent);
    }
    CASE("used_before_its_parent") {
        cl_mem parent = buffer_new(0, 2 * unit, NULL);
        unsigned char *want = poclu_alloc(2 * unit);
        write_through(buffer_sub(parent, unit, unit), want + unit, unit, 0);
        write_through(buffer_sub(parent, 0, unit), want, unit, 1);
        CHECK_BUFFER(parent, want, 2 * unit);
    }
    CASE("host_data_is_not_copied_again") {
        unsigned char *want = poclu_alloc(2 * unit);
        cl_mem parent = poclu_buffer(poclu_pattern(2 * unit, 0), 2 * unit);
        write_through(parent, want, 2 * unit, 1);
        CHECK_BUFFER(buffer_sub(parent, unit, unit), want + unit, unit);
    }
    CASE("copy_between_siblings") {
        struct modelled parent = buffer_plain(3 * unit, 0);
        cl_mem low = buffer_sub(parent.mem, unit, unit),
               high = buffer_sub(parent.mem, 2 * unit, unit);
        CHECK_CL_ERROR(clEnqueueCopyBuffer(q, low, high, 0, 0, unit, 0, NULL, NULL));
        CHECK_CL_ERROR(clEnqueueCopyBuffer(q, high, low, 1, 0, unit - 1, 0, NULL, NULL));
        memcpy(parent.want + 2 * unit, parent.want + unit, unit);
        memcpy(parent.want + unit, parent.want + 2 * unit + 1, unit - 1);
        buffer_check(&parent);
    }
    CASE("siblings_mapped_together") {
        struct modelled parent = buffer_plain(3 * unit, 0);
        cl_mem low = buffer_sub(parent.mem, unit, unit),
               high = buffer_sub(parent.mem, 2 * unit, unit);
        void *first = memset(buffer_map(low, CL_MAP_WRITE, 0, unit), 1, unit);
        void *second = memset(buffer_map(high, CL_MAP_WRITE, 0, unit), 2, unit);
        buffer_unmap(low, first);
        buffer_unmap(high, second);
        memset(parent.want + unit, 1, unit);
        memset(parent.want + 2 * unit, 2, unit);
        buffer_check(&parent);
    }
    CASE("region_is_copied_and_errcode_optional") {
        struct modelled parent = buffer_plain(2 * unit, 0);
        cl_buffer_region region = {unit, unit};
        cl_mem sub =
            MADE(clCreateSubBuffer(parent.mem, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, NULL));
        region = (cl_buffer_region){0, 1};
        CHECK_BUFFER(sub, parent.want + unit, unit);
    }
    return poclu_done();
}
