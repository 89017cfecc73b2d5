# shellcheck shell=sh disable=SC2154
# Checks, cases and skips, as a test's author meets them.
build_demo "$work/demo/alone/demo/three" "$work/demo/alone/demo/skips" "$work/demo/alone/wrong/checks" "$work/demo/alone/loose/skip_then_fail"

run "$demo" demo
expect 'working programs pass' 0 '^5008 passed, 0 failed, 3 skipped$'
run "$demo" --verbose demo/skips
expect 'all skipped is 77' 77 'needs cl_khr$' 'needs OpenCL 9.1' 'needs the future' '!after'

run "$demo" wrong
expect 'wrong data says where and how' 1 'checks.c:12: 16 of 64 bytes differ; \[48\] is 0xa5 \(never written\), want 0x30'
expect 'a wrong code has both names' 1 'clEnqueueCopyBuffer returned CL_MEM_COPY_OVERLAP, want CL_INVALID_EVENT'
expect 'a missing error' 1 'clFlush returned CL_SUCCESS, want CL_INVALID_VALUE'
expect 'a failed creation' 1 'clCreateBuffer returned CL_INVALID_BUFFER_SIZE, want CL_SUCCESS'
expect 'a leak' 1 'FAIL wrong/checks:leak' 'never releases what it got from clCreateUserEvent'
expect 'a case or a test with no check' 1 'the case checks nothing' 'the test checks nothing'
expect 'a flagged case goes on, and fails' 1 'FAIL wrong/checks:flagged' '^  went on'
expect 'a write past an output' 1 'wrote byte 8 of argument 0, which has only 8'
expect 'the build log' 1 'its log:' 'in the log'
expect 'bad names' 1 'two cases with this name' "'with space' cannot be the name"
expect 'no failure hides a later case' 1 '^2 passed, 13 failed$'

run "$demo" loose/proves_nothing
expect "poclu's set-up is no check, and a comparison keeps its types" 1 '^1 passed, 6 failed$' \
    'is -5, want at least 1' '3 of 4 elements differ'
for check in 'CHECK_EQUAL(0.9f, 0.1f)' 'CHECK_AT_LEAST(1, 1.5)' 'CHECK_ARRAY((void *)argv, (void *)argv, 1)' \
    'CHECK_ARRAY((char *)argv, (int *)argv, 1)'; do
    printf '#include "poclu.h"\nint main(int argc, char **argv) { %s; return poclu_done(); }\n' "$check" >loose.c
    run cc -I"$root/poclu" -I"$build/gen" -I"$build/gen/opencl" loose.c "$build/libpoclu.a" -pthread -lm -ldl
    expect "$check does not build" 1 'this_check_takes'
done

mkdir locales
if localedef -i de_DE -f ISO-8859-1 locales/comma 2>/dev/null; then
    export LOCPATH="$PWD/locales"
else
    echo "skip $group: needs the sources of locales"
fi
run env LC_ALL=comma LIAR_FAULT=float_mode:clFlush,locale:clFlush,timer:clFlush "$demo" --driver "$liar" loose/host_state
expect "a driver's rounding mode, locale and timer do not reach the test" 0 '^3 passed'
unset LOCPATH

alone=$work/demo/alone
run "$alone/loose/skip_then_fail"
expect 'alone: a skip inside a case hides no later failure' 1 '^skip optional' '^FAIL broken'
run "$demo" --no-fork loose/skip_then_fail
expect 'nor with --no-fork' 1 '^FAIL broken'
cc -I"$root/poclu" -I"$build/gen" -I"$build/gen/opencl" "$root/selftest/programs/13_loose/skip_then_fail.c" \
    "$build/libpoclu.a" -pthread -lm -ldl -o own_main
run ./own_main
expect 'nor with a main of its own' 1 '^FAIL broken'
run nm own_main
expect 'a test with no kernel links no code for builds or packs' 0 ' poclu_case_open$' '! poclu_(build|load_packed|pack_read)$'
run "$alone/demo/three" --trace second
expect 'alone: one case, traced' 0 '^ok second' '!first' 'three.c:13: clEnqueueCopyBuffer\(.*size=64' 'clEnqueueCopyBuffer -> CL_SUCCESS'
run "$alone/demo/three" nothing
expect 'alone: no such case' 2 'no case'
run "$alone/wrong/checks" accepted
expect 'alone: 1 is a failure' 1 'FAIL accepted'
run "$alone/demo/skips"
expect 'alone: 77 is a skip' 77
run env LIAR_FAULT=error:clCreateCommandQueue "$alone/demo/three" --driver "$liar"
expect 'alone: 99 is blocked' 99 'three.c:6: clCreateCommandQueue returned CL_OUT_OF_RESOURCES'
run env LIAR_FAULT=exit:clEnqueueCopyBuffer "$alone/demo/three" --driver "$liar"
expect "alone: a driver's exit(0) fails" 1 'exit\(\) during clEnqueueCopyBuffer'
run env LIAR_FAULT=crash:clEnqueueCopyBuffer "$alone/demo/three" --driver "$liar"
expect 'alone: a crash names its call' 139 'three.c:13: SIGSEGV during clEnqueueCopyBuffer'

build_in threads CFLAGS='-O1 -g -fsanitize=thread' EXTRA_TESTS=selftest/programs STAGES=demo all "$work/threads/libliar.so"
for mode in '' late_callbacks; do
    # The real driver is not built for TSan, which also needs addresses to be where it expects.
    run env LIAR=$mode TSAN_OPTIONS=ignore_noninstrumented_modules=1 setarch "$(uname -m)" -R \
        "$work/threads/clbringup" --driver "$work/threads/libliar.so" --repeat 3 demo/callbacks
    expect "callbacks and threads under TSan${mode:+, $mode}" 0 '^6 passed'
done
