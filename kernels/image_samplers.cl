/* Samplers that stand in the source, in each place and spelling. */
const sampler_t none = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;
constant sampler_t edge =
    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;
__constant sampler_t border = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;

#define PARAMETERS read_only image2d_t image, global const float4 *places, global float4 *colors
#define PLACE places[get_global_id(0)].xy
#define COLOR colors[get_global_id(0)]

kernel void const_in_program(PARAMETERS)
{
    COLOR = read_imagef(image, none, PLACE);
}

kernel void constant_in_program(PARAMETERS)
{
    COLOR = read_imagef(image, edge, PLACE);
}

float4 color_at(read_only image2d_t image, sampler_t sampler, float2 place)
{
    return read_imagef(image, sampler, place);
}

kernel void passed_to_function(PARAMETERS)
{
    COLOR = color_at(image, border, PLACE);
}

/* Inside the image, these two give the same colors. */
kernel void chosen_by_branch(PARAMETERS)
{
    if (get_global_id(0) % 2)
        COLOR = read_imagef(image, none, PLACE);
    else
        COLOR = read_imagef(image, border, PLACE);
}

kernel void repeat_in_kernel(PARAMETERS)
{
    const sampler_t sampler = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_LINEAR;
    COLOR = read_imagef(image, sampler, PLACE);
}

#if __OPENCL_VERSION__ >= 110
kernel void mirrored_in_kernel(PARAMETERS)
{
    const sampler_t sampler =
        CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_MIRRORED_REPEAT | CLK_FILTER_NEAREST;
    COLOR = read_imagef(image, sampler, PLACE);
}
#endif
