# shellcheck shell=sh disable=SC2154
# Levels, the order of importance, and drivers that cannot hold a command back, build or launch.
build_demo
copy=clEnqueueCopyBuffer

while read -r level summary; do
    run "$demo" --level "$level" levels
    expect "--level $level" 0 "^$summary passed, 0 failed\$"
done <<'END'
basics 1
VALID 3
all 5
END
lying crash:clRetainMemObject,crash:clEnqueueMarker,crash:clEnqueueBarrierWithWaitList --level valid levels
expect '--level valid makes no invalid call' 0 '^3 passed'
echo levels/mixed:both,Fail >list.txt
run "$demo" --level valid --expect list.txt levels
expect 'and a case that it ends early is not taken for fixed' 0 '^3 passed'
run "$demo" --list demo/three levels
holds 'the basics of every stage come first' test "$(head -n 1 output)" = levels/basics

invalid=error:clRetainMemObject,error:clEnqueueBarrierWithWaitList
lying $invalid,error:$copy --fail-fast levels
expect '--fail-fast answers with valid use' 1 '^FAIL levels/mixed:valid' ' 1 failed$' '!stored'
lying $invalid --fail-fast levels
expect 'and with invalid use when there is nothing else' 1 '^FAIL levels/call_errors:stored' '^3 passed, 1 failed$'
lying $invalid,error:$copy levels
expect 'the advice' 1 "^  1. Fix: $copy returned CL_OUT_OF_RESOURCES, want CL_SUCCESS \\(levels/mixed:valid\\)" \
    '^  2. Fix the handling of invalid calls \(2 cases' '^Start with: .* levels/mixed:valid$' \
    '^by level +basics 1/1, valid 1/2, invalid 0/2$'

lying error:clGetMemObjectInfo levels/mixed
expect 'a failure names its query, and links to it' 1 'mixed.c:18: clGetMemObjectInfo\(CL_MEM_SIZE\) returned' \
    'the test shows: Valid and invalid use, "side by side"\?\? The rest' 'OpenCL_API.html#CL_MEM_SIZE$'
run env LIAR=garbled_reads "$demo" --driver "$liar" levels/mixed
expect "wrong data names the test's own last call" 1 "^  after $copy\$" 'OpenCL_API.html#_buffer_objects$'
run env LIAR=copy_rect_ignored "$kit" --driver "$liar" buffer/rect:copy.plain
expect 'and not the read with which a helper looked' 1 '^  after clEnqueueCopyBufferRect$' 'html#clEnqueueCopyBufferRect$'
run env SCRIPT=' a:two=fail ' "$demo" shared/a
expect "a failure in a helper names the test's file too" 1 '14_shared/a.c:[0-9]+ \(in .*lib/script.c:[0-9]+\): '
lying error:$copy --trace demo/three:second
holds 'a trace ends with the call that failed' sh -c "grep -e ' -> ' output | tail -n 1 | grep $copy"

broken() { run env "$1" "$kit" --driver "$liar" --expect none --timeout-scale "$2" event/basics event/markers kernel/ranges language/integer; }
broken LIAR=blocking_queue 0.1
expect 'a queue that blocks on its wait list' 1 '^TIMEOUT event/basics:user_event' 'this call is not blocking' \
    '!timeout-scale$' '^  1. Fix: a hang during clEnqueueReadBuffer \([0-9]+ cases, from event/basics:user_event'
holds 'hangs once' test "$(grep -o '[0-9]* timed out' output)" = '1 timed out'
run env LIAR_FAULT=hang:clEnqueueNDRangeKernel "$kit" --driver "$liar" --expect none --timeout 2 kernel/basics:add
expect 'a launch that does not return may be compiling' 1 '^TIMEOUT kernel/basics:add' 'give --timeout-scale$'
broken LIAR_FAULT=abort:clBuildProgram 1
expect 'builds that abort block what needs one' 1 '^program +FAIL +1 crashed' '^language +blocked' \
    '^Start with: .*program/basics:one_kernel$'
broken LIAR_FAULT=crash:clEnqueueNDRangeKernel 1
expect 'and so do launches that crash' 1 '^language +blocked' '^Start with: .*kernel/basics:one_item$'

export LIAR_FAULT=crash:clEnqueueNDRangeKernel
"$kit" --driver "$liar" --expect none --format tap 'kernel/[a-c]*' | verdicts >whole
for shard in 1 2 3; do "$kit" --driver "$liar" --expect none --format tap --shard $shard/3 'kernel/[a-c]*'; done | verdicts | uniq >shards
holds 'each shard finds the same prerequisite broken' cmp whole shards
echo kernel/basics:one_item,Crash >list.txt
run "$kit" --driver "$liar" --expect list.txt --verbose kernel/basics language/basics
expect 'what a known failure blocks is known, and says so' 0 'not run: it needs clEnqueueNDRangeKernel, which fails in kernel/basics:one_item'
unset LIAR_FAULT
