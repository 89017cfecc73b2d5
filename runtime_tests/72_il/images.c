/* SPIR-V instructions read, sample, describe and write images.
 * Specification: OpenCL_Env.html#validation-rules */
#include "lib/steps.h"

enum { WIDTH = 5, HEIGHT = 3, LAYERS = 2 };
#define PIXEL(x, y, layer) x, y, layer, 0.5

static const char image_types[] = "OpCapability ImageBasic\n"
                                  "%flat = OpTypeImage %void 2D 0 0 0 0 Unknown ReadOnly\n"
                                  "%layered = OpTypeImage %void 2D 0 1 0 0 Unknown ReadOnly\n"
                                  "%writable = OpTypeImage %void 2D 0 0 0 0 Unknown WriteOnly\n"
                                  "%sampler = OpTypeSampler\n"
                                  "%sampled = OpTypeSampledImage %flat";

static const struct il_step reads[] = {
    {"%at = OpConstantComposite %uint2 %uint_4 %uint_1\n"
     "OpImageRead %float4 %image %at",
     {PIXEL(4, 1, 0)}},
    {"%in_layer = OpConstantComposite %uint4 %uint_3 %uint_2 %uint_1 %uint_0\n"
     "OpImageRead %float4 %array %in_layer",
     {PIXEL(3, 2, 1)}},
    {0},
};

/* The argument clamps to the edge, and the constant repeats normalized coordinates. */
static const struct il_step samples[] = {
    {"%at = OpCompositeInsert %float2 %x %float2_1.5 0\n"
     "%clamping = OpSampledImage %sampled %image %given\n"
     "OpImageSampleExplicitLod %float4 %clamping %at Lod %float_0",
     {PIXEL(0, 1, 0)}},
    {"%pixel = OpCompositeInsert %uint2 %b %uint2_2 0\n"
     "%again = OpSampledImage %sampled %image %given\n"
     "OpImageSampleExplicitLod %float4 %again %pixel Lod %float_0",
     {PIXEL(4, 2, 0)}},
    {"OpCapability LiteralSampler\n"
     "%repeat = OpConstantSampler %sampler Repeat 1 Nearest\n"
     "%repeating = OpSampledImage %sampled %image %repeat\n"
     "OpImageSampleExplicitLod %float4 %repeating %float2_1.5 Lod %float_0",
     {PIXEL(2, 1, 0)}},
    {0},
};

/* In SPIR-V, the channel order RGBA is 5 and the data type Float is 14. */
static const struct il_step queries[] = {
    {"OpImageQuerySizeLod %uint2 %image %uint_0", {WIDTH, HEIGHT}},
    {"OpImageQuerySizeLod %uint3 %array %uint_0", {WIDTH, HEIGHT, LAYERS}},
    {"OpImageQueryOrder %uint %image", {5}},
    {"OpImageQueryFormat %uint %image", {14}},
    {0},
};

static const struct il_step writes[] = {
    {"%at = OpConstantComposite %uint2 %uint_3 %uint_1\n"
     "%known = OpConstantComposite %float4 %float_0 %float_2 %float_3 %float_4\n"
     "%color = OpCompositeInsert %float4 %x %known 0\n"
     "OpImageWrite %image %at %color\n"
     "OpImageQuerySizeLod %uint2 %image %uint_0",
     {WIDTH, HEIGHT}},
    {0},
};

static cl_float4 *new_pixels(void)
{
    cl_float4 *pixels = poclu_alloc(WIDTH * HEIGHT * LAYERS * sizeof *pixels), *next = pixels;
    for (int layer = 0; layer < LAYERS; layer++)
        for (int y = 0; y < HEIGHT; y++)
            for (int x = 0; x < WIDTH; x++)
                *next++ = (cl_float4){{PIXEL(x, y, layer)}};
    return pixels;
}

static cl_mem new_image(cl_mem_object_type type)
{
    const cl_image_format format = {CL_RGBA, CL_FLOAT};
    const cl_image_desc desc = {.image_type = type,
                                .image_width = WIDTH,
                                .image_height = HEIGHT,
                                .image_array_size = LAYERS};
    return MADE(clCreateImage(poclu_context(), CL_MEM_COPY_HOST_PTR, &format, &desc, new_pixels(),
                              &poclu_err));
}

static cl_mem written;

/* It also restores the pixels, for the module of the next version. */
static void check_written(cl_kernel kernel)
{
    const size_t origin[] = {0, 0, 0}, region[] = {WIDTH, HEIGHT, 1};
    cl_float4 *want = new_pixels(), got[WIDTH * HEIGHT];

    (void)kernel;
    CHECK_CL_ERROR(clEnqueueReadImage(poclu_queue(), written, CL_TRUE, origin, region, 0, 0, got, 0,
                                      NULL, NULL));
    CHECK_CL_ERROR(clEnqueueWriteImage(poclu_queue(), written, CL_TRUE, origin, region, 0, 0, want,
                                       0, NULL, NULL));
    want[WIDTH + 3] = (cl_float4){{X, Y, 3, 4}};
    CHECK_BYTES(got, want, sizeof got);
}

static void check_reading(const struct il_step *steps)
{
    cl_mem image = new_image(CL_MEM_OBJECT_IMAGE2D), array = new_image(CL_MEM_OBJECT_IMAGE2D_ARRAY);
    cl_sampler sampler = MADE(clCreateSampler(poclu_context(), CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE,
                                              CL_FILTER_NEAREST, &poclu_err));

    CHECK_STEPS(steps, image_types,
                .parameters = {{"%image", "%flat", ARG_VALUE(image)},
                               {"%array", "%layered", ARG_VALUE(array)},
                               {"%given", "%sampler", ARG_VALUE(sampler)}});
}

int main(void)
{
    il_require();
    REQUIRE(poclu_has("__opencl_c_images") && poclu_since(120), "images and OpenCL 1.2");

    CASE("reads")
        check_reading(reads);
    CASE("samples")
        check_reading(samples);
    CASE("queries")
        check_reading(queries);
    CASE("writes") {
        written = new_image(CL_MEM_OBJECT_IMAGE2D);
        CHECK_STEPS(writes, image_types,
                    .parameters = {{"%image", "%writable", ARG_VALUE(written)}},
                    .check = check_written);
    }
    return poclu_done();
}
