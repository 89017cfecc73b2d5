/* The functions of advertised extensions have addresses, and unknown names have none. */
#include "lib/devices.h"
#include "lib/name_lists.h"

static const struct {
    const char *extension, *function;
} known[] = {
    {"cl_khr_command_buffer", "clCreateCommandBufferKHR"},
    {"cl_khr_command_buffer", "clEnqueueCommandBufferKHR"},
    {"cl_khr_create_command_queue", "clCreateCommandQueueWithPropertiesKHR"},
    {"cl_khr_external_memory", "clEnqueueAcquireExternalMemObjectsKHR"},
    {"cl_khr_gl_sharing", "clGetGLContextInfoKHR"},
    {"cl_khr_il_program", "clCreateProgramWithILKHR"},
    {"cl_khr_semaphore", "clCreateSemaphoreWithPropertiesKHR"},
    {"cl_khr_subgroups", "clGetKernelSubGroupInfoKHR"},
    {"cl_khr_suggested_local_work_size", "clGetKernelSuggestedLocalWorkSizeKHR"},
    {"cl_khr_terminate_context", "clTerminateContextKHR"},
};

/* Some are near a real name, for a look-up that compares too little. */
static const char *const unknown[] = {
    "clNoSuchFunctionKHR",     "clNoSuchFunction",      "", "cl", "clIcdGetPlatformIDs",
    "clIcdGetPlatformIDsKHR2", "clicdgetplatformidskhr"};

int main(void)
{
    cl_platform_id platform = poclu_platform();
    bool by_platform = platform_version() >= 120;

    CASE("unknown")
        for (size_t i = 0; i < POCLU_COUNT(unknown); i++)
            CHECK(!clGetExtensionFunctionAddress(unknown[i]), "\"%s\" has an address", unknown[i]);
    CASE_IF(poclu_needs(by_platform, "an OpenCL 1.2 platform"), "unknown_for_platform")
        for (size_t i = 0; i < POCLU_COUNT(unknown); i++)
            CHECK(!clGetExtensionFunctionAddressForPlatform(platform, unknown[i]),
                  "\"%s\" has an address", unknown[i]);
    bool is_icd =
        names_include(query_text(of_platform(platform), CL_PLATFORM_EXTENSIONS), "cl_khr_icd");
    CASE_IF(poclu_needs(by_platform && is_icd, "an OpenCL 1.2 platform with cl_khr_icd"),
            "clIcdGetPlatformIDsKHR") {
        void *address =
            clGetExtensionFunctionAddressForPlatform(platform, "clIcdGetPlatformIDsKHR");
        clIcdGetPlatformIDsKHR_fn list_platforms;
        cl_uint count = 0;
        CHECK(address, "clIcdGetPlatformIDsKHR has no address");
        memcpy(&list_platforms, &address, sizeof address);
        CHECK_CL_ERROR(list_platforms(0, NULL, &count));
        CHECK_AT_LEAST(count, 1, "the number of platforms");
    }
    for (size_t i = 0; i < POCLU_COUNT(known); i++)
        CASE_IF(poclu_since(120) && poclu_has(known[i].extension), "%s", known[i].function)
            CHECK(clGetExtensionFunctionAddressForPlatform(platform, known[i].function),
                  "the device has %s, but %s has no address", known[i].extension,
                  known[i].function);
    return poclu_done();
}
