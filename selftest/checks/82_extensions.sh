# shellcheck shell=sh disable=SC2154
# Extension functions in the call layer, and the lies of the extension stage.
copy=extension/command_buffer_transfers:copy

run "$kit" --trace $copy
expect 'an extension function is traced' 0 'clCommandCopyBufferKHR\(command_buffer=0x.*src_offset=13, dst_offset=70'
run "$kit" --trace platform/basics extension/device_address
expect 'and so is a call that comes before any line of the test' 0 '^clGetPlatformIDs\(' '!CRASH'
run env LIAR_FAULT=crash:clCommandCopyBufferKHR "$kit" --driver "$liar" $copy
expect 'a crash names it' 1 'SIGSEGV during clCommandCopyBufferKHR'
run env LIAR=extension_function_missing "$kit" --driver "$liar" extension/command_buffer_info:reference_count
expect 'and so does its absence' 1 'the driver has no clRetainCommandBufferKHR'

cat >own_look_up.c <<'END'
#include "poclu.h"
int main(void)
{
    /* The name is the test's own to use, since it does not include poclu_extensions.h. */
    struct { cl_int (*clFinalizeCommandBufferKHR)(void *); } found;
    *(void **)&found = clGetExtensionFunctionAddressForPlatform(poclu_platform(), "clFinalizeCommandBufferKHR");
    CHECK(found.clFinalizeCommandBufferKHR(NULL), "the call succeeded");
    return poclu_done();
}
END
cc -I"$root/poclu" -I"$build/gen" -idirafter "$build/gen/opencl" own_look_up.c "$build/libpoclu.a" -pthread -ldl -lm -o own_look_up
run env LIAR_FAULT=crash:clFinalizeCommandBufferKHR POCLU_DRIVER="$liar" ./own_look_up
holds 'a function that a test looks up by itself is named too' grep -q 'during clFinalizeCommandBufferKHR' output

export LIAR_STAND_INS=1
run "$kit" --driver "$liar" 'extension/semaphore*' extension/async_copies extension/identity
expect 'working stand-ins raise no alarm' 0 '^[1-9][0-9] passed'
mutation() { (cd "$root" && O=$build OTHER_STAGES='' sh selftest/mutation.sh "$@"); }
run mutation extension
expect 'each lie that this driver can tell is caught' 0 '^[1-9][0-9] caught, 0 not' '!in the compiler'
