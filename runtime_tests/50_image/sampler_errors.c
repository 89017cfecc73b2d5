/* The sampler calls return the listed errors. Each case breaks one rule. */
#include "lib/model.h"
#include "lib/query.h"

static const struct {
    const char *name;
    cl_sampler_properties list[5];
} wrong_lists[] = {
    {"unknown_name", {0x0fff, 1}},
    {"query_as_name", {CL_SAMPLER_REFERENCE_COUNT, 1}},
    {"unknown_second_name", {CL_SAMPLER_FILTER_MODE, CL_FILTER_NEAREST, 0x0fff, 1}},
    {"unknown_addressing", {CL_SAMPLER_ADDRESSING_MODE, CL_FILTER_NEAREST}},
    {"unknown_filter", {CL_SAMPLER_FILTER_MODE, CL_ADDRESS_CLAMP}},
    {"not_a_boolean", {CL_SAMPLER_NORMALIZED_COORDS, CL_ADDRESS_CLAMP}},
    {"addressing_twice",
     {CL_SAMPLER_ADDRESSING_MODE, CL_ADDRESS_NONE, CL_SAMPLER_ADDRESSING_MODE, CL_ADDRESS_NONE}},
    {"filter_twice",
     {CL_SAMPLER_FILTER_MODE, CL_FILTER_LINEAR, CL_SAMPLER_FILTER_MODE, CL_FILTER_LINEAR}},
    {"normalized_twice",
     {CL_SAMPLER_NORMALIZED_COORDS, CL_TRUE, CL_SAMPLER_NORMALIZED_COORDS, CL_TRUE}},
};

int main(void)
{
    REQUIRE_IMAGES();
    cl_context context = poclu_context();

    REJECTS("null_context", CL_INVALID_CONTEXT,
            clCreateSampler(NULL, CL_TRUE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST, &poclu_err));
    REJECTS("unknown_addressing", CL_INVALID_VALUE,
            clCreateSampler(context, CL_TRUE, CL_FILTER_NEAREST, CL_FILTER_NEAREST, &poclu_err));
    REJECTS("unknown_filter", CL_INVALID_VALUE,
            clCreateSampler(context, CL_TRUE, CL_ADDRESS_CLAMP, CL_ADDRESS_CLAMP, &poclu_err));
    CASE_IF(poclu_since(200), "properties.null_context")
        CHECK_STATUS(clCreateSamplerWithProperties(NULL, (cl_sampler_properties[]){0}, &poclu_err),
                     CL_INVALID_CONTEXT);
    for (size_t i = 0; i < POCLU_COUNT(wrong_lists); i++)
        CASE_IF(poclu_since(200), "properties.%s", wrong_lists[i].name)
            CHECK_STATUS(clCreateSamplerWithProperties(context, wrong_lists[i].list, &poclu_err),
                         CL_INVALID_VALUE);
    REJECTS("retain_null", CL_INVALID_SAMPLER, clRetainSampler(NULL));
    REJECTS("release_null", CL_INVALID_SAMPLER, clReleaseSampler(NULL));
    REJECTS("query_null", CL_INVALID_SAMPLER, query_status(of_sampler(NULL), CL_SAMPLER_CONTEXT));
    return poclu_done();
}
