# shellcheck shell=sh disable=SC2154
# Generated kernels are valid and the same on every host, and each kind of failure is shrunk.

# properties COMPILER FLAG...: builds ./properties.
properties() {
    set -- "$@" -std=c99 -D_XOPEN_SOURCE=700 -I"$root/poclu" -I"$root/runtime_tests" -I"$build/gen" \
        -idirafter "$build/gen/opencl" "$root/selftest/fixtures/compiler_properties.c"
    for file in "$root"/runtime_tests/57_compiler/lib/*.c; do
        case $file in */trial.c | */describe.c | */groups.c) ;; *) set -- "$@" "$file" ;; esac
    done
    "$@" -lm -o properties
}

properties cc -fsanitize=address,undefined -fno-sanitize-recover=all
run ./properties
expect 'kernels are valid, also after edits, and the interpreter finds each kind of fault' 0 '^hash '
hash=$(cat output)
holds 'a device of OpenCL 1.0 gets nothing optional' \
    test -z "$(grep -El 'long|double|char|short|atomic_|printf|_offset|work_group_[rsb][ec][da]|(int|float)3' least*.cl)"
if has clang; then
    holds 'its kernels are OpenCL C 1.0' clang -fsyntax-only -target spir -cl-std=CL1.0 least*.cl
    holds 'the others are OpenCL C 2.0' clang -fsyntax-only -target spir64 -cl-std=CL2.0 full*.cl
    properties clang
    run ./properties
    expect 'another host compiler gives the same kernels and results' 0 "^$hash"
fi
for host in i686:i386 s390x:s390x; do
    has "${host%:*}-linux-gnu-gcc" "qemu-${host#*:}" || continue
    properties "${host%:*}-linux-gnu-gcc" -static
    run "qemu-${host#*:}" ./properties
    expect "so does ${host%:*}" 0 "^$hash"
done

lied_to() {
    lie=$1
    shift
    run env "$lie" "$kit" --driver "$liar" --expect none "$@"
}
shrunk_lines() { sed -n '/shrunk in/,/^  options /p' output | sed '1d;$d' | wc -l; }

lied_to LIAR=subtraction_assignment_adds compiler/random_arithmetic:2
expect 'a wrong value is shrunk' 1 'gives a wrong value; .* is .*, want ' 'shrunk in' ' -= ' 'local size'
holds 'to a few lines' test "$(shrunk_lines)" -le 8
lied_to LIAR=switch_aborts_compiler --repeat 2 --timeout-scale 1e-5 --timeout 1e7 compiler/random_control_flow
expect 'a soak test has a limited time for each failure' 1 '^CRASH' 'run this case alone' '!shrunk in'
lied_to LIAR=switch_aborts_compiler -j1 compiler/random_control_flow:1 compiler/random_control_flow:5
expect "so is a compiler's crash" 1 '^CRASH' 'shrunk in' 'switch \(' ' 2 crashed'
holds 'which is reported once' test "$(grep -c '^CRASH' output)" = 1

lied_to LIAR_FAULT=crash:clEnqueueCopyImageToBuffer stress/random_programs:images
expect 'a crash in a random program is shrunk' 1 '^CRASH' 'step 0: .* from image' '!step 2'
lied_to LIAR_FAULT=hang:clEnqueueFillBuffer --timeout-scale 0.2 stress/random_programs:one_queue
expect 'so is a hang' 1 '^TIMEOUT' 'step 0: .* fill' '!step 2'
