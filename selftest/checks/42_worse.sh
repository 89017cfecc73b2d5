# shellcheck shell=sh disable=SC2154
# A shipped list notices when one of its failures gets worse, in each stage that has one.
# The table is for pocl 3.1. With another pocl, the cases that it does not fail are left out.
tried=0
while read -r case setting; do
    run "$kit" --driver "$liar" "$case"
    grep -q '^1 known failure' output || continue
    tried=$((tried + 1))
    run env "$setting" "$kit" --driver "$liar" "$case"
    expect "$case with $setting" 1 "^[A-Z]+ $case" 'lists it as' '0 new, 1 changed and 0 fixed'
done <<'END'
platform/queries:extensions_of_all_devices LIAR=extensions_refused
device/list:type_zero LIAR=type_zero_accepted
device/queries:CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES LIAR=query_refused
context/errors:type_zero LIAR_FAULT=error:clCreateContextFromType
context/errors:from_type.sync_value LIAR_FAULT=crash:clCreateContextFromType
queue/absent_features:program_with_il LIAR_FAULT=error:clCreateProgramWithIL
queue/errors:list.default_on_host LIAR_FAULT=error:clCreateCommandQueueWithProperties
buffer/map_many:count.sub_buffer LIAR_FAULT=error:clEnqueueMapBuffer
buffer/rect_errors:copy.empty_in_x LIAR_FAULT=crash:clEnqueueCopyBufferRect
buffer/rect_wrap:apart LIAR=copy_rect_ignored
buffer/rect:copy.sub_buffer LIAR=copy_rect_ignored
event/callbacks:running.user_event LIAR_FAULT=error:clSetEventCallback
event/marker_errors:wait.no_events LIAR_FAULT=exit:clEnqueueWaitForEvents
program/binaries:built_twice LIAR_FAULT=crash:clCreateProgramWithBinary
program/build_info:unbuilt_log LIAR_FAULT=error:clGetProgramBuildInfo
program/compile:object_has_no_kernels LIAR_FAULT=error:clCreateKernel
kernel/command_events:type.task LIAR_FAULT=error:clEnqueueTask
kernel/arg_errors:vector_without_padding LIAR_FAULT=abort:clSetKernelArg
image/box_errors:read.empty LIAR_FAULT=error:clEnqueueReadImage
image/kernel_read:R.SIGNED_INT8 LIAR=garbled_reads
language/work_items:get_global_size.past_3_dimensions LIAR=garbled_reads
compiler/untaken_paths:return_before_barrier LIAR_FAULT=crash:clEnqueueNDRangeKernel
math/inverse:atanpi.double LIAR=atanpi_of_zero_is_42
math/inverse:atanpi.double LIAR=double_atanpi_past_bound
svm/alloc:use_host_ptr LIAR_FAULT=crash:clSVMAlloc
svm/kernel:info.unknown_name LIAR_FAULT=error:clSetKernelExecInfo
subdevice/partition:room_without_list LIAR_FAULT=error:clCreateSubDevices
multi_device/programs:halves.one_built_other_cannot_run LIAR_FAULT=error:clEnqueueTask
il/errors:unsupported LIAR_FAULT=error:clCreateProgramWithIL
extension/command_buffer:recorded_then_changed.range LIAR_FAULT=error:clEnqueueCommandBufferKHR
extension/command_buffer_errors:create.property_twice LIAR_FAULT=error:clCreateCommandBufferKHR
stress/random_programs:all_but_kernels LIAR_FAULT=error:clEnqueueCopyImageToBuffer
regression/failed_link_log:result LIAR_FAULT=crash:clLinkProgram
END
holds 'some of these are known failures of the driver' test $tried -ge 10
