# shellcheck shell=sh disable=SC2154
# A sample of `make mutation`, `make modes` and `make ignored-status`.
judged() {
    script=$root/selftest/$1.sh
    shift
    (cd "$root" && O=$build OTHER_STAGES='' sh "$script" "$@")
}

lies='platform_vendor_size_short devices_count_is_room context_retain_ignored queue_no_context
    read_odd_overruns fill_128_repeats_half barrier_typed_marker wait_skips_last
    source_gains_newline kernel_name_code image_2d_depth_one svm_copy_odd_short
    sub_device_count_stays_one second_device_stale_byte other_thread_cannot_map queues_run_out
    global_id_repeated cbrt_past_bound'
# shellcheck disable=SC2086
run judged mutation $lies
for lie in $lies; do
    expect "$lie is caught" 0 "/$lie +caught " "!/$lie .*in the compiler"
done

run judged mutation --programs context/basics buffer/fill
expect 'a program is matched with a lie' 0 '^context/basics +[a-z_0-9]+, in ' '^buffer/fill +fill_'
run judged mutation --modes late_work smallest_limits queue/basics buffer/copy event/wait
expect 'legal modes raise no alarm' 0 '^late_work: [1-9]' '^smallest_limits: [1-9]' '!ALARM'
run judged ignored_status buffer/basics
expect 'a call that fails is noticed' 0 '^[1-9][0-9]* calls failed, 0 of them'
run judged mutation no_such_lie
expect 'an unknown lie' 2 "no lie or stage is named 'no_such_lie'"
