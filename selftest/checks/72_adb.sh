# shellcheck shell=sh disable=SC2154
# --adb, against a stand-in for adb whose device is a folder here. No Android device is involved.
has busybox || exit 0
build_demo
mkdir bin device
for applet in sh id mkdir cat chmod md5sum mv rm tar; do ln -s "$(command -v busybox)" "bin/$applet"; done
ln -s "$(command -v ld)" bin/ld
cat >adb <<END
#!/bin/sh
[ "\$1 \$2 \$3" = '-s phone shell' ] || { echo "adb: device '\$2' not found" >&2 && exit 1; }
cd / && PATH='$PWD/bin' exec /bin/sh -c "\$(printf '%s\n' "\$4" | sed 's|/data/local/tmp|$PWD/device|')"
END
chmod +x adb
on_phone() { run env PATH="$PWD:$PATH" O="$work/demo" "$root/run_tests.sh" --adb phone --driver "$liar" "$@"; }

export LIAR_FAULT=crash:clEnqueueCopyBuffer
on_phone demo/three
unset LIAR_FAULT
expect 'a run' 1 '^CRASH demo/three:second' '^2 passed, 1 failed$' 'again: .*run_tests.sh --adb phone '
holds 'from /data/local/tmp' test -x device/clbringup-*/clbringup-*
on_phone --record-kernels pack demo/with_kernel
export LIAR=no_compiler
on_phone --expect none --kernels pack demo/with_kernel
expect 'a pack comes from the device, and goes to it' 0 '^2 passed, 0 failed$'
holds 'and leaves nothing there' test "$(find device -type f | wc -l)" = 1
run env CLBRINGUP_ADB="$PWD/adb" O="$work/demo" "$root/run_tests.sh" --adb other demo/three
expect 'an unknown device' 2 "device 'other' not found" 'cannot reach other'
