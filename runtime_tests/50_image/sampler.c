/* clCreateSampler and clCreateSamplerWithProperties create samplers that answer their queries. */
#include "lib/model.h"
#include "lib/query.h"

static void check_sampler(cl_sampler sampler, cl_bool normalized, cl_addressing_mode addressing,
                          cl_filter_mode filter)
{
    struct queried it = of_sampler(sampler);
    CHECK_QUERY(cl_bool, it, CL_SAMPLER_NORMALIZED_COORDS, normalized);
    CHECK_QUERY(cl_addressing_mode, it, CL_SAMPLER_ADDRESSING_MODE, addressing);
    CHECK_QUERY(cl_filter_mode, it, CL_SAMPLER_FILTER_MODE, filter);
    CHECK_QUERY_POINTER(it, CL_SAMPLER_CONTEXT, poclu_context());
    CHECK_QUERY(cl_uint, it, CL_SAMPLER_REFERENCE_COUNT, 1);
}

static cl_sampler with_properties(const cl_sampler_properties *properties)
{
    return MADE(clCreateSamplerWithProperties(poclu_context(), properties, &poclu_err));
}

static cl_sampler plain(void)
{
    return MADE(clCreateSampler(poclu_context(), CL_FALSE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST,
                                &poclu_err));
}

static void check_every_kind(bool by_properties)
{
    cl_addressing_mode last = poclu_since(110) ? CL_ADDRESS_MIRRORED_REPEAT : CL_ADDRESS_REPEAT;

    for (cl_addressing_mode mode = CL_ADDRESS_NONE; mode <= last; mode++)
        for (cl_filter_mode filter = CL_FILTER_NEAREST; filter <= CL_FILTER_LINEAR; filter++)
            for (cl_bool normalized = mode >= CL_ADDRESS_REPEAT; normalized <= CL_TRUE;
                 normalized++) {
                const cl_sampler_properties properties[] = {CL_SAMPLER_FILTER_MODE,
                                                            filter,
                                                            CL_SAMPLER_NORMALIZED_COORDS,
                                                            normalized,
                                                            CL_SAMPLER_ADDRESSING_MODE,
                                                            mode,
                                                            0};
                poclu_trying("%s, %s, normalized %u", poclu_name(mode), poclu_name(filter),
                             normalized);
                check_sampler(by_properties ? with_properties(properties)
                                            : MADE(clCreateSampler(poclu_context(), normalized,
                                                                   mode, filter, &poclu_err)),
                              normalized, mode, filter);
            }
}

static void check_properties(cl_sampler sampler, const cl_sampler_properties *want,
                             size_t want_count)
{
    size_t count;
    const cl_sampler_properties *got =
        query_array(of_sampler(sampler), CL_SAMPLER_PROPERTIES, sizeof *got, &count);
    CHECK_EQUAL(count, want_count, "the number of entries in CL_SAMPLER_PROPERTIES");
    CHECK_ARRAY(got, want, count);
}

int main(void)
{
    REQUIRE_IMAGES();
    const cl_sampler_properties empty[] = {0};

    CASE("clCreateSampler")
        check_every_kind(false);
    CASE_IF(poclu_since(200), "clCreateSamplerWithProperties")
        check_every_kind(true);
    CASE_IF(poclu_since(200), "defaults.null")
        check_sampler(with_properties(NULL), CL_TRUE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST);
    CASE_IF(poclu_since(200), "defaults.empty")
        check_sampler(with_properties(empty), CL_TRUE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST);
    CASE_IF(poclu_since(200), "defaults.all_but_one") {
        const cl_sampler_properties one[][3] = {{CL_SAMPLER_NORMALIZED_COORDS, CL_FALSE, 0},
                                                {CL_SAMPLER_ADDRESSING_MODE, CL_ADDRESS_REPEAT, 0},
                                                {CL_SAMPLER_FILTER_MODE, CL_FILTER_LINEAR, 0}};
        check_sampler(with_properties(one[0]), CL_FALSE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST);
        check_sampler(with_properties(one[1]), CL_TRUE, CL_ADDRESS_REPEAT, CL_FILTER_NEAREST);
        check_sampler(with_properties(one[2]), CL_TRUE, CL_ADDRESS_CLAMP, CL_FILTER_LINEAR);
    }
    CASE_IF(poclu_since(300), "properties.given") {
        /* CL_FALSE is 0, but does not end the list. */
        const cl_sampler_properties given[] = {CL_SAMPLER_FILTER_MODE,
                                               CL_FILTER_LINEAR,
                                               CL_SAMPLER_NORMALIZED_COORDS,
                                               CL_FALSE,
                                               CL_SAMPLER_ADDRESSING_MODE,
                                               CL_ADDRESS_NONE,
                                               0};
        for (size_t skipped = 0; skipped < 6; skipped += 2) {
            cl_sampler_properties *copy = memcpy(poclu_alloc(sizeof given), given, sizeof given);
            cl_sampler sampler = with_properties(copy + skipped);
            memset(copy, 0, sizeof given);
            check_properties(sampler, given + skipped, POCLU_COUNT(given) - skipped);
        }
        query_check_short_room(of_sampler(with_properties(given)), CL_SAMPLER_PROPERTIES);
    }
    CASE_IF(poclu_since(300), "properties.empty")
        check_properties(with_properties(empty), empty, 1);
    CASE_IF(poclu_since(300), "properties.null")
        check_properties(with_properties(NULL), empty, 0);
    CASE_IF(poclu_since(300), "properties.clCreateSampler")
        check_properties(plain(), empty, 0);
    CASE("references") {
        cl_sampler sampler = plain(), twin = plain();
        for (cl_uint count = 2; count <= SIZED(300, 4); count++) {
            CHECK_CL_ERROR(clRetainSampler(sampler));
            CHECK_QUERY(cl_uint, of_sampler(sampler), CL_SAMPLER_REFERENCE_COUNT, count);
        }
        for (cl_uint count = SIZED(299, 3); count; count--) {
            CHECK_CL_ERROR(clReleaseSampler(sampler));
            CHECK_QUERY(cl_uint, of_sampler(sampler), CL_SAMPLER_REFERENCE_COUNT, count);
        }
        CHECK_CL_ERROR(clReleaseSampler(sampler));
        check_sampler(twin, CL_FALSE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST);
    }
    CASE("no_errcode") {
        MADE(clCreateSampler(poclu_context(), CL_TRUE, CL_ADDRESS_NONE, CL_FILTER_NEAREST, NULL));
        if (poclu_since(200))
            MADE(clCreateSamplerWithProperties(poclu_context(), empty, NULL));
    }
    CASE("other_context") {
        cl_context context = poclu_other_context();
        cl_sampler sampler =
            MADE(clCreateSampler(context, CL_TRUE, CL_ADDRESS_NONE, CL_FILTER_NEAREST, &poclu_err));
        CHECK_QUERY_POINTER(of_sampler(sampler), CL_SAMPLER_CONTEXT, context);
    }
    CASE("short_room")
        for (cl_sampler_info query = CL_SAMPLER_REFERENCE_COUNT; query <= CL_SAMPLER_FILTER_MODE;
             query++)
            query_check_short_room(of_sampler(plain()), query);
    REJECTS("unknown_query", CL_INVALID_VALUE, query_status(of_sampler(plain()), NO_SUCH_QUERY));
    return poclu_done();
}
