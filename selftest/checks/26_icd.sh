# shellcheck shell=sh disable=SC2154
# The duties of an ICD, and the same verdicts on each route to a driver. KHRONOS_LOADER may name a
# second loader's libOpenCL.so.1.
mock() { cc -I"$build/gen/opencl" -fPIC -shared -Wl,-Bsymbolic "$root/selftest/fixtures/mock_driver.c" "$@"; }
mock -o plain.so
mock -DMOCK_ICD -o libicd.so
mock -DMOCK_ICD -DMOCK_EXPORTS -o exporting.so

# duties VARIANT LIBRARY
duties() {
    run env MOCK="$1" "$kit" --driver "./$2" --verbose platform/icd \
        platform/icd_objects:platform platform/icd_objects:device platform/icd_objects:context
}
for variant in plain own_tables icd2; do
    duties $variant libicd.so
    expect "a working ICD: $variant" 0 '^8 passed'
done
duties plain exporting.so
expect 'a working ICD that exports its functions' 0 '^8 passed'
duties plain plain.so
expect 'a library that is no ICD' 77 '^0 passed' 'cl_khr_icd'

while read -r variant library message; do
    duties "$variant" "$library"
    expect "$variant in $library" 1 "$message"
done <<END
no_pointer libicd.so does not start with a pointer to a dispatch table
no_pointer exporting.so does not start with a pointer to a dispatch table
empty_slot exporting.so exports clCreateContext, but the object's dispatch table lacks it
no_extension libicd.so does not list cl_khr_icd
no_extension exporting.so does not list cl_khr_icd
no_suffix libicd.so clGetPlatformInfo.* returned CL_INVALID_VALUE
no_look_up exporting.so does not find clIcdGetPlatformIDsKHR
no_info libicd.so does not export clGetPlatformInfo
only_tags libicd.so does not find clIcdGetFunctionAddressForPlatformKHR
icd2,no_set libicd.so does not find clIcdSetPlatformDispatchDataKHR
icd2,one_tag libicd.so in only one of the slots
icd2,lost_data libicd.so dispatch_data is not the platform's
END

run env MOCK=own_tables,versioned "$kit" --driver ./libicd.so context/errors:short_room
expect 'a table for each object' 0 '^1 passed'
for library in libicd.so exporting.so; do
    run "$kit" --driver ./$library context/errors:query_null
    expect "a NULL handle is the loader's business: $library" 0 '^1 passed'
done
run "$kit" --driver ./plain.so context/errors:query_null
expect "and a plain library's own" 1 'want CL_INVALID_CONTEXT'

stub() { echo 'int stub;' | cc -fPIC -shared -x c - -x none -Wl,--no-as-needed "$@"; }
stub "$PWD/libicd.so" -o stub.so
duties plain stub.so
expect 'a stub that only depends on the driver' 0 '^8 passed'
cp plain.so libOpenCL.so.1
stub "$PWD/libOpenCL.so.1" -o on_loader.so
duties plain on_loader.so
expect 'but not on a loader' 2 'neither clGetPlatformIDs nor clIcdGetPlatformIDsKHR'

run env MOCK=custom "$kit" --driver ./libicd.so --devices
expect 'a custom device beside another is listed' 0 '^0 +accelerator' '^1 +custom' '!^2'
run env MOCK=custom "$kit" --driver ./libicd.so --device custom platform/icd_objects:device
expect 'and can be chosen' 0 '^1 passed'

# The mock gets several of these wrong, where a loader's own answers are right.
# route FOLDER ARGUMENT...
route() {
    folder=$1
    shift
    OCL_ICD_VENDORS=$PWD/$folder "$kit" --format tap "$@" platform context/errors 'event/*:*null*' | verdicts
}
for library in "$PWD/libicd.so" "$(cat "$OCL_ICD_VENDORS")"; do
    base=$(basename "$library")
    mkdir "for_$base"
    echo "$library" >"for_$base/only.icd"
    route "for_$base" --driver "$library" >direct
    holds "$base has verdicts" grep -q '^platform/list:any_room ok' direct
    route "for_$base" >through_loader
    holds "and the same behind the loader" cmp direct through_loader
    [ -n "${KHRONOS_LOADER-}" ] || continue
    route "for_$base" --driver "$KHRONOS_LOADER" >through_khronos
    holds "and behind the Khronos loader" cmp direct through_khronos
done
