# shellcheck shell=sh disable=SC2154
# The ways to reach a driver, and drivers that lack things.
build_demo
mock() { cc -I"$build/gen/opencl" -fPIC "$root/selftest/fixtures/mock_driver.c" "$@"; }
mock -shared -o plain.so
mock -shared -DMOCK_ICD -o icd.so
mock -shared -DMOCK_UNWRITTEN -o unwritten.so
no_queue='three.c:6: the driver has no clCreateCommandQueue$'

run "$demo" --driver ./plain.so demo/three
expect 'an absent export' 1 '^BLOCKED demo/three' "$no_queue"
run "$demo" --driver ./icd.so demo/three
expect 'a NULL slot, in a table that ends early' 1 "$no_queue"
run env MOCK=icd2 "$demo" --driver ./icd.so demo/three
expect 'an ICD 2 driver' 1 "$no_queue"
echo "$PWD/icd.so" >mock.icd
run env OCL_ICD_VENDORS="$PWD/mock.icd" "$demo" demo/three
expect 'a NULL slot behind the loader' 1 "$no_queue"
run "$demo" --driver ./unwritten.so demo/three
expect 'a driver with undefined symbols' 1 'exit\(127\) during clCreateContext' 'nobody_wrote_this'
run env MOCK=no_errcode "$demo" --driver ./plain.so demo/three
expect 'errcode_ret left alone' 1 'clCreateContext did not set errcode_ret'
run "$demo" --driver "$(cat "$OCL_ICD_VENDORS")" demo/three
expect 'a real ICD with no loader' 0 '^3 passed'

run env MOCK=no_platform "$demo" --driver ./icd.so
expect 'no platform' 2 'no OpenCL platform: clGetPlatformIDs returned CL_PLATFORM_NOT_FOUND_KHR'
mkdir nothing
run env OCL_ICD_VENDORS="$PWD/nothing" "$demo"
expect 'no driver behind the loader' 2 'no OpenCL platform' 'Install a driver'
run env MOCK=no_device "$demo" --driver ./plain.so
expect 'no device' 2 'no OpenCL device' 'mock: clGetDeviceIDs returned CL_DEVICE_NOT_FOUND'
run "$demo" --driver ./missing.so
expect 'no such library' 2 'cannot use ./missing.so as a driver: .*No such file'
run "$demo" --driver libm.so.6
expect 'a library that is no driver' 2 'neither clGetPlatformIDs nor clIcdGetPlatformIDsKHR'
# Byte 18 of an ELF file names its machine.
cp plain.so foreign.so
printf '\026' | dd of=foreign.so bs=1 seek=18 conv=notrunc 2>/dev/null
run "$demo" --driver ./foreign.so
expect 'a library for another architecture' 2 'foreign.so .*another architecture'

export POCL_DEVICES='pthread pthread'
run "$demo" --devices
expect '--devices' 0 '^0 +cpu +.*Portable' '^1 +cpu'
for spec in 1 CPU portable; do
    run "$demo" --device $spec demo/three
    expect "--device $spec" 0 '^3 passed'
done
for spec in 2 gpu 'no such name'; do
    run "$demo" --device "$spec" demo/three
    expect "--device $spec is none" 2 "no device matches '$spec'"
done
run env CL_PLATFORM_INDEX=0 CL_DEVICE_INDEX=1 CL_DEVICE_TYPE=CL_DEVICE_TYPE_CPU "$demo" demo/three
expect "the CTS's variables" 0 '^3 passed'
for setting in CL_PLATFORM_INDEX=1 CL_DEVICE_INDEX=2 CL_DEVICE_TYPE=gpu CL_DEVICE_INDEX=x; do
    run env $setting "$demo" demo/three
    expect "$setting is none" 2 "${setting%=*}"
done
unset POCL_DEVICES

mock -c -o mock.o
ar rcs libmock.a mock.o
build_in linked CFLAGS=-O0 EXTRA_TESTS=selftest/programs STAGES='demo wrong' DRIVER_LIB="$PWD/libmock.a"
run "$work/linked/clbringup" demo/three
expect 'an unfinished static driver' 1 "$no_queue"
holds 'and no dlopen' sh -c "! nm '$work/linked/clbringup' | grep -w dlopen"

build_in linked CFLAGS=-O0 EXTRA_TESTS=selftest/programs STAGES='demo wrong' DRIVER_LIB="$liar" NO_FORK=1
holds 'a build with no fork' sh -c "! nm '$work/linked/clbringup' | grep -w -e fork -e dlopen"
"$work/linked/clbringup" --format tap 2>/dev/null | verdicts >one_process
"$demo" --format tap demo wrong | verdicts >processes
run diff one_process processes
expect 'gives the same verdicts' 0
run env LIAR_FAULT=exit:clEnqueueCopyBuffer "$work/linked/clbringup" demo/three
expect "and no pass for a driver's exit(0)" 1 'running demo/three' 'exit\(\) during clEnqueueCopyBuffer'
