# shellcheck shell=sh disable=SC2154,SC2016
# The port that the manual shows: threads, and no signals, files, libraries or processes.
sed -n '/^```c/,/^```$/{/^```/!p;}' "$root/docs/porting.md" >"$work/rtos.c"
build_in rtos PORT="$work/rtos.c" PORT_HAS=threads PORT_CFLAGS='-std=c11 -D_XOPEN_SOURCE=700' CFLAGS=-O0 \
    STAGES='context threads' DRIVER_LIB="$work/rtos/libexample.a" \
    BUILT_IN_ARGS="--small 'threads/*'"
rtos=$work/rtos/clbringup
run "$rtos"
expect 'it runs threads, by its built-in arguments' 0 '^[1-9][0-9] passed, 0 failed' '!^context'
holds 'and uses nothing else of POSIX' sh -c "! nm -u '$rtos' | grep -wE 'fork|dlopen|fopen(64)?|sigaction|pthread_create|stat(64)?'"
run "$rtos" --junit report.xml
expect 'an option that needs files is refused' 2 'this build has none'
run "$rtos" --driver libmine.so
expect 'so is a library, which is wrong use and no crash' 2 'driver linked in' '!CRASH'
run in_project O="$PWD/none" PORT_HAS=thread
expect 'and so is a part that does not exist' 2 'no part thread; there are threads'
