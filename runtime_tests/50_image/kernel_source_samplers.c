/* A sampler that is declared in the source works as one made by the host does.
 * Specification: OpenCL_C.html#samplers */
#include "lib/kernels.h"
#include "lib/parts.h"
#include "image_samplers.cl.h"

/* Each names a kernel. */
static const struct {
    const char *name;
    struct sampling sampling;
} samplers[] = {
    {"const_in_program", {CL_FALSE, CL_ADDRESS_NONE, CL_FILTER_NEAREST}},
    {"constant_in_program", {CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_LINEAR}},
    {"passed_to_function", {CL_FALSE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST}},
    {"chosen_by_branch", {CL_FALSE, CL_ADDRESS_NONE, CL_FILTER_NEAREST}},
    {"repeat_in_kernel", {CL_TRUE, CL_ADDRESS_REPEAT, CL_FILTER_LINEAR}},
    {"mirrored_in_kernel", {CL_TRUE, CL_ADDRESS_MIRRORED_REPEAT, CL_FILTER_NEAREST}},
};

int main(void)
{
    REQUIRE_IMAGES();

    for (size_t i = 0; i < POCLU_COUNT(samplers); i++) {
        struct sampling sampling = samplers[i].sampling;
        CASE_IF(sampling.addressing <= CL_ADDRESS_REPEAT || poclu_since(110), "%s",
                samplers[i].name) {
            struct image image = image_make_rough(&image_types[TWO_D], RGBA8, NULL);
            struct places places = image_places_around(&image, sampling);
            union color *got = poclu_alloc(places.count * sizeof *got);

            LAUNCH(parts_kernel(image_samplers_cl, NULL, samplers[i].name), ITEMS(places.count),
                   ARG_VALUE(image.mem), ARG_IN(places.at, places.count),
                   ARG_OUT(got, places.count));
            image_check_colors(&image, sampling, places, got);
        }
    }
    return poclu_done();
}
