#!/bin/sh
# emulated_board.sh ARCH FOLDER [PACKAGE...]: unpacks Debian's pocl (or the packages given) for
# arm64, armhf, i386 or s390x, without root, and writes FOLDER/run, which is an --emulator.
set -eu
[ $# -ge 2 ] || { sed -n '2,3s/^# //p' "$0" >&2 && exit 2; }
arch=$1
case $arch in
arm64) triple=aarch64-linux-gnu qemu='qemu-aarch64 -cpu cortex-a53' ;;
armhf) triple=arm-linux-gnueabihf qemu='qemu-arm -cpu cortex-a15' ;;
i386) triple=i686-linux-gnu qemu='' ;;
s390x) triple=s390x-linux-gnu qemu=qemu-s390x ;;
*) echo "emulated_board.sh: the architecture is arm64, armhf, i386 or s390x, not $arch" >&2 && exit 2 ;;
esac
mkdir -p "$2"
board=$(cd "$2" && pwd)
case $board in *[!A-Za-z0-9_./+-]*) echo "emulated_board.sh: $board has characters that a loader's path cannot" >&2 && exit 2 ;; esac
shift 2
[ $# -gt 0 ] || set -- pocl-opencl-icd

mkdir -p "$board/apt/lists/partial" "$board/apt/archives/partial" "$board/root" "$board/bin"
: >"$board/apt/status"
private_apt() {
    apt-get -qq -o APT::Architecture="$arch" -o APT::Architectures="$arch" -o APT::Sandbox::User="$(id -un)" \
        -o Dir::State="$board/apt" -o Dir::State::status="$board/apt/status" -o Dir::Cache="$board/apt" "$@"
}
private_apt update
private_apt install -y --download-only --no-install-recommends ocl-icd-libopencl1 "$@"
for package in "$board"/apt/archives/*.deb; do dpkg -x "$package" "$board/root"; done
rm -rf "$board/apt"
find "$board/root" -type l -lname '/*' ! -lname "$board/*" | while read -r link; do
    ln -sfn "$board/root$(readlink "$link")" "$link"
done

# pocl runs ld for each kernel, and the host's cross linker is far quicker than an emulated one.
libgcc=$(dirname "$("$triple-gcc" -print-libgcc-file-name)")
printf '#!/bin/sh\nunset LD_LIBRARY_PATH\nexec %s-ld -L%s -L/usr/%s/lib "$@"\n' "$triple" "$libgcc" "$triple" >"$board/bin/ld"

multiarch=$(echo "$triple" | sed 's/^i686/i386/')
libraries=$board/root/usr/lib/$multiarch:$board/root/lib/$multiarch
start="$qemu -L $board/root -E LD_LIBRARY_PATH=$libraries"
[ -n "$qemu" ] || start="$board/root/lib/$multiarch/ld-linux.so.2 --library-path $libraries"
for vendor in "$board"/root/etc/OpenCL/vendors/*.icd; do break; done
# shellcheck disable=SC2016 # for the script that this writes
printf '#!/bin/sh\nexport PATH=%s/bin:"$PATH" OCL_ICD_VENDORS=%s\nexec %s "$@"\n' "$board" "$vendor" "$start" >"$board/run"
chmod +x "$board/run" "$board/bin/ld"
