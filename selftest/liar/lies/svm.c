/* Lies about shared virtual memory. */
#include "lie.h"

/* An allocation of no bytes, or with an alignment that is no power of two, fails. */
BEFORE(svm_empty_accepted, clSVMAlloc, !size, size = 1)
BEFORE(svm_odd_alignment_accepted, clSVMAlloc, alignment & (alignment - 1), alignment = 0)
/* Atomics need a fine-grained buffer. */
BEFORE(svm_atomics_alone_accepted, clSVMAlloc,
       (flags & CL_MEM_SVM_ATOMICS) && !(flags & CL_MEM_SVM_FINE_GRAIN_BUFFER),
       flags &= ~CL_MEM_SVM_ATOMICS)

/* The default alignment is that of the largest type. */
HOOK(svm_default_alignment_16, clSVMAlloc)
{
    if (!lying(!alignment && size && size < 1 << 20))
        return PASS_ON(clSVMAlloc);
    char *block = real.clSVMAlloc(context, flags, size + 16, 0);
    return block ? block + 16 : NULL;
}

HOOK(svm_default_alignment_16, clSVMFree)
{
    real.clSVMFree(context, (uintptr_t)svm_pointer % 32 ? (char *)svm_pointer - 16 : svm_pointer);
}

/* clSVMFree gives the memory back. */
RETURNS(svm_never_freed, clSVMAlloc, size >= 1 << 20 && call > 16, NULL)
/* A copy of any size is complete. */
BEFORE(svm_copy_odd_short, clEnqueueSVMMemcpy, size > 16 && size % 2, size--)
/* A blocking copy is over when it returns. */
BEFORE(svm_copy_does_not_block, clEnqueueSVMMemcpy, blocking_copy && size > 4096,
       blocking_copy = CL_FALSE)
/* Regions that overlap are CL_MEM_COPY_OVERLAP. */
WRONG_CODE(svm_copy_overlap_accepted, clEnqueueSVMMemcpy, dst_ptr != src_ptr, CL_MEM_COPY_OVERLAP,
           CL_SUCCESS)
/* A pattern may have 64 bytes. */
BEFORE(svm_fill_64_repeats_half, clEnqueueSVMMemFill, pattern_size == 64, pattern_size = 32)
/* A fill's pointer is aligned to its pattern. */
WRONG_CODE(svm_fill_misaligned_accepted, clEnqueueSVMMemFill,
           pattern_size && (uintptr_t)svm_ptr % pattern_size, CL_INVALID_VALUE, CL_SUCCESS)
/* Mapping no bytes is CL_INVALID_VALUE. */
WRONG_CODE(svm_map_empty_accepted, clEnqueueSVMMap, !size, CL_INVALID_VALUE, CL_SUCCESS)
/* A mapping for writing shows the contents. */
AFTER(svm_map_write_invalidates, clEnqueueSVMMap, blocking_map && flags == CL_MAP_WRITE,
      ((char *)svm_ptr)[size - 1] ^= 1)
/* These commands wait for their lists. */
WAITS_FOR(svm_copy_waits_for_first, clEnqueueSVMMemcpy, 1)
WAITS_FOR(svm_fill_waits_for_none, clEnqueueSVMMemFill, 0)
WAITS_FOR(svm_unmap_waits_for_none, clEnqueueSVMUnmap, 0)
WAITS_FOR(svm_free_waits_for_none, clEnqueueSVMFree, 0)
/* They have types of their own. */
WRONG_TYPE(svm_fill_typed_buffer, CL_COMMAND_SVM_MEMFILL, CL_COMMAND_FILL_BUFFER)
WRONG_TYPE(svm_migrate_typed_buffer, CL_COMMAND_SVM_MIGRATE_MEM, CL_COMMAND_MIGRATE_MEM_OBJECTS)
/* The function that frees is given every pointer. */
BEFORE(svm_free_first_only, clEnqueueSVMFree, pfn_free_func && num_svm_pointers > 1,
       num_svm_pointers = 1)
/* The sizes of a migration are optional. */
RETURNS(svm_migrate_needs_sizes, clEnqueueSVMMigrateMem, command_queue && !sizes, CL_INVALID_VALUE)
/* An argument may point into the middle of an allocation. */
BEFORE(svm_argument_aligned, clSetKernelArgSVMPointer, (uintptr_t)arg_value % 128,
       arg_value = (const char *)arg_value - (uintptr_t)arg_value % 128)
/* A kernel may be told of several allocations. */
RETURNS(svm_exec_info_one_pointer, clSetKernelExecInfo,
        param_name == CL_KERNEL_EXEC_INFO_SVM_PTRS && param_value_size > sizeof(void *),
        CL_INVALID_VALUE)
/* A buffer knows that it lies in shared memory. */
WRONG_ANSWER(svm_buffer_denies, clGetMemObjectInfo, CL_MEM_USES_SVM_POINTER, cl_bool, CL_FALSE)
/* A copy reaches its last byte. */
BEFORE(svm_copy_last_byte_lost, clEnqueueSVMMemcpy, size > 1, size--)
