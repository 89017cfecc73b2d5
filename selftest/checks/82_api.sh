# shellcheck shell=sh disable=SC2154
# Faults that a loose check or a skip would let through fail their cases in the API stages.

# caught LIE CASE PATTERN: the case fails under the lie, with a message that matches.
caught() {
    run env LIAR="$1" "$kit" --driver "$liar" --expect none --format tap "$2"
    expect "$2 catches $1" 1 "^not ok .* $2" "$3" '!# SKIP'
}

caught buffer_over_2_mb_refused buffer/largest:write 'no memory for a buffer'
for name in program/warnings:as_errors program/warnings:inhibited \
    program/kernel_names:300_characters regression/long_kernel_name:result; do
    caught compiler_refuses_everything $name CL_BUILD_PROGRAM_FAILURE
done

caught local_mem_size_constant kernel/local_mem_size:variable CL_KERNEL_LOCAL_MEM_SIZE
caught local_mem_size_is_all kernel/local_mem_size:argument 'does not grow'
caught command_event_count_constant event/lifetime:retained_command 'does not fall'
caught copy_rect_row_wrap_accepted buffer/rect_wrap:overlapping 'want CL_MEM_COPY_OVERLAP'
caught copy_rect_slice_wrap_accepted buffer/rect_wrap:overlapping 'want CL_MEM_COPY_OVERLAP'
caught many_kernels_overflow kernel/many_kernels:kernels 'kernel 128 of'
caught many_local_sizes_overflow kernel/many_kernels:local_sizes 'local size of 129'
caught quoted_define_loses_space program/options:quoted_define_with_spaces 'did not define'
caught link_options_leading_space_refused program/link_options:extra_spaces LINKER_OPTIONS
caught binary_loses_required_size program/binary_kernels:required_size COMPILE_WORK_GROUP_SIZE
caught binary_loses_local_variables program/binary_kernels:local_variables LOCAL_MEM_SIZE
caught binary_refuses_options program/binary_kernels:opt_disable CL_INVALID_BUILD_OPTIONS

run env LIAR=arg_int16_unknown "$kit" --driver "$liar" --expect none --format tap \
    kernel/local_args kernel/arg_values 'kernel/value_args:*s'
expect 'a type that the compiler lacks affects only its own cases' 1 '^not ok .*:alignment' \
    '^not ok .*:ints$' '^ok .*:floats$' '^ok .*:odd_sizes$' '!^not ok .*kernel/arg_values'

mkdir temporary cache
export TMPDIR="$PWD/temporary"
caught binary_needs_kernel_cache program/binary_kernels:plain.new_process CL_INVALID_BINARY
rm temporary/liar-kernel-cache
export LIAR_CACHE_DIR="$PWD/cache"
run env LIAR=binary_needs_kernel_cache "$kit" --driver "$liar" --expect none --format tap \
    'program/binary_kernels:plain*'
expect "a driver's own cache variable is redirected too" 1 '^ok .*:plain$' '^not ok .*:plain.new_process'
run "$kit" --expect none program/binary_kernels:plain.new_process 'program/include_folders:two*'
expect 'a working driver needs no cache' 0
holds 'no temporary folder is left' rmdir temporary
