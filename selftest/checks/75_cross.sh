# shellcheck shell=sh disable=SC2154
# Every target builds without a warning, and a real ARM driver runs the low stages.
for target in aarch64-linux-gnu arm-linux-gnueabihf riscv64-linux-gnu i686-linux-gnu s390x-linux-gnu musl; do
    if [ $target = musl ]; then tools=CC=musl-gcc compiler=musl-gcc; else tools=CROSS_COMPILE=$target- compiler=$target-gcc; fi
    has "$compiler" || continue
    # The two ARM targets show both word sizes for every stage.
    case $target in a*) set -- ;; *) set -- STAGES='platform buffer threads' ;; esac
    run in_project O="$work/$target" WERROR=1 CFLAGS=-O2 "$tools" "$@"
    expect "$target builds" 0 '!warning:'
done

arm=$work/aarch64-linux-gnu
has qemu-aarch64 aarch64-linux-gnu-gcc apt-get || exit 0
aarch64-linux-gnu-strip -o stripped "$arm/clbringup"
holds "the one file has at most 3 MB ($(wc -c <stripped) bytes)" test "$(wc -c <stripped)" -le 3000000
run aarch64-linux-gnu-readelf -d stripped
expect 'and needs only libc and libm' 0 'NEEDED.*libc.so' '!NEEDED.*\[lib([^cm]|[cm][^.])'

[ -x "$work/board/run" ] || run sh "$root/scripts/emulated_board.sh" arm64 "$work/board"
run in_project O="$arm" WERROR=1 CFLAGS=-O2 CROSS_COMPILE=aarch64-linux-gnu- check EMULATOR="$work/board/run" \
    ARGS='platform device context queue buffer/basics event/basics kernel/basics:add'
expect 'the low stages on pocl for arm64' 0 'by the list expected/pocl-3.1-aarch64.txt' '^[1-9][0-9]{2,} passed, 0 failed'
