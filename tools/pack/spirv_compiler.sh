#!/bin/sh
# Compiles OpenCL C to SPIR-V with clang and llvm-spirv, behind the CTS's offline interface:
#   --mode=spir-v --source=FILE --output=FILE --cl-device-info=FILE [-- OPTIONS]
set -eu
for word; do
    shift
    case $word in
    --) break ;;
    --source=*) source=${word#*=} ;;
    --output=*) output=${word#*=} ;;
    --cl-device-info=*) device=${word#*=} ;;
    esac
done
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
