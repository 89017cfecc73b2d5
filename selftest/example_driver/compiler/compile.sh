#!/bin/sh
# Compiles OpenCL C to a binary for the example driver, behind the CTS's offline interface:
#   --source=FILE --output=FILE --cl-device-info=FILE --mode=binary -- OPTIONS
# For another processor, EXAMPLE_TARGET holds clang's options, and EXAMPLE_LIBGCC names its libgcc.a.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
while [ "${1:---}" != -- ]; do
    case $1 in
    *=*) name=${1%%=*} value=${1#*=} && shift ;;
    *) name=$1 value=$2 && shift 2 ;;
    esac
    case $name in
    --source) source=$value ;;
    --output) output=$value ;;
    esac
done
[ $# = 0 ] || shift
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

extensions=-all,+cles_khr_int64,+__opencl_c_int64,+cl_khr_byte_addressable_store
for atomics in global_int32_base global_int32_extended local_int32_base local_int32_extended; do
    extensions=$extensions,+cl_khr_${atomics}_atomics
done
# shellcheck disable=SC2086 # a list of words
clang() { command "${CLANG:-clang}" ${EXAMPLE_TARGET-} -w -fPIC -fvisibility=hidden -fno-stack-protector "$@"; }

# opencl NAME OPTION...: writes NAME.ll and NAME.o. Not every back end knows the calling convention
# of kernels, so they become plain functions.
opencl() {
    stem=$work/$1
    shift
    clang -x cl -cl-std=CL1.2 -Xclang -cl-ext="$extensions" -D__OPENCL_VERSION__=300 -D__EMBEDDED_PROFILE__=1 \
        "$@" -S -emit-llvm -o "$stem.ll"
    sed 's/ spir_kernel / /' "$stem.ll" | clang -x ir -c -o "$stem.o" -
}

# The first pass finds the kernels and their parameters, and the second adds the code that calls them.
opencl first "$@" -O0 "$source"
"${NM:-nm}" -S -t d "$work/first.o" >"$work/symbols"
(cd "$work" && awk -v list=list.h -f "$here/list_kernels.awk" first.ll symbols last=1 first.ll >calls.cl)
opencl program -O1 "$@" -include "$source" "$work/calls.cl"
clang -ffreestanding -c -include "$work/list.h" -o "$work/runtime.o" "$here/runtime.c"
"${LLD:-ld.lld}" -pie --no-dynamic-linker -z norelro -T "$here/link.ld" --oformat binary -o "$work/code" \
    "$work/program.o" "$work/runtime.o" ${EXAMPLE_LIBGCC:+"$EXAMPLE_LIBGCC"}
processor=$(clang -ffreestanding -E -dM "$here/../code.h" | sed -n 's/^#define PROCESSOR "\(.*\)"/\1/p')
{ echo "example $processor $(cksum <"$work/code")" && cat "$work/code"; } >"$output"
