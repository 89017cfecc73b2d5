# shellcheck shell=sh disable=SC2154
# --console, with targets on this machine: one that has processes, and one that has none.
build_demo
build_in linked CFLAGS=-O0 EXTRA_TESTS=selftest/programs STAGES='demo wrong' DRIVER_LIB="$liar" NO_FORK=1
forking="$demo --serve --driver $liar" bare="$work/linked/clbringup --serve"
copy=clEnqueueCopyBuffer
on() {
    command="export LIAR_FAULT=$2; $1"
    shift 2
    run env O="$work/demo" "$root/run_tests.sh" --console "$command" --expect none "$@"
}

while read -r kind fault verdict words; do
    if [ "$kind" = bare ]; then target=$bare; else target=$forking; fi
    on "$target" "$fault:$copy" --timeout 2 demo/three
    expect "$kind: $fault" 1 "^$verdict demo/three:second" "$words" '^2 passed, 1 failed$'
done <<'END'
bare crash CRASH three.c:13: SIGSEGV during clEnqueueCopyBuffer
bare exit CRASH three.c:13: exit\(\) during clEnqueueCopyBuffer
bare quick_exit CRASH the loss of the target$
bare stubborn_hang TIMEOUT three.c:13: a hang during clEnqueueCopyBuffer
bare error FAIL again: .*run_tests.sh --console .* --trace demo/three:second
forking thread_crash CRASH three.c:13: SIGSEGV during clEnqueueCopyBuffer
forking stubborn_hang TIMEOUT three.c:13: a hang during clEnqueueCopyBuffer
END
holds 'no process is left' sh -c "sleep 0.3; ! pgrep -f '^$work/.*clbringup --serve'"
on "$forking" "exit_crash:$copy" demo/three
expect 'a crash after main' 1 '^CRASH demo/three:teardown' '^3 passed, 1 failed'
on "$forking | { sed -u /,second,/q; cat >/dev/null; }" '' --timeout-scale 0.2 --timeout 100 demo/three
expect 'a line that goes silent' 1 '^CRASH demo/three:second' 'the loss of the target$' '^2 passed, 1 failed$'
on "$forking | sed -u '/,exit(0),/{x;s/^/x/;/xxx/{x;q;};x;}'" '' --timeout-scale 0.2 --timeout 100 -j1 --isolate demo/skips demo/three
expect 'a target that is lost between two programs' 1 'lost between two processes' '^[1-9] passed, 0 failed'
on "while :; do $bare; done" "quick_exit:$copy" demo/three
expect 'a target that resets itself' 1 '^CRASH demo/three:second' 'a reset$' '^2 passed, 1 failed$'
on "$bare" "error:$copy" --trace demo/three:second
expect 'a trace' 1 "three.c:13: $copy\\(" '^0 passed, 1 failed' '!#clb'
run env O="$work/linked" "$root/run_tests.sh" --console "$bare" demo/three
expect "a build that cannot steer gets a runner for this machine" 0 '^3 passed, 0 failed$'
run env O="$work/linked" LIAR_FAULT="quick_exit:$copy" "$root/run_tests.sh" demo/three
expect "with no console, a driver's _exit(0) is still no pass" 2 'ended during demo/three' 'did not report that it finished'
run env O="$work/demo" LIAR_FAULT="quick_exit:$copy" "$root/run_tests.sh" --driver "$liar" --no-fork demo/three
expect 'nor with --no-fork' 2 'did not report that it finished'
run env O="$work/linked" "$root/run_tests.sh" demo/three
expect 'but a whole run is' 0 '^3 passed, 0 failed$'
on "$bare" '' --list
expect "the programs are the target's" 0 '^demo/three$' '!^shared/'
printf 'demo/three:first,Skip\ndemo/three:second,Crash\n' >list.txt
on "$bare" "crash:$copy" --expect list.txt --junit report.xml --format tap demo/three
expect 'a list stays on the host' 0 '^ok 1 - demo/three:first # SKIP' '^not ok 2 .* # TODO' '^1\.\.3$'
holds 'and so does the report' xmllint --xpath '//testsuite[@tests=3]' report.xml

# Every kind of result, with its message. Only the command that repeats it differs.
report_of() { grep -v -e 'again: ' -e '^#.*_PROFILE' -e '^# *|' -e 'its last output' "$1" | sed 's/0x[0-9a-f]*/0x/g; s/tempfile_[^.]*//'; }
programs='wrong demo/three demo/skips demo/callbacks'
cc -o noise "$root/selftest/fixtures/noisy_line.c"
# shellcheck disable=SC2086 # a list of words
{
    lying '' --expect none --format tap $programs
    report_of output >local.tap
    on "./noise 1 12 | $forking 2>&1 | ./noise 2 12" '' --format tap $programs
    report_of output >noisy.tap
}
holds "a noisy line gives the local report ($(grep -c '^not ok' local.tap) failures)" cmp local.tap noisy.tap
on "tee /dev/stderr | $bare" '' demo/three
expect 'a terminal that echoes' 0 '^3 passed, 0 failed$'

on "$bare 2>&1 | tee -a log" '' demo/three
on 'cat log' '' demo/three
expect "an earlier run's lines are no pass" 2 'no target .* answers on the console: the command ended' '!passed'
on "echo '3 passed, 0 failed'" '' demo/three
expect 'nor is a command that is no target' 2 '^\| 3 passed, 0 failed'
on "! grep -qs ,second, seen && $bare 2>&1 | tee seen" "crash:$copy" --timeout-scale 0.02 --timeout 500 --junit report.xml demo/three
expect 'a target that does not come back' 1 '^CRASH demo/three:second' 'did not come back' 'Go on with: .* --from demo/three'
holds 'leaves no green report' xmllint --xpath '//error' report.xml
