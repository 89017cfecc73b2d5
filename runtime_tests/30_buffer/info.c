/* clGetMemObjectInfo answers every query for every kind of buffer. */
#include "lib/buffers.h"
#include "lib/query.h"

#define SIZE SIZED(1001, 21)
static const struct query {
    cl_mem_info name;
    int version;
    size_t size;
} queries[] = {{CL_MEM_TYPE, 100, sizeof(cl_mem_object_type)},
               {CL_MEM_FLAGS, 100, sizeof(cl_mem_flags)},
               {CL_MEM_SIZE, 100, sizeof(size_t)},
               {CL_MEM_HOST_PTR, 100, sizeof(void *)},
               {CL_MEM_MAP_COUNT, 100, sizeof(cl_uint)},
               {CL_MEM_REFERENCE_COUNT, 100, sizeof(cl_uint)},
               {CL_MEM_CONTEXT, 100, sizeof(cl_context)},
               {CL_MEM_ASSOCIATED_MEMOBJECT, 110, sizeof(cl_mem)},
               {CL_MEM_OFFSET, 110, sizeof(size_t)},
               {CL_MEM_USES_SVM_POINTER, 200, sizeof(cl_bool)}};

static cl_ulong right_answer(cl_mem_info query, const struct modelled *buffer, cl_mem_flags flags)
{
    switch (query) {
    case CL_MEM_TYPE:
        return CL_MEM_OBJECT_BUFFER;
    case CL_MEM_FLAGS:
        return flags;
    case CL_MEM_SIZE:
        return SIZE;
    case CL_MEM_HOST_PTR:
        return (uintptr_t)buffer->host;
    case CL_MEM_REFERENCE_COUNT:
        return 1;
    case CL_MEM_CONTEXT:
        return (uintptr_t)poclu_context();
    case CL_MEM_ASSOCIATED_MEMOBJECT:
        return buffer->margin ? (uintptr_t)buffer->whole : 0;
    case CL_MEM_OFFSET:
        return buffer->margin;
    default:
        return 0;
    }
}

static void check_answer(const struct query *query, struct buffer_kind kind)
{
    poclu_trying("a buffer of the kind %s", kind.name);
    if (!(kind.flags & (CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY)))
        kind.flags |= CL_MEM_READ_WRITE;
    /* So that no command has to fill it, which might hold a reference. */
    if (query->name == CL_MEM_REFERENCE_COUNT && !(kind.flags & CL_MEM_USE_HOST_PTR))
        kind.flags |= CL_MEM_COPY_HOST_PTR;
    struct modelled buffer = buffer_of_kind(&kind, SIZE, 0);
    CHECK_EQUAL(query_sized(of_mem(buffer.mem), query->name, query->size),
                right_answer(query->name, &buffer, kind.flags), poclu_name(query->name));
}

static size_t count_properties(cl_mem buffer)
{
    size_t count;
    const cl_mem_properties *list =
        query_array(of_mem(buffer), CL_MEM_PROPERTIES, sizeof *list, &count);
    CHECK(!count || list[count - 1] == 0, "the list of properties does not end in 0");
    return count;
}

int main(void)
{
    cl_context context = poclu_context();
    cl_mem plain = buffer_new(0, SIZE, NULL);
    const cl_mem_properties empty[] = {0};

    for (const struct query *q = queries; q < queries + POCLU_COUNT(queries); q++) {
        for (int sub = 0; sub < 2; sub++)
            CASE_IF(poclu_since(q->version), "%s%s", poclu_name(q->name), sub ? ".sub_buffer" : "")
                for (const struct buffer_kind *kind = buffer_kinds; kind->name; kind++)
                    if (kind->is_sub_buffer == sub)
                        check_answer(q, *kind);
        CASE_IF(poclu_since(q->version), "%s.short_room", poclu_name(q->name))
            query_check_short_room(of_mem(plain), q->name);
    }
    CASE("host_ptr_of_alloc_and_copy") {
        cl_mem both = buffer_new(CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR, 8, poclu_alloc(8));
        CHECK_QUERY_POINTER(of_mem(both), CL_MEM_HOST_PTR, NULL);
    }
    CASE_IF(poclu_since(300), "no_properties") {
        cl_mem with = MADE(clCreateBufferWithProperties(context, NULL, 0, 8, NULL, &poclu_err));
        CHECK_EQUAL(count_properties(plain), 0, "the number of entries in CL_MEM_PROPERTIES");
        CHECK_EQUAL(count_properties(with), 0, "the number of entries in CL_MEM_PROPERTIES");
    }
    CASE_IF(poclu_since(300), "empty_properties") {
        cl_mem with = MADE(clCreateBufferWithProperties(context, empty, 0, 8, NULL, &poclu_err));
        CHECK_EQUAL(count_properties(with), 1, "the number of entries in CL_MEM_PROPERTIES");
        query_check_short_room(of_mem(with), CL_MEM_PROPERTIES);
    }
    CASE_IF(poclu_since(300), "properties_are_not_inherited") {
        cl_mem with = MADE(clCreateBufferWithProperties(context, empty, 0, 8, NULL, &poclu_err));
        CHECK_EQUAL(count_properties(buffer_sub(with, 0, 4)), 0,
                    "the number of entries in CL_MEM_PROPERTIES");
    }
    REJECTS("unknown_query", CL_INVALID_VALUE, query_status(of_mem(plain), NO_SUCH_QUERY));
    REJECTS("image_query", CL_INVALID_VALUE, query_status(of_mem(plain), CL_IMAGE_WIDTH));
    REJECTS("null_buffer", CL_INVALID_MEM_OBJECT, query_status(of_mem(NULL), CL_MEM_SIZE));
    return poclu_done();
}
