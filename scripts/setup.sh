#!/bin/sh
# setup.sh [selftest] [lint] [bare-metal] [other-systems] [wine]: installs what is missing. With apt if we may; else from conda-forge
# into .deps; else it names the packages.
set -eu
deps=$PWD/.deps
PATH=$PATH:$deps/bin:/usr/sbin:/sbin
cc=${CC:-cc}

program() { command -v "$1" >/dev/null 2>&1; }
# shellcheck disable=SC2086 # CC may hold options
header() {
    echo "#include <$1>" | $cc -idirafter "$deps/include" -idirafter /usr/local/cuda/include \
        -DCL_TARGET_OPENCL_VERSION=300 -E -x c - >/dev/null 2>&1
}
any_file() {
    for file; do [ ! -e "$file" ] || return 0; done
    return 1
}
loader() { any_file "$deps/lib/libOpenCL.so.1" /usr/lib*/libOpenCL.so.1 /usr/lib/*/libOpenCL.so.1 /usr/local/lib/libOpenCL.so.1; }
driver() { any_file "$deps"/etc/OpenCL/vendors/*.icd /etc/OpenCL/vendors/*.icd; }
pocl() { any_file "$deps/etc/OpenCL/vendors/pocl.icd" /etc/OpenCL/vendors/pocl.icd; }
sanitizers() { any_file /usr/lib/gcc/*/*/libtsan.so /usr/lib64/libtsan.so*; }
in_apt() { LC_ALL=C apt-cache policy "$1" 2>/dev/null | grep -q 'Candidate: [0-9]'; }

# llvm_version TEST: the newest N for which both clang-N and llvm-spirv-N pass the test. No N is in
# every release of Debian and Ubuntu.
llvm_version() {
    for version in 22 21 20 19 18 17 16 15 14; do
        if $1 llvm-spirv-$version && $1 clang-$version; then echo $version && return; fi
    done
    return 1
}

# need DEBIAN_PACKAGES CONDA_PACKAGES TEST...: "-" is none. What lacks conda's may skip.
need() {
    debian=$1 conda=$2
    shift 2
    "$@" && return
    [ "$debian" = - ] || from_apt="$from_apt $debian"
    [ "$conda" = - ] || from_conda="$from_conda $conda"
}

need_boards() {
    need gcc-arm-none-eabi - program arm-none-eabi-gcc
    need gcc-riscv64-unknown-elf - program riscv64-unknown-elf-gcc
    for target in arm-none-eabi riscv64-unknown-elf; do
        need picolibc-$target - any_file /usr/lib/picolibc/$target
    done
    need qemu-system-arm - program qemu-system-arm
    need qemu-system-misc - program qemu-system-riscv32
    need clang - program clang
    need lld - program ld.lld
}

find_missing() {
    from_apt='' from_conda=''
    need 'gcc libc6-dev' c-compiler program "${cc%% *}"
    need opencl-c-headers opencl-headers header CL/cl.h
    need ocl-icd-libopencl1 ocl-icd loader
    need pocl-opencl-icd 'pocl-cpu=7.1 ocl-icd' driver
    for goal; do
        case $goal in
        lint)
            for tool in clang clang-format clang-tidy shellcheck; do need $tool - program $tool; done
            need libmpfr-dev - header mpfr.h
            ;;
        bare-metal) need_boards ;;
        other-systems) need - zig program zig ;;
        wine)
            need gcc-mingw-w64-x86-64-win32 - program x86_64-w64-mingw32-gcc
            need 'wine wine64' - program wine
            ;;
        selftest)
            need_boards
            need pocl-opencl-icd 'pocl-cpu=7.1 ocl-icd' pocl
            need ocl-icd-opencl-dev ocl-icd any_file "$deps/lib/libOpenCL.so" /usr/lib*/libOpenCL.so /usr/lib/*/libOpenCL.so
            need perl perl program prove
            need libxml2-utils libxml2 program xmllint
            need libmpfr-dev - header mpfr.h
            need gcc - sanitizers
            need procps - program pgrep
            need bsdutils - program script
            need qemu-user - program qemu-aarch64
            need dropbear-bin - program dropbear
            need openssh-client - program ssh
            need gnuplot-nox - program gnuplot
            need musl-tools - program musl-gcc
            for tool in git pkg-config busybox parallel; do need $tool - program $tool; done
            need spirv-tools - program spirv-val
            need clang - program clang
            need lld - program ld.lld
            if ! llvm_version program >/dev/null && version=$(llvm_version in_apt); then
                for tool in "clang-$version" "llvm-spirv-$version"; do need "$tool" - program "$tool"; done
            fi
            ! in_apt oclgrind || need oclgrind - program oclgrind # Debian 13 has none
            for target in aarch64-linux-gnu:arm64 arm-linux-gnueabihf:armhf riscv64-linux-gnu:riscv64 \
                i686-linux-gnu:i386 s390x-linux-gnu:s390x; do
                need "gcc-${target%:*} libc6-dev-${target#*:}-cross" - program "${target%:*}-gcc"
            done
            ;;
        esac
    done
}

with_apt() {
    program apt-get || return
    if [ "$(id -u)" = 0 ]; then as_root=; elif sudo -n true 2>/dev/null; then as_root='sudo -n'; else return 1; fi
    $as_root apt-get update -qq || true # one dead source need not stop the rest
    find_missing "$@"                   # some names depend on what apt now knows
    # shellcheck disable=SC2086 # a list of words
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $from_apt
}

with_conda() {
    [ -n "$from_conda" ] || return 0
    if [ -d "$deps/conda-meta" ]; then verb=install; else verb=create; fi
    for tool in micromamba mamba conda; do
        # shellcheck disable=SC2086 # a list of words
        if program $tool; then $tool $verb -q -y -p "$deps" --override-channels -c conda-forge $from_conda; return; fi
    done
    return 1
}

find_missing "$@"
[ -n "$from_apt$from_conda" ] || exit 0
echo "setup: missing:${from_apt:-$from_conda}"
[ -z "$from_apt" ] || with_apt "$@" || true
find_missing "$@"
with_conda || true
find_missing "$@"
[ -z "$from_apt" ] || echo "setup: could not install these Debian packages, or their like:$from_apt" >&2
[ -z "$from_conda" ] || { echo "setup: could not install these from conda-forge:$from_conda" >&2 && exit 1; }
