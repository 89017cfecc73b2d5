# shellcheck shell=sh disable=SC2154
# Kernels for a device with no compiler.
build_demo "$work/demo/libpaper.so"
bare() { run env LIAR=no_compiler "$demo" --driver "$liar" --expect none "$@"; }

bare demo/three demo/with_kernel
expect 'with no pack, kernels skip and the rest runs' 0 'needs a compiler, or --kernels' '^3 passed, 0 failed, 2 skipped'
run "$demo" --record-kernels pack demo/with_kernel
bare --kernels pack --trace demo/with_kernel
expect 'a recorded pack stands in for the compiler' 0 '^2 passed' 'clCreateProgramWithBinary' '!clCreateProgramWithSource'
holds "its sums are cksum's" grep -xF "$(cksum pack/*.bin | sed 's|pack/||')" pack/index
bare --kernels pack wrong/checks:overrun
expect 'a stale pack' 1 'BLOCKED' 'has no [0-9a-f]+.bin: it is stale'

run env LIAR=binaries_are_source "$demo" --driver "$liar" --kernels "$root/selftest/fixtures/pack_0.1" --trace demo/with_kernel
expect 'a pack that 0.1 wrote' 0 '^2 passed' 'clCreateProgramWithBinary' '!clCreateProgramWithSource'

damaged() {
    rm -rf damaged && cp -R pack damaged
    (cd damaged && eval "$2")
    bare --kernels damaged demo/with_kernel
    expect "$1" "$3" "$4"
}
edit() { sed "$1" index >edited && mv edited index; }
# shellcheck disable=SC2016 # expanded in the copy
{
    damaged 'an index with CRLF and blank lines' 'edit "s/$/\r\n/"' 0 '^2 passed'
    damaged 'a truncated binary' 'for f in *.bin; do head -c 100 $f >cut; mv cut $f; done' 2 'bin is cut short or changed'
    damaged 'a missing binary' 'rm *.bin' 2 'the pack is not whole'
    damaged 'a truncated index' 'edit "\$d"' 2 'it is cut short'
    damaged 'no index' 'rm index' 2 'is not a kernel pack'
    damaged 'a later format' 'edit "1s/1/2/"' 2 'not version 1'
    damaged "another driver's pack" 'edit "s/^platform: .*/platform: Other/"' 2 "recorded on 'Other'"
    damaged 'another address width' 'edit "s/bits: .*/bits: 32/"' 2 'is for 32 address bits'
}
: >file
run "$demo" --record-kernels file/pack demo/with_kernel
expect 'a pack that cannot be written' 2 'cannot make file/pack'

for lie in no_compiler embedded; do
    run env LIAR=$lie "$kit" --driver "$liar" --expect none --record-kernels "by_$lie" language/control_flow
done
holds 'with no compiler, recording saves the sources that it would build' \
    sh -c 'ls by_no_compiler/*.cl && diff -r -x "*.bin" -x index by_no_compiler by_embedded'

offline() { run sh "$root/tools/pack/make_pack.sh" "$work/demo" "$@" demo/with_kernel; }
description=$root/tools/pack/device.txt
# A vendor's compiler, which here looks up what pocl made.
cat >vendor <<END
#!/bin/sh
[ "\$1" = --mode=binary ] && [ -f "\${2#--source=}" ] && . "\${4#--cl-device-info=}" &&
    [ "\$CL_DEVICE_ADDRESS_BITS" = 64 ] && cp "$PWD/pack/\$(basename -- "\$2" .cl).bin" "\${3#--output=}"
END
chmod +x vendor
offline by_vendor "$description" ./vendor binary
expect "a pack by a vendor's compiler, with no device" 0 '1 programs compiled, 1 refused'
bare --kernels by_vendor demo/with_kernel
expect 'runs' 0 '^2 passed'
printf 'cl_device_address_bits = 64\r\nCL_DEVICE_COLOUR=1\r\n' >bad.txt
offline unmade bad.txt ./vendor binary
expect 'a bad description' 2 'bad.txt:2: CL_DEVICE_COLOUR is no query'
printf 'CL_DEVICE_NAME="%s(date)"\n' '$' >bad.txt
offline unmade bad.txt ./vendor binary
expect "or one that a compiler's shell would expand" 2 'bad.txt:1: a text cannot hold'
offline pack "$description" ./vendor binary
expect 'a recorded pack is not overwritten' 2 'choose another folder'

if has clang-15 llvm-spirv-15; then
    offline spirv "$description" '' spir-v
    expect 'a SPIR-V pack' 0 '1 programs compiled, 1 refused'
    holds 'holds a module' sh -c 'od -An -tx1 -N4 spirv/*.bin | grep "03 02 23 07"'
    run env LIAR=version_1_1 "$demo" --driver "$liar" --expect none --kernels spirv demo/with_kernel
    expect 'which a device without SPIR-V never sees' 2 'holds SPIR-V, which the device does not take'
fi
