/* Lies about reading, writing, copying, filling, mapping and migrating buffers. */
#include "lie.h"

#define SIZE_OF(buffer) mem_fact(buffer, CL_MEM_SIZE)
#define PARENT_OF(buffer) HANDLE(cl_mem, mem_fact(buffer, CL_MEM_ASSOCIATED_MEMOBJECT))

/* A read starts at any offset. */
BEFORE(read_offset_aligned, clEnqueueReadBuffer, offset % 4 == 3, offset--)
/* A large read is complete. */
BEFORE(read_large_loses_tail, clEnqueueReadBuffer, size > 1 << 20 && size % 4096,
       size -= size % 4096)
/* Offsets have more than 16 bits. */
BEFORE(read_offset_16_bits, clEnqueueReadBuffer, offset > 0xffff && offset < SIZE_OF(buffer),
       offset &= 0xffff)
/* A read writes nothing past its size. */
AFTER(read_odd_overruns, clEnqueueReadBuffer, blocking_read && size % 4 == 3,
      ((char *)ptr)[size] = 0)
/* A read that does not block is complete too. */
BEFORE(read_async_short, clEnqueueReadBuffer, !blocking_read && offset && size > 1, size--)
/* A blocking read waits for its wait list. */
BEFORE(read_with_waits_does_not_block, clEnqueueReadBuffer,
       blocking_read && any_pending(num_events_in_wait_list, event_wait_list),
       blocking_read = CL_FALSE)
/* A read past the end is CL_INVALID_VALUE. */
BEFORE(read_past_end_clipped, clEnqueueReadBuffer, size > 1 && offset + size == SIZE_OF(buffer) + 1,
       size--)
/* The host may not read what it said it would only write. */
WRONG_CODE(read_write_only_accepted, clEnqueueReadBuffer, has_flag(buffer, CL_MEM_HOST_WRITE_ONLY),
           CL_INVALID_OPERATION, CL_SUCCESS)
/* A sub-buffer starts at its origin. */
BEFORE(read_sub_buffer_from_parent, clEnqueueReadBuffer, offset && mem_fact(buffer, CL_MEM_OFFSET),
       buffer = PARENT_OF(buffer))

/* A write of one byte takes effect. */
DROPS(write_one_byte_lost, clEnqueueWriteBuffer,
      size == 1 && ptr && offset && offset < SIZE_OF(buffer))
/* A write changes nothing past its size. */
AFTER(write_odd_overruns, clEnqueueWriteBuffer, offset && size % 2,
      spoil(command_queue, buffer, offset + size))
/* Host memory need not be aligned. */
BEFORE(write_source_aligned, clEnqueueWriteBuffer, (uintptr_t)ptr % 2, ptr = (const char *)ptr - 1)
/* A write may cross a page boundary. */
BEFORE(write_stops_at_page, clEnqueueWriteBuffer, size < 4096 && offset % 4096 + size > 4096,
       size = 4096 - offset % 4096)
/* The flags for kernels do not limit the host. */
RETURNS(write_read_only_refused, clEnqueueWriteBuffer, has_flag(buffer, CL_MEM_READ_ONLY),
        CL_INVALID_OPERATION)
/* Bounds checks do not overflow. */
WRONG_CODE(write_wrapping_range_accepted, clEnqueueWriteBuffer, offset + size < offset,
           CL_INVALID_VALUE, CL_SUCCESS)
/* The queue and the buffer share a context. */
WRONG_CODE(write_other_context_code, clEnqueueWriteBuffer, true, CL_INVALID_CONTEXT,
           CL_INVALID_MEM_OBJECT)
/* After a blocking write the host memory is free for other uses. */
BEFORE(write_large_does_not_block, clEnqueueWriteBuffer, blocking_write && size >= 1 << 20,
       blocking_write = CL_FALSE)

/* A copy has two offsets. */
BEFORE(copy_offsets_swapped, clEnqueueCopyBuffer,
       src_offset && dst_offset > src_offset && dst_offset + size <= SIZE_OF(src_buffer),
       src_offset = dst_offset)
/* A copy of any size is complete. */
BEFORE(copy_large_odd_short, clEnqueueCopyBuffer, size > 4096 && size % 2, size--)
/* Regions that only touch do not overlap. */
RETURNS(copy_adjacent_refused, clEnqueueCopyBuffer,
        src_buffer == dst_buffer && dst_offset + size == src_offset, CL_MEM_COPY_OVERLAP)
/* Overlap is found in both directions. */
WRONG_CODE(copy_backward_overlap_accepted, clEnqueueCopyBuffer, dst_offset < src_offset,
           CL_MEM_COPY_OVERLAP, CL_SUCCESS)
/* Overlap is found between sub-buffers. */
WRONG_CODE(copy_sibling_overlap_accepted, clEnqueueCopyBuffer, src_buffer != dst_buffer,
           CL_MEM_COPY_OVERLAP, CL_SUCCESS)
/* A copy ignores the flags for host access. */
RETURNS(copy_no_access_refused, clEnqueueCopyBuffer, has_flag(dst_buffer, CL_MEM_HOST_NO_ACCESS),
        CL_INVALID_OPERATION)
/* A sub-buffer starts at its origin. */
BEFORE(copy_into_parent, clEnqueueCopyBuffer, mem_fact(dst_buffer, CL_MEM_OFFSET),
       dst_buffer = PARENT_OF(dst_buffer))

/* A pattern may have 128 bytes. */
BEFORE(fill_128_repeats_half, clEnqueueFillBuffer, pattern_size == 128, pattern_size = 64)
/* A pattern may have 2 bytes. */
BEFORE(fill_2_at_offset_repeats_one, clEnqueueFillBuffer, pattern_size == 2 && offset,
       pattern_size = 1)
/* A large fill is complete. */
BEFORE(fill_large_short, clEnqueueFillBuffer, size > 65536 && pattern_size && pattern_size <= 128,
       size -= pattern_size)
/* A fill changes nothing in front of its offset. */
AFTER(fill_odd_underruns, clEnqueueFillBuffer, offset % 2, spoil(command_queue, buffer, offset - 1))
/* The offset is a multiple of the pattern's size. */
BEFORE(fill_misaligned_accepted, clEnqueueFillBuffer, pattern_size && offset % pattern_size,
       offset -= offset % pattern_size)
/* A pattern's size is a power of two. */
WRONG_CODE(fill_pattern_3_accepted, clEnqueueFillBuffer, pattern_size % 3 == 0 && pattern_size,
           CL_INVALID_VALUE, CL_SUCCESS)
/* The pattern is copied before the call returns. */
AFTER(fill_pattern_read_late, clEnqueueFillBuffer, size && !is_out_of_order(command_queue),
      real.clEnqueueWriteBuffer(command_queue, buffer, CL_FALSE, offset, pattern_size, pattern, 0,
                                NULL, NULL))

/* The host's origin has a slice. */
BEFORE(read_rect_host_slice_ignored, clEnqueueReadBufferRect, at(host_origin, 2),
       SET(host_origin, 2, 0))
/* A slice may be padded. */
BEFORE(read_rect_slice_pitch_ignored, clEnqueueReadBufferRect,
       at(region, 2) > 1 && buffer_slice_pitch > buffer_row_pitch * at(region, 1),
       buffer_slice_pitch = 0)
/* A pitch of 0 comes from the region, not from the other side. */
BEFORE(read_rect_borrows_pitch, clEnqueueReadBufferRect,
       !buffer_row_pitch && host_row_pitch > at(region, 0), buffer_row_pitch = host_row_pitch)
/* A row pitch below the region's width is CL_INVALID_VALUE. */
BEFORE(read_rect_small_pitch_accepted, clEnqueueReadBufferRect,
       host_row_pitch && host_row_pitch < at(region, 0), host_row_pitch = 0)
/* Every slice is written. */
BEFORE(write_rect_two_slices, clEnqueueWriteBufferRect, at(region, 2) > 2, SET(region, 2, 2))
/* The buffer's origin has a row, whether or not the call blocks. */
BEFORE(write_rect_async_row_ignored, clEnqueueWriteBufferRect,
       !blocking_write && at(buffer_origin, 1), SET(buffer_origin, 1, 0))
/* The host may not write what it said it would only read. */
WRONG_CODE(write_rect_read_only_accepted, clEnqueueWriteBufferRect, true, CL_INVALID_OPERATION,
           CL_SUCCESS)
/* A region with a 0 in it is CL_INVALID_VALUE. */
BEFORE(write_rect_no_slices_accepted, clEnqueueWriteBufferRect, region && !region[2],
       SET(region, 2, 1))
/* Each side of a copy has its own slice. */
BEFORE(copy_rect_source_slice_ignored, clEnqueueCopyBufferRect,
       at(src_origin, 2) && at(src_origin, 2) != at(dst_origin, 2), SET(src_origin, 2, 0))
/* Rows that interleave do not overlap. */
RETURNS(copy_rect_interleaved_refused, clEnqueueCopyBufferRect,
        src_buffer == dst_buffer && at(region, 1) > 1 && at(src_origin, 1) == at(dst_origin, 1) &&
            at(src_origin, 2) == at(dst_origin, 2),
        CL_MEM_COPY_OVERLAP)
/* Overlap is found across slices. */
WRONG_CODE(copy_rect_slice_overlap_accepted, clEnqueueCopyBufferRect,
           at(src_origin, 2) != at(dst_origin, 2), CL_MEM_COPY_OVERLAP, CL_SUCCESS)
/* A region may be the whole buffer. */
RETURNS(copy_rect_whole_refused, clEnqueueCopyBufferRect,
        region && region[1] > 1 && region[0] * region[1] * region[2] == SIZE_OF(dst_buffer),
        CL_INVALID_VALUE)

/* A mapping starts at any offset. */
BEFORE(map_offset_aligned, clEnqueueMapBuffer, offset % 2, offset--)
/* A mapping for writing shows the buffer's contents. */
FINALLY(map_write_invalidates, clEnqueueMapBuffer,
        result && blocking_map && map_flags == CL_MAP_WRITE && size > 1,
        ((char *)result)[size - 1] ^= 1)
/* Invalidating a region leaves the rest alone. */
FINALLY(map_invalidate_spills, clEnqueueMapBuffer,
        result && blocking_map && map_flags == CL_MAP_WRITE_INVALIDATE_REGION && offset,
        spoil(command_queue, buffer, offset - 1))
/* Invalidating excludes the other flags. */
BEFORE(map_invalidate_and_read_accepted, clEnqueueMapBuffer,
       map_flags == (CL_MAP_READ | CL_MAP_WRITE_INVALIDATE_REGION), map_flags = CL_MAP_READ)
/* A mapping that the flags forbid is CL_INVALID_OPERATION. */
WRONG_ERRCODE(map_forbidden_write_code, clEnqueueMapBuffer,
              map_flags & CL_MAP_WRITE_INVALIDATE_REGION, CL_INVALID_OPERATION, CL_MAP_FAILURE)
/* One region may be mapped twice for reading. */
RETURNS(map_second_refused, clEnqueueMapBuffer,
        map_flags == CL_MAP_READ && mem_fact(buffer, CL_MEM_MAP_COUNT), REFUSE(CL_MAP_FAILURE))
/* A sub-buffer starts at its origin. */
FINALLY(map_sub_buffer_of_parent, clEnqueueMapBuffer,
        result && mem_fact(buffer, CL_MEM_OFFSET) && has_flag(buffer, CL_MEM_USE_HOST_PTR),
        result = (char *)result - mem_fact(buffer, CL_MEM_OFFSET))
/* Only a mapped pointer can be unmapped. */
WRONG_CODE(unmap_any_pointer_accepted, clEnqueueUnmapMemObject, mapped_ptr, CL_INVALID_VALUE,
           CL_SUCCESS)

/* Migration keeps the contents. */
AFTER(migrate_to_host_spoils, clEnqueueMigrateMemObjects, flags == CL_MIGRATE_MEM_OBJECT_HOST,
      spoil(command_queue, mem_objects[num_mem_objects - 1], 1))
/* Unknown flags are CL_INVALID_VALUE. */
BEFORE(migrate_unknown_flags_accepted, clEnqueueMigrateMemObjects, flags > 3, flags &= 3)
/* Every object of the list is checked. */
BEFORE(migrate_checks_first_only, clEnqueueMigrateMemObjects, mem_objects && num_mem_objects > 1,
       num_mem_objects = 1)
/* An overlap is found where a row wraps into the next one. */
WRONG_CODE(copy_rect_row_wrap_accepted, clEnqueueCopyBufferRect,
           at(dst_origin, 0) + at(region, 0) == at(src_origin, 0) + src_row_pitch + 1,
           CL_MEM_COPY_OVERLAP, CL_SUCCESS)
/* An overlap is found where a slice wraps into the next one. */
WRONG_CODE(copy_rect_slice_wrap_accepted, clEnqueueCopyBufferRect,
           dst_slice_pitch && (at(dst_origin, 1) + at(region, 1)) * dst_row_pitch > dst_slice_pitch,
           CL_MEM_COPY_OVERLAP, CL_SUCCESS)
