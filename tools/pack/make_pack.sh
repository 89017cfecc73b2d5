#!/bin/sh
# make_pack.sh BUILD PACK DEVICE COMPILER MODE [PATTERN...]: what `make pack` runs.
set -eu
build=$1 pack=$2 description=$3 compiler=$4 mode=$5
shift 5

die() {
    printf 'make pack: %s\n' "$1" >&2
    exit 2
}

[ -n "$pack" ] || die 'name the folder: make pack PACK=DIR'
[ "$mode" = binary ] || [ "$mode" = spir-v ] || die "MODE is binary or spir-v, not $mode"
[ -r "$description" ] || die "cannot read $description"
if [ -z "$compiler" ]; then
    compiler=$(dirname "$0")/spirv_compiler.sh
    [ "$mode" = spir-v ] || die 'MODE=binary needs COMPILER=PROGRAM'
    # The two must come from one release of LLVM.
    release=
    for number in $(seq 14 30); do
        ! { command -v "clang-$number" && command -v "llvm-spirv-$number"; } >/dev/null || release=-$number
    done
    export CLANG="${CLANG:-clang$release}" LLVM_SPIRV="${LLVM_SPIRV:-llvm-spirv$release}"
    for tool in "$CLANG" "$LLVM_SPIRV"; do
        command -v "$tool" >/dev/null || die "there is no $tool; install it, or set CLANG and LLVM_SPIRV"
    done
fi
command -v "$compiler" >/dev/null || die "cannot run $compiler"
if [ -f "$pack/index" ] && grep -q '^platform: ' "$pack/index" && grep -q '\.bin$' "$pack/index"; then
    die "$pack holds binaries that a driver recorded; choose another folder"
fi

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
awk -f "$(dirname "$0")/description.awk" "$build/gen/poclu_names.inc" "$(dirname "$0")/../../poclu/extension_constants.txt" \
    "$description" >"$scratch/device" || exit 2
bits=$(sed -n 's/^CL_DEVICE_ADDRESS_BITS=//p' "$scratch/device")
[ "$bits" = 32 ] || [ "$bits" = 64 ] || die "$description must give CL_DEVICE_ADDRESS_BITS=32 or 64"

# On paper every case fails, but only after it has asked for its program.
collect() {
    PAPER_DEVICE=$scratch/device "$build/clbringup" --driver "$build/libpaper.so" --timeout 2 \
        --record-kernels "$scratch/sources" --write-expect "$scratch/list" "$@" >/dev/null || [ $? -eq 1 ] ||
        die 'the tests gave no sources'
    mkdir -p "$pack"
    find "$scratch/sources" \( -name '*.cl' -o -name '*.options' \) -exec cp {} "$pack" \;
}

compile() {
    rm -f "$pack/index"
    for source in "$pack"/*.cl; do
        [ -f "$source" ] || die 'the chosen tests build no program'
        stem=${source%.cl}
        [ ! -e "$scratch/${stem##*/}" ] || continue
        : >"$scratch/${stem##*/}"
        rm -f "$stem.bin"
        set -f
        options=$(cat "$stem.options")
        # shellcheck disable=SC2086 # a list of words
        if "$compiler" --mode="$mode" --source="$source" --output="$stem.bin" --cl-device-info="$scratch/device" \
            ${options:+--} $options >"$stem.log" 2>&1 && [ -s "$stem.bin" ]; then
            rm "$stem.log"
            compiled=$((compiled + 1))
        else
            rm -f "$stem.bin"
            refused=$((refused + 1))
        fi
        set +f
    done
    [ $compiled -gt 0 ] || die "the compiler made nothing; see $pack/*.log"
    {
        printf 'clbringup kernel pack 1\nkind: %s\naddress bits: %s\n' "$mode" "$bits"
        (cd "$pack" && for file in *.bin *.log; do [ ! -f "$file" ] || cksum "$file"; done)
        echo end
    } >"$pack/index"
}

compiled=0 refused=0
collect "$@"
compile
# A test whose program is refused may ask for it again in smaller parts.
if [ $refused -gt 0 ]; then
    collect --kernels "$pack" "$@"
    compile
fi
echo "$pack: $compiled programs compiled, $refused refused (each of those has a .log)"
