#!/bin/sh
# Compiles OpenCL C to SPIR-V with clang and llvm-spirv, behind the CTS's offline interface:
#   --source FILE --output FILE --cl-device-info FILE --mode spir-v -- OPTIONS
set -eu
while [ "$1" != -- ]; do
    case $1 in
    --source) source=$2 ;;
    --output) output=$2 ;;
    --cl-device-info) device=$2 ;;
    esac
    shift 2
done
shift
answer() { sed -n "s/^$1=//p" "$device" | tr -d '"'; }

target=spir64
[ "$(answer CL_DEVICE_ADDRESS_BITS)" = 64 ] || target=spir
extensions=-all
for name in $(answer CL_DEVICE_EXTENSIONS) $(answer CL_DEVICE_OPENCL_C_FEATURES); do
    extensions=$extensions,+$name
done
# clang leaves the macros that depend on the device to the driver.
version=$(answer CL_DEVICE_VERSION | sed 's/^OpenCL \(.\)\.\(.\).*/\1\20/')
macros="-D__OPENCL_VERSION__=$version"
[ "$(answer CL_DEVICE_IMAGE_SUPPORT)" = 1 ] || macros="$macros -U__IMAGE_SUPPORT__"
[ "$(answer CL_DEVICE_PROFILE)" != EMBEDDED_PROFILE ] || macros="$macros -D__EMBEDDED_PROFILE__=1"

trap 'rm -f "$output.bc"' EXIT
# Unoptimised, because llvm-spirv cannot translate all that the optimiser makes. The driver optimises.
# shellcheck disable=SC2086 # a list of words
"${CLANG:-clang}" -c -x cl -target $target -cl-std=CL1.2 -O1 -Xclang -disable-llvm-passes -emit-llvm -w \
    -Xclang -cl-ext="$extensions" $macros "$@" -o "$output.bc" "$source"
"${LLVM_SPIRV:-llvm-spirv}" --spirv-max-version="${SPIRV_VERSION:-1.2}" "$output.bc" -o "$output"
