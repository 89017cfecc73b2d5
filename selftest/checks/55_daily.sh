# shellcheck shell=sh disable=SC2154
# From a bug report to a test, a reproducer, and the commit that broke it.
mkdir private
mine() { run in_project O="$work/daily" CFLAGS=-O0 STAGES='regression extra' EXTRA_TESTS="$PWD/private" "$@"; }
file=private/90_regression/my_bug.c

mine new-test NAME=my_bug
mine check ARGS=regression/my_bug
expect 'a new test is found, and fails until it is filled in' 2 '^FAIL regression/my_bug:result' 'delete this line'
grep -v 'FAIL(' $file >filled.c
cp filled.c $file
mine new-test NAME=My-Bug
expect 'new-test refuses a name that is taken' 2 'is there already'
holds 'and overwrites nothing' cmp filled.c $file
mine new-test NAME=../escape
expect 'new-test refuses a bad name' 2 'letters, digits'
cp "$root/selftest/programs/10_demo/three.c" private/loose.c
mine check ARGS='regression/my_bug extra'
expect 'filled in, it passes beside a loose private test' 0 '^4 passed, 0 failed'

sed 's/want\[\] = {1, 2, 3, 4}/want[] = {1, 2, 3, 5}/' filled.c >$file
reproduced() {
    [ "$status" != 0 ] || run cc -I"$build/gen/opencl" repro.c "$@"
    [ "$status" != 0 ] || run ./a.out
}
mine repro TEST=regression/my_bug:result REPRO="$PWD/repro.c"
reproduced -lOpenCL
expect 'a reproducer shows the same failure' 1 'byte 12 is 0x4, want 0x5'
is_short() { [ "$(wc -l <repro.c)" -le "${1:-80}" ] && ! grep -i -e poclu -e '#include "' repro.c; }
holds 'in 80 lines, with none of the kit' is_short
mine repro TEST=extra/loose:second REPRO="$PWD/repro.c"
reproduced "$liar"
expect 'a reproducer passes on a working driver' 0 '^ok$'
run env LIAR_FAULT=error:clEnqueueCopyBuffer ./a.out
expect 'and fails on the broken one' 1 'line [0-9]+: error -5$'
run env LIAR_FAULT=exit:clEnqueueCopyBuffer ./a.out
expect "a driver's exit(0) is no pass" 1 'the driver called exit'
mine repro LIAR_FAULT=crash:clEnqueueCopyBuffer TEST=extra/loose:second REPRO="$PWD/repro.c" ARGS="--driver '$liar'"
run grep -A1 'This does not return' repro.c
expect 'the reproducer of a crash ends with that call' 0 clEnqueueCopyBuffer
rm repro.c
mine repro TEST=extra/loose:secnod REPRO="$PWD/repro.c"
expect 'repro refuses a misspelt case' 2 secnod
holds 'and writes no file' test ! -e repro.c
mine repro TEST=extra/loose
expect 'repro asks for a case' 2 'name one case'

ours() { rm -f repro.c a.out && run in_project O="$work/daily" CFLAGS=-O0 repro REPRO="$PWD/repro.c" "$@"; }
ours TEST=math/power:hypot.float INPUTS=1000
holds 'the reproducer of a sweep that passes has 80 lines at most' is_short
reproduced -lOpenCL
expect 'and needs no -lm' 0 '^ok$'
ours LIAR=modf_whole_part_floored TEST=math/two_results:modf.float ARGS="--driver '$liar'"
holds 'so has that of a sweep that fails' is_short
reproduced "$liar"
expect 'which passes on a working driver' 0 '^ok$'
run env LIAR=modf_whole_part_floored ./a.out
expect 'and fails with the wrong input' 1 ', want '

case=stress/random_programs:one_queue
ours LIAR=read_offset_aligned TEST=$case ARGS="--driver '$liar'"
holds 'a reproducer of a stress case is short' is_short 160
reproduced "$liar"
expect 'it passes on a working driver' 0 '^ok$'
run env LIAR=read_offset_aligned ./a.out
expect 'and fails on the liar' 1 'byte [0-9]+ is '
ours TEST=$case ARGS='--driver ./absent.so'
expect 'repro refuses a driver that is not there' 2 'cannot use ./absent.so'

ours TEST=event/callback_calls:query_status
expect 'a case with callbacks is its sources, joined' 0 "holds the test's sources"
reproduced -lOpenCL -lm
expect 'they pass on a working driver' 0
run env POCLU_DRIVER="$liar" LIAR_FAULT=error:clSetEventCallback ./a.out
expect 'and fail on a broken one' 1 'clSetEventCallback returned CL_OUT_OF_RESOURCES'
for program in math/power stress/random_programs image/transfer_errors; do
    ours TEST=$program:any OCL_ICD_VENDORS=/dev/null
    [ "$status" != 0 ] || run cc -I"$build/gen/opencl" -w repro.c -lOpenCL -lm
    expect "with no device, the sources of $program are joined" 0
done

has git || exit 0
git init -q driver
cd driver || exit
commit() { git add -A && git -c user.name=selftest -c user.email=selftest@example.invalid commit -qm "$1"; }
change() { sed "$1" mock.c >changed && mv changed mock.c; }
cp "$root/selftest/fixtures/mock_driver.c" mock.c
printf '*.so\noutput\n' >.gitignore
for step in 1 2 3 4 5 6 7 8; do
    echo $step >step
    case $step in
    3) change 's/mood("no_device")/!mood("no_device")/' ;;
    5) change 's/!mood("no_device")/mood("no_device")/' ;;
    6) change 's/!mood("no_errcode")/mood("no_errcode")/' ;;
    esac
    commit "step $step"
done
git bisect start HEAD HEAD~7 >/dev/null
run git bisect run sh -c "cc -I'$build/gen/opencl' -shared -fPIC mock.c -o driver.so || exit 125
    '$kit' --bisect --driver ./driver.so context/basics:create"
expect 'git bisect finds the commit, past some with no device' 0 'no OpenCL device' 'is the first bad commit' '^    step 6$'
