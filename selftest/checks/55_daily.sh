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
expect 'a reproducer shows the same failure' 1 '1 of 4 elements differ; \[3\] is 0x00000004, want 0x00000005'
holds 'with none of the kit' sh -c '! grep -i -e poclu -e "#include \"" repro.c'
mine repro TEST=extra/loose:second REPRO="$PWD/repro.c"
reproduced "$liar"
expect 'a reproducer passes on a sound driver' 0 '^ok$'
holds 'and holds only its case' sh -c '! grep "CASE(\"third" repro.c'
run env LIAR_FAULT=error:clEnqueueCopyBuffer ./a.out
expect 'and fails on the broken one' 1 'clEnqueueCopyBuffer\(.*\) returned CL_OUT_OF_RESOURCES'
run env LIAR_FAULT=exit:clEnqueueCopyBuffer ./a.out
expect "a driver's exit(0) is no pass" 1 'the driver called exit'
mine repro TEST=extra/loose:secnod REPRO="$PWD/repro.c"
reproduced -lOpenCL
expect 'nor is a case that does not exist' 2 'there is no case secnod'
mine repro TEST=extra/loose
expect 'repro asks for a case' 2 'name one case'

ours() { run in_project O="$work/daily" CFLAGS=-O0 repro REPRO="$PWD/repro.c" "$@"; }
ours TEST=math/power:hypot.float INPUTS=1000
reproduced -lOpenCL
expect 'a reproducer of the math stage needs no -lm' 0 '^ok$'

case=stress/random_programs:one_queue
run env LIAR=read_offset_aligned "$kit" --driver "$liar" $case
complaint=$(sed -n 's/.*: \(host.* want 0x..\), after these calls:$/\1/p' output)
ours LIAR=read_offset_aligned TEST=$case ARGS="--driver '$liar'"
holds 'a reproducer of a stress case holds only the shrunk calls' \
    test "$(grep -c clEnqueue repro.c)" = 1 -a "$(wc -l <repro.c)" -lt 160
reproduced -lOpenCL
expect 'they pass on a sound driver' 0 '^ok$'
reproduced "$liar"
run env LIAR=read_offset_aligned ./a.out
holds "and fail on the liar, at the kit's byte" test "$status $(cat output)" = "1 FAIL $complaint"
ours LIAR_FAULT=crash:clEnqueueCopyImageToBuffer TEST=stress/random_programs:images ARGS="--driver '$liar'"
holds 'a crash shrinks too' test "$(grep -o 'OK(clEnqueue[A-Za-z]*' repro.c)" = 'OK(clEnqueueCopyImageToBuffer'
ours TEST=$case
reproduced -lOpenCL
expect 'a stress case that passes is written whole' 0 '^ok$'
ours TEST=$case ARGS='--driver ./absent.so'
expect 'repro refuses a driver that is not there' 2 'cannot use ./absent.so'

for program in $("$kit" --list | sed -n '/basics/p; /^stress\//p; /^math\/power/p; /^image\/box_errors/p; /suggested_size/p'); do
    [ "$program" = stress/random_programs ] && case=one_queue || case=any
    ours TEST="$program:$case"
    [ "$status" != 0 ] || run cc -I"$build/gen/opencl" repro.c -lOpenCL
    [ "$status" = 0 ] || echo "$program"
done >failed
mv failed output
holds 'reproducers of every stage compile, and link with only -lOpenCL' test ! -s output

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
