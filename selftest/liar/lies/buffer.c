/* Lies about making buffers and sub-buffers, and about their queries and lifetime. */
#include "lie.h"

#define MEM_SAYS(name, query, type, wrong) \
    WRONG_ANSWER(name, clGetMemObjectInfo, query, type, wrong)
#define REGION ((const cl_buffer_region *)buffer_create_info)
#define ACCESS (CL_MEM_READ_WRITE | CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY)
#define HOST_ACCESS (CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS)

/* A size of 0 is CL_INVALID_BUFFER_SIZE. */
BEFORE(buffer_empty_accepted, clCreateBuffer, !size && !host_ptr, size = 1)
/* So is a size above the device's limit. */
WRONG_ERRCODE(buffer_too_large_code, clCreateBuffer, size, CL_INVALID_BUFFER_SIZE, CL_INVALID_VALUE)
/* A host pointer without a flag for it is CL_INVALID_HOST_PTR. */
BEFORE(buffer_stray_pointer_accepted, clCreateBuffer,
       host_ptr && !(flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR)), host_ptr = NULL)
/* Using host memory excludes allocating it. */
BEFORE(buffer_use_and_alloc_accepted, clCreateBuffer,
       (flags & CL_MEM_USE_HOST_PTR) && (flags & CL_MEM_ALLOC_HOST_PTR),
       flags &= ~CL_MEM_ALLOC_HOST_PTR)
/* The flags for host access exclude each other. */
BEFORE(buffer_two_host_flags_accepted, clCreateBuffer,
       (flags & HOST_ACCESS) == (CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS),
       flags &= ~CL_MEM_HOST_NO_ACCESS)
/* Allocating host memory goes with copying. */
BEFORE(buffer_alloc_loses_copy, clCreateBuffer,
       host_ptr && (flags & CL_MEM_ALLOC_HOST_PTR) && (flags & CL_MEM_COPY_HOST_PTR) &&
           !(flags & CL_MEM_USE_HOST_PTR),
       flags &= ~CL_MEM_COPY_HOST_PTR, host_ptr = NULL)
/* Host memory need not be aligned. */
BEFORE(buffer_unaligned_use_copies, clCreateBuffer,
       (flags & CL_MEM_USE_HOST_PTR) && (uintptr_t)host_ptr % 16,
       flags ^= CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR)
/* Flags count when properties are given too. */
BEFORE(buffer_properties_lose_flags, clCreateBufferWithProperties, flags & HOST_ACCESS,
       flags &= ~HOST_ACCESS)
/* An unknown property is CL_INVALID_PROPERTY. */
BEFORE(buffer_unknown_property_accepted, clCreateBufferWithProperties, properties && properties[0],
       properties = NULL)
/* The size is the one that was asked for. */
MEM_SAYS(buffer_size_rounded, CL_MEM_SIZE, size_t,
         mem_fact(memobj, CL_MEM_TYPE) == CL_MEM_OBJECT_BUFFER ? (truth + 3) / 4 * 4 : truth)
/* Only a buffer that uses host memory has a host pointer. */
MEM_SAYS(buffer_copied_has_pointer, CL_MEM_HOST_PTR, void *,
         has_flag(memobj, CL_MEM_COPY_HOST_PTR) ? memobj : truth)
/* The flags are those that were given. */
MEM_SAYS(buffer_flags_lose_alloc, CL_MEM_FLAGS, cl_mem_flags, truth & ~CL_MEM_ALLOC_HOST_PTR)
/* Each mapping counts. */
MEM_SAYS(buffer_map_count_stops_at_one, CL_MEM_MAP_COUNT, cl_uint, truth > 0)
/* Too little room is CL_INVALID_VALUE. */
IGNORES_ROOM(buffer_offset_ignores_room, clGetMemObjectInfo, CL_MEM_OFFSET)
/* A buffer made without properties reports none. */
RETURNS(buffer_properties_invented, clGetMemObjectInfo, memobj && param_name == CL_MEM_PROPERTIES,
        ANSWER(cl_mem_properties, 0))
/* No buffer is CL_INVALID_MEM_OBJECT. */
WRONG_CODE(buffer_release_null_accepted, clReleaseMemObject, true, CL_INVALID_MEM_OBJECT,
           CL_SUCCESS)

/* A sub-buffer's host pointer includes its origin. */
MEM_SAYS(sub_buffer_pointer_of_parent, CL_MEM_HOST_PTR, void *,
         truth ? (char *)truth - mem_fact(memobj, CL_MEM_OFFSET) : NULL)
/* A sub-buffer reports its origin. */
MEM_SAYS(sub_buffer_offset_zero, CL_MEM_OFFSET, size_t, 0)
/* A sub-buffer inherits the limits on host access. */
MEM_SAYS(sub_buffer_inherits_nothing, CL_MEM_FLAGS, cl_mem_flags,
         is_sub_buffer(memobj) ? truth & ~HOST_ACCESS : truth)
/* A sub-buffer may end where its parent does. */
RETURNS(sub_buffer_at_end_refused, clCreateSubBuffer,
        REGION && REGION->origin && REGION->origin + REGION->size == mem_fact(buffer, CL_MEM_SIZE),
        REFUSE(CL_INVALID_VALUE))
/* A misaligned origin has a code of its own. */
WRONG_ERRCODE(sub_buffer_misaligned_code, clCreateSubBuffer, true, CL_MISALIGNED_SUB_BUFFER_OFFSET,
              CL_INVALID_VALUE)
/* A sub-buffer has no sub-buffers. */
BEFORE(sub_buffer_nested_accepted, clCreateSubBuffer, is_sub_buffer(buffer),
       buffer = HANDLE(cl_mem, mem_fact(buffer, CL_MEM_ASSOCIATED_MEMOBJECT)))
/* A sub-buffer cannot widen its parent's access. */
BEFORE(sub_buffer_wider_accepted, clCreateSubBuffer,
       has_flag(buffer, CL_MEM_WRITE_ONLY) && (flags & CL_MEM_READ_ONLY), flags &= ~ACCESS)
/* A parent ends after its last sub-buffer. */
FINALLY(sub_buffer_leaks_parent, clCreateSubBuffer, result, real.clRetainMemObject(buffer))

/* Every destructor callback is called. */
RETURNS(destructor_third_lost, clSetMemObjectDestructorCallback, memobj && pfn_notify && call == 3,
        CL_SUCCESS)
/* A destructor callback is called once. */
BEFORE(destructor_doubled, clSetMemObjectDestructorCallback, has_flag(memobj, CL_MEM_USE_HOST_PTR),
       PASS_ON(clSetMemObjectDestructorCallback))
/* A destructor callback is required. */
WRONG_CODE(destructor_null_accepted, clSetMemObjectDestructorCallback, true, CL_INVALID_VALUE,
           CL_SUCCESS)
/* A buffer ends after its last command. */
AFTER(buffer_leaked_by_copy, clEnqueueCopyBuffer, true, real.clRetainMemObject(src_buffer))
/* A buffer ends after its last mapping. */
AFTER(buffer_leaked_by_unmap, clEnqueueUnmapMemObject, true, real.clRetainMemObject(memobj))

static struct destructor {
    cl_mem mem;
    poclu_mem_fn function;
    void *user_data;
} destructors[16];

static cl_int keep_destructor(POCLU_PARAMETERS_clSetMemObjectDestructorCallback)
{
    static size_t count;
    if (!memobj || !pfn_notify || count == POCLU_COUNT(destructors))
        return PASS_ON(clSetMemObjectDestructorCallback);
    destructors[count++] = (struct destructor){memobj, pfn_notify, user_data};
    return CL_SUCCESS;
}

/* Hands the kept callbacks over in reverse, or calls them now. */
static cl_int release_kept(cl_mem memobj, bool at_once)
{
    for (size_t i = POCLU_COUNT(destructors); memobj && i--;) {
        struct destructor kept = destructors[i];
        if (!lying(kept.mem == memobj))
            continue;
        destructors[i].mem = NULL;
        if (at_once)
            kept.function(memobj, kept.user_data);
        else
            real.clSetMemObjectDestructorCallback(memobj, kept.function, kept.user_data);
    }
    return PASS_ON(clReleaseMemObject);
}

/* Destructor callbacks run in the reverse order of their registration. */
HOOK(destructors_in_order, clSetMemObjectDestructorCallback)
{
    return keep_destructor(POCLU_ARGUMENTS_clSetMemObjectDestructorCallback);
}

HOOK(destructors_in_order, clReleaseMemObject)
{
    return release_kept(memobj, false);
}

/* Destructor callbacks wait for the last reference and the last command. */
HOOK(destructors_at_first_release, clSetMemObjectDestructorCallback)
{
    return keep_destructor(POCLU_ARGUMENTS_clSetMemObjectDestructorCallback);
}

HOOK(destructors_at_first_release, clReleaseMemObject)
{
    return release_kept(memobj, true);
}

/* Retaining a buffer keeps it. */
RETURNS(buffer_second_retain_ignored, clRetainMemObject,
        mem_fact(memobj, CL_MEM_REFERENCE_COUNT) > 1, CL_SUCCESS)
/* A write reaches its last byte. */
AFTER(write_last_byte_wrong, clEnqueueWriteBuffer, size,
      spoil(command_queue, buffer, offset + size - 1))
/* A buffer can be about as large as CL_DEVICE_MAX_MEM_ALLOC_SIZE says. */
RETURNS(buffer_over_2_mb_refused, clCreateBuffer, context && size > 2 << 20,
        REFUSE(CL_MEM_OBJECT_ALLOCATION_FAILURE))
