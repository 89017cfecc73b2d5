# shellcheck shell=sh disable=SC2154,SC2034
# clbringup-record, on an application that uses each kind of object, with the layer that breaks one kernel.
build_in recorder HOST_CFLAGS="$SANITIZERS" "$work/recorder/record/properties"
mkdir include tests
printf '#include "loop.h"\ninside\n' >include/loop.h
for parser in literal comment journal includes spirv; do
    run "$work/recorder/record/properties" $parser
    expect "property: $parser" 0 "^$parser: [1-9][0-9]+ rounds"
done

run in_project O="$work/daily" CFLAGS=-O0 recorder "$work/daily/libpoclu.a"
recorder=$work/daily/clbringup-record
run nm -D "$work/daily/libclbringup-record.so"
expect 'the layer has the entry points of old and new loaders' 0 ' T clInitLayer$' ' T clInitLayerWithProperties$'
cc -I"$root/poclu" -I"$work/daily/gen" -I"$work/daily/gen/opencl" "$root/selftest/fixtures/application.c" \
    "$work/daily/libpoclu.a" -pthread -lm -ldl -o application
cc -I"$work/daily/gen/opencl" -w -shared -fPIC "$root/selftest/fixtures/bad_kernel_layer.c" -o bad.so
printf '#define FACTOR 1.5f\n#define FIRST 0\n' >include/factor.h
cases_in() { sed -n 's/.*CASE("\(.*\)").*/\1/p' "$1" | sort | tr '\n' ' '; }

./application all 3 >plain
# shellcheck disable=SC2016 # text that must stay text
hostile='*/ #error ??/
\ %n $(touch hit) "'
run sh -c '"$@" >recorded' - "$recorder" -o tests/all.c -- ./application all 3 "$hostile"
expect "the exit code is the application's, and what was left out is named" 3 \
    'not recorded: launches of gated when a user event' 'not compared.*argument 0 .*of address' 'talk may print' \
    'not compared.*argument 1 .*of queue_up' '!argument 0 .*of queue_up'
holds 'its output is the same, and a kernel prints once' cmp plain recorded
holds 'each kind of launch is a case' test "$(cases_in tests/all.c)" = \
    'add.1 add.2 address.1 cached.1 hidden.1 items.1 linked.1 paint.1 queue_up.1 reverse.1 scale.1 scale.2 talk.1 '
cksum tests/* >sums
run "$recorder" -o tests/all.c -- touch ran
expect 'a file that is there is refused' 2 'never overwritten'
echo mine >other.c.data
run "$recorder" -o other.c -- touch ran
expect 'and so is its data file' 2 'never overwritten'
holds 'with nothing run, changed or left behind' test "$(cksum tests/*) $(cat other.c.data)" = "$(cat sums) mine" -a ! -e ran -a ! -e other.c
for words in '-o a.c' '-o a.txt true' '-o absent/a.c true' '-o a.c --limit 0 true' '-o a.c --limit 1x true' \
    '-o a.c --limit 1 --limit 2 true' '-o a.c --what true'; do
    # shellcheck disable=SC2086 # a list of words
    run "$recorder" $words
    expect "wrong use: $words" 2 '^clbringup-record: '
done
run "$recorder" -o none.c -- true
expect 'an application with no OpenCL gives no file' 0 'no OpenCL call was seen' 'there is no none.c'
run "$recorder" -o none.c -- ./application native
expect 'a native kernel is named' 0 'not recorded: native kernels'

run "$recorder" -o tests/limited.c --limit 1 -- ./application large
expect 'at the size limit, the recording stops and the application goes on' 0 'its limit of 1 MB' '^sum ' 'has 1 case'
peak_of() { "$recorder" -o "$1" --keep add.777 -- ./application many "$2" 2>output | sed -n 's/^peak //p'; }
./application many 1 >/dev/null
few=$(peak_of few.c 2000) many=$(peak_of tests/many.c 20000)
holds 'memory is flat at ten times the launches' test "$many" -lt $((few + 2048))
holds 'few of them are kept, and the one that was asked for' test "$(cases_in tests/many.c)" = \
    'add.1 add.10 add.100 add.1000 add.10000 add.2 add.3 add.4 add.777 '
holds 'the file says so' grep '9 cases stand for 20000 launches' tests/many.c
holds 'their common input is stored once' test "$(wc -c <tests/many.c.data)" = $((9 * 1024))

# Debian 12's pocl takes no SPIR-V.
if "$kit" il/basics >/dev/null 2>&1 && has clang-15 llvm-spirv-15; then
    echo 'kernel void from_il(global int *x) { x[get_global_id(0)] *= 3; }' >il.cl
    clang-15 -c -target spir64 -cl-std=CL1.2 -emit-llvm il.cl -o il.bc && llvm-spirv-15 --spirv-max-version=1.0 il.bc -o il.spv
    run "$recorder" -o tests/spirv.c -- ./application spirv il.spv
    expect 'SPIR-V is recorded' 0 'has 1 case'
fi

export OPENCL_LAYERS="$PWD/bad.so"
run env BAD_KERNEL=reverse BAD_WAY=crash "$recorder" -o tests/crash.c -- ./application all
expect 'a crash is passed on, and the recording ends with that launch' 134 'ended in the launch reverse.1'
run env BAD_KERNEL=add BAD_WAY=crash BAD_FROM=500 "$recorder" -o tests/late.c -- ./application many 1000
expect 'also with one that was not to be kept' 134 'ended in add\.[0-9]+\. The last case' '--keep add\.'
BAD_KERNEL=paint BAD_WAY=hang "$recorder" -o tests/hang.c -- ./application all >output 2>&1 &
wait_for '^hangs' output
kill $!
wait $! 2>/dev/null
status=$?
expect 'a hang ends with a signal, and is recorded' 143 'ended in the launch paint.1'

rm -r include
run in_project O="$work/daily" CFLAGS=-O0 WERROR=1 STAGES=extra EXTRA_TESTS="$PWD/tests" "$work/daily/clbringup"
expect 'the recordings build, and their text stays text' 0 '!warning'
replay() { run "$work/daily/clbringup" -j1 --expect none --format tap "$@"; }
replay extra
expect 'they pass on a working driver, with no included file' 0 ' passed, 0 failed' '!SKIP'
for kernel in scale hidden reverse paint linked; do
    BAD_KERNEL=$kernel replay extra/all
    expect "a lie in $kernel is named" 1 "argument [0-9] .*of $kernel differs" '\[[0-9]+\] is .*, want '
    holds 'and no other kernel is' test "$(sed -n 's/^not ok.*:\([a-z]*\)\..*/\1/p' output | sort -u)" = $kernel
done
BAD_KERNEL=reverse BAD_WAY=crash replay extra/crash
expect 'the recording of a crash crashes again' 1 '^not ok .*:reverse.1' '3 passed'
BAD_KERNEL=add BAD_WAY=crash replay 'extra/late:*.last'
expect 'so do the last calls' 1 '^not ok .*:add.*last' CRASH

# Rounding may differ between drivers, and no more than that.
mkdir near
sed 's/FACTOR 1.5f/FACTOR 1.50001f/' tests/all.c >near/close.c
sed 's/FACTOR 1.5f/FACTOR 1.501f/' tests/all.c >near/far.c
sed 's/FIRST 0/FIRST 1/' tests/all.c >near/shifted.c
for name in close far shifted; do cp tests/all.c.data near/$name.c.data; done
run in_project O="$work/daily" CFLAGS=-O0 STAGES=extra EXTRA_TESTS="$PWD/near" "$work/daily/clbringup"
replay extra/close:scale.1 extra/far:scale.1
expect 'floats have a tolerance' 1 '^ok .*close:scale' '^not ok .*far:scale' 'want .* within '
replay extra/close:items.1 extra/shifted:items.1
expect 'in a struct too, where integers have none' 1 '^ok .*close:items' '^not ok .*shifted:items' 'is 1, want 0 within 0$'
