/* A driver that is an ICD does all that an ICD loader needs of it.
 * Specification: OpenCL_API.html#cl_khr_icd */
#include "lib/name_lists.h"
#include "record.h"

static bool advertises_icd(void)
{
    return names_include(query_text(of_platform(poclu_platform()), CL_PLATFORM_EXTENSIONS),
                         "cl_khr_icd");
}

static void *icd_library(void)
{
    void *library = poclu_icd_library(&poclu_driver);
    /* A loader has done its own checks, on a library that it does not name. */
    REQUIRE(library || poclu_driver.route != POCLU_BY_LOADER, "--driver, to reach the library");
    return library ? library : poclu_driver.library;
}

static void check_icd2(cl_platform_id platform, void *library)
{
    static const char *const functions[] = {"clIcdGetFunctionAddressForPlatformKHR",
                                            "clIcdSetPlatformDispatchDataKHR"};
    bool tagged = poclu_has_icd2_tag(platform, POCLU_ID_clGetPlatformIDs);
    CHECK(tagged == poclu_has_icd2_tag(platform, POCLU_ID_clUnloadCompiler),
          "CL_ICD2_TAG_KHR is in only one of the slots of clGetPlatformIDs and clUnloadCompiler");
    for (size_t i = 0; tagged && i < POCLU_COUNT(functions); i++)
        CHECK(poclu_icd_look_up(library, functions[i]),
              "the dispatch table has CL_ICD2_TAG_KHR, but clGetExtensionFunctionAddress does not "
              "find %s",
              functions[i]);
}

int main(void)
{
    cl_platform_id platform = poclu_platform();
    bool is_icd = poclu_driver.route == POCLU_BY_ICD || advertises_icd();

    CASE_IF(poclu_needs(is_icd || poclu_offers_icd(&poclu_driver), "cl_khr_icd"), "advertised")
        CHECK(advertises_icd(), "the driver has clIcdGetPlatformIDsKHR, but "
                                "CL_PLATFORM_EXTENSIONS does not list cl_khr_icd");
    REQUIRE(is_icd, "cl_khr_icd");
    poclu_covers("cl_khr_icd");

    CASE("suffix")
        query_text(of_platform(platform), CL_PLATFORM_ICD_SUFFIX_KHR);
    CASE("finds_clIcdGetPlatformIDsKHR") {
        CHECK(poclu_library_symbol(icd_library(), "clGetExtensionFunctionAddress"),
              "the library does not export clGetExtensionFunctionAddress");
        CHECK(poclu_icd_look_up(icd_library(), "clIcdGetPlatformIDsKHR"),
              "clGetExtensionFunctionAddress does not find clIcdGetPlatformIDsKHR");
    }
    CASE("finds_clGetPlatformInfo")
        CHECK(poclu_icd_function(icd_library(), "clGetPlatformInfo"),
              "the library does not export clGetPlatformInfo, and clGetExtensionFunctionAddress "
              "does not find it");
    CASE("version_2_is_whole")
        check_icd2(platform, icd_library());
    return poclu_done();
}
