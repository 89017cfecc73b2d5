# shellcheck shell=sh disable=SC2154
# The example driver passes every case that it does not skip, and with --small it needs only 64 KB.
example() { cc -std=c99 -I"$build/gen/opencl" -fPIC -shared -fvisibility=hidden "$root"/selftest/example_driver/*.c "$@"; }
example -fsanitize=undefined -fno-sanitize-recover=all -o example.so
example -DEXAMPLE_MEMORY=65536 -o tiny.so
names() { verdicts output | cut -d' ' -f1 | grep -E '^(platform|device|context|queue|buffer|event)/'; }

run "$kit" --driver ./example.so --format tap
expect 'every stage' 0 '^# (19|2[0-9])[0-9]{2} passed, 0 failed'
names >usual
run "$kit" --driver ./tiny.so --format tap --small
expect 'with --small, in 64 KB' 0 '^# (1[89]|2[0-9])[0-9]{2} passed, 0 failed' 'largest:write # SKIP needs a run without --small'
names >small
holds 'and with the same cases' cmp usual small
run "$kit" --driver ./tiny.so queue/release
expect 'which is too little without it' 1 'CL_INVALID_BUFFER_SIZE'

moved() { "$kit" --driver ./example.so --small --trace -j1 "$@" 2>&1 | awk -f "$root/selftest/fixtures/bytes_moved.awk"; }
holds 'the count of bytes is right for two buffers, a copy and a read of 64' test "$(moved buffer/basics:copy)" = 256
holds 'buffer and event move at most 2 MB' test "$(moved buffer event)" -le 2000000

"$kit" --driver ./example.so --write-expect shipped.txt platform/basics >/dev/null
echo platform/basics:count,Fail >>shipped.txt
build_in listed CFLAGS=-O0 STAGES=platform LISTS="$PWD/shipped.txt"
listed() { run "$work/listed/clbringup" --driver ./example.so platform/basics "$@"; }
listed --small
expect 'a failure in a shipped list may need the full size' 0 'by the list' '!UNEXPECTED'
listed
expect 'but with that it must come' 1 'UNEXPECTED PASS'
listed --small --expect shipped.txt
expect "and so must one in the user's own list" 1 'UNEXPECTED PASS'

run nm -g --defined-only "$build/libexample.a"
expect 'the static library exports only the API' 0 ' T clGetPlatformIDs$' '! [A-Z] ([^c]|c[^l])'

has clang ld.lld || exit 0
pack() { run in_project -o "$build/clbringup" -o "$build/libpaper.so" O="$build" example-pack "$@"; }
stages='program kernel threads regression'
pack PACK="$PWD/pack" ARGS="$stages"
expect 'a pack for it' 0 ' 0 refused'
# shellcheck disable=SC2086 # a list of words
{
    run "$kit" --driver ./example.so --kernels pack $stages
    expect 'kernels from that pack' 0 '^[5-9][0-9]{2} passed, 0 failed'
    run "$kit" --driver ./tiny.so --kernels pack --small $stages
    expect 'and with --small, in 64 KB' 0 '^[4-9][0-9]{2} passed, 0 failed'
}
pack PACK="$PWD/foreign" ARGS=kernel/basics EXAMPLE_TARGET='-target riscv64-none-elf -mno-relax'
run "$kit" --driver ./example.so --kernels foreign kernel/basics
expect 'code for another processor is refused' 1 'CL_INVALID_BINARY'
