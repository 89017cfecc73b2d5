# shellcheck shell=sh disable=SC2154
# The cases of the API stages that once passed or skipped on a faulty driver now fail on it.

# caught LIE CASE PATTERN: the case fails under the lie, with a message that matches.
caught() {
    run env LIAR="$1" "$kit" --driver "$liar" --expect none --format tap "$2"
    expect "$2 catches $1" 1 "^not ok .* $2" "$3" '!# SKIP'
}

caught buffer_over_2_mb_refused buffer/largest:write 'no memory for a buffer'
for name in program/warnings:as_errors program/warnings:inhibited \
    program/kernel_names:300_characters regression/long_kernel_name:result; do
    caught compiler_refuses_everything $name CL_BUILD_PROGRAM_FAILURE
done
