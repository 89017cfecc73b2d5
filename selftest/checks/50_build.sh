# shellcheck shell=sh disable=SC2154
# Packages, and builds that follow each kind of change. All of it happens outside the checkout.
run in_project dist O="$PWD/made"
tar xzf made/clbringup-*.tar.gz
mv clbringup-* unpacked
out=$PWD/out
made() { run make --no-print-directory -C unpacked -j"$jobs" O="$out" STAGES='platform kernel' CFLAGS=-O0 "$@"; }

made all check ARGS='platform/basics kernel/kernels_in_program'
expect 'the tarball builds and runs, out of tree' 0 ' 0 failed'
holds 'and leaves its sources clean' test ! -e unpacked/build
made
expect 'nothing is built twice' 0 '!CC|LD'
sleep 1
touch unpacked/runtime_tests/lib/query.h
made
expect 'a header rebuilds its users' 0 'CC .*10_platform/basics.c' '!CC poclu/'
sed 's/twice(2)/twice(3)/' "$root/kernels/two_kernels.cl" >unpacked/kernels/two_kernels.cl
made check ARGS=kernel/kernels_in_program
expect 'a kernel rebuilds its test' 2 'CC .*kernels_in_program.c' '!CC .*basics.c' 'is 0x06, want 0x04'
rm unpacked/runtime_tests/45_kernel/kernels_in_program.c
made check ARGS=--list
expect 'a test that is gone leaves the binary' 0 'kernel/basics' '!kernels_in_program'
made CPPFLAGS="-DQUOTED='\"a b\"'" STAGES=platform
expect 'flags rebuild all' 0 'CC poclu/calls.c' 'CC .*10_platform/basics.c'

made install STAGES=platform PREFIX=/opt/kit DESTDIR="$PWD/staged"
holds 'DESTDIR stages an install' grep -x prefix=/opt/kit staged/opt/kit/lib/pkgconfig/poclu.pc
made install STAGES=platform PREFIX="$PWD/prefix"
run prefix/bin/clbringup platform/basics
expect 'the installed binary runs' 0 ' 0 failed'
run prefix/bin/clbringup-record -o recorded.c -- prefix/bin/clbringup --no-fork platform/basics
expect 'the installed recorder finds its layer' 0 'no launch was recorded' '!no OpenCL call'
if has pkg-config; then
    for program in pocl_style three; do
        # shellcheck disable=SC2046 # a list of words
        run cc -Wall -Wextra -Werror -o $program "$root/selftest/programs/10_demo/$program.c" \
            $(PKG_CONFIG_PATH=prefix/lib/pkgconfig pkg-config --cflags --libs poclu)
        [ "$status" != 0 ] || run ./$program
        expect "$program.c builds on the installed library, and passes" 0
        run env POCLU_DRIVER="$liar" LIAR_FAULT=thread_exit:clFlush ./$program
        expect "and fails on a driver's exit(0)" 1 'during clFlush'
    done
fi
made uninstall PREFIX="$PWD/prefix"
holds 'uninstall leaves no file' test -z "$(find prefix -type f)"

if has git; then
    (cd unpacked && git init -q && git add . && git -c user.name=selftest -c user.email=selftest@example.invalid commit -qm all)
    git clone -q "file://$PWD/unpacked" cloned
    run make -C cloned -j"$jobs" setup install check STAGES=platform ARGS=platform/basics CFLAGS=-O0 PREFIX="$PWD/from_clone"
    expect 'a clone builds, installs and runs, and setup has nothing to do' 0 ' 0 failed' '!setup:'
fi
run make -C unpacked O="$PWD/none" CC=false
expect 'a build that cannot start says what it needs' 2 'make setup'

mkdir sdk && cp -RL "$build/gen/opencl/CL" sdk/CL
grep -v CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED "$build/gen/opencl/CL/cl.h" >sdk/CL/cl.h
run make -C unpacked O="$PWD/old" OPENCL_INCLUDE="$PWD/sdk"
expect "OPENCL_INCLUDE wins over the system's headers, and old ones are told the minimum" 2 'too old.*2020.12.18'
run make -C unpacked O="$PWD/old" OPENCL_INCLUDE="$PWD/sdk/CL"
expect 'a folder without headers is refused' 2 'holds no CL/cl.h'
