# shellcheck shell=sh disable=SC2154,SC2034
# What a broken driver gets: the right verdict, the call and the line, and the rest of the run.
build_demo
copy=clEnqueueCopyBuffer
left_behind() { pgrep -f "^$work/.*clbringup" >/dev/null; }
none_left() { ! left_behind || { sleep 1 && ! left_behind; }; }

while read -r fault verdict event; do
    lying "$fault:$copy" --timeout 2 demo/three
    expect "$fault" 1 "^$verdict demo/three:second" "three.c:13: $event during $copy" '^2 passed, 1 failed$' \
        'again: .* --driver .* --trace demo/three:second'
done <<'END'
crash CRASH SIGSEGV
thread_crash CRASH SIGSEGV
abort CRASH SIGABRT
exit CRASH exit\(0\)
quick_exit CRASH exit\(0\)
thread_exit CRASH exit\(0\)
hang TIMEOUT a hang
stubborn_hang TIMEOUT a hang
END
holds 'a stubborn hang leaves no process' none_left

lying "crash:$copy" demo/three
run env LIAR_FAULT="crash:$copy" sh -c "$(sed -n 's/^Start with: //p' output)"
expect 'the command that it prints repeats the failure' 1 "three.c:13: $copy\\(" '^0 passed, 1 failed'

lying "scribble:$copy" --expect none demo/three demo/many
expect 'a wild write over the shared record changes no result' 0 '^5003 passed, 0 failed$'
lying "scribble_crash:$copy" demo/three
expect 'and a crash after it costs one case' 1 '^CRASH demo/three:second' '^2 passed, 1 failed$'
lying "thread_crash:$copy" --write-expect list.txt demo/three
holds "a crash on a driver's thread has one symptom wherever the test stands" grep 'a crash while commands ran' list.txt

lying "exit_crash:$copy" demo/three
expect 'a crash after main' 1 '^CRASH demo/three:teardown' 'SIGSEGV after main returned' '^3 passed, 1 failed'
lying "exit_hang:$copy" --timeout 2 demo/three
expect 'a hang after main' 1 '^TIMEOUT demo/three:teardown' 'a hang after main returned'
lying crash:clCreateContext demo/three
expect 'a crash in the set-up' 1 '^CRASH demo/three$' 'three.c:6: SIGSEGV during clCreateContext'
lying crash:clGetPlatformIDs demo/three
expect 'a crash in the first call' 1 'cannot say its name' 'SIGSEGV during clGetPlatformIDs'
lying error:clReleaseContext demo/three
expect 'a failed release' 1 '^FAIL demo/three:teardown' 'clReleaseContext returned CL_OUT_OF_RESOURCES'

run env LIAR_FAULT=error:clCreateCommandQueue "$kit" --driver "$liar" --expect none buffer
expect 'no queue is one symptom' 1 '^buffer .* blocked' \
    '^  1. Fix: clCreateCommandQueue returned CL_OUT_OF_RESOURCES.* cases, from buffer/basics'
holds 'and is shown once' test "$(grep -c '^BLOCKED' output)" = 1

run env LIAR_FAULT="flood:$copy,error:$copy" "$kit" --driver "$liar" buffer/basics:copy
expect '300 MB of output' 1 '^  \| ok 1 - <b>&\\xff the last words$'
holds 'and the report stays short' test "$(wc -c <output)" -lt 4000
LIAR_FAULT="flood:$copy,hang:clFinish" "$kit" --driver "$liar" --announce buffer/basics:copy >output 2>&1 &
runner=$!
sleep 3
peak=$(sed -n 's/^VmHWM:[^0-9]*\([0-9]*\).*/\1/p' "/proc/$runner/status")
kill "$runner"
wait "$runner" 2>/dev/null
holds "and the runner stays under 4 MB ($peak kB)" test "$peak" -lt 4096

waits=hang:clFinish,hang:clWaitForEvents,hang:clEnqueueReadBuffer,hang:clEnqueueWriteBuffer,hang:clEnqueueMapBuffer
# A fifth of the usual limits, so a fifth of the minute, and the time of the stages that pass.
run env LIAR_FAULT=$waits "$kit" --driver "$liar" -j1 --timeout-scale 0.2 --expect none
expect 'a driver that hangs in every wait ends the run' 1 'keeps hanging' 'Go on with: .* --from '
holds "and soon ($seconds s at a fifth of the limits)" test "$seconds" -le 25

LIAR_FAULT="stubborn_hang:$copy" "$demo" --driver "$liar" -j1 --format tap --junit cut.xml demo/three >output 2>&1 &
runner=$!
wait_for '^ok 1' output
kill -INT "$runner"
wait "$runner" 2>/dev/null
status=$?
expect 'Ctrl-C keeps the results so far' 130 '^ok 1 - demo/three:first' '^Bail out!' '--from demo/three:second'
holds 'and leaves no process' none_left
holds 'and a whole JUnit file that is no pass' xmllint --xpath '//testsuite[@tests=2 and @errors=1]' cut.xml
