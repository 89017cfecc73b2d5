/* The device lists the SPIR-V instruction sets, extensions and capabilities that its other
 * features require, and it builds a module that declares them.
 * Specification: OpenCL_Env.html#required-capabilities */
#include "lib/grammar.h"
#include "lib/il.h"

/* OpenCL 3.1 and cl_khr_spirv_queries have these, but the OpenCL 3.0 headers may not. */
enum { INSTRUCTION_SETS = 0x12B9, EXTENSIONS, CAPABILITIES };

/* Each with the OpenCL feature or extension that requires it, if any. */
struct required {
    const char *name, *with;
};

static const struct required instruction_sets[] = {
    {"OpenCL.std", NULL}, {"OpenCL.DebugInfo.100", "cl_khr_spirv_extended_debug_info"}, {0}};

static const struct required extensions[] = {
    {"SPV_KHR_bit_instructions", "cl_khr_extended_bit_ops"},
    {"SPV_KHR_expect_assume", "cl_khr_expect_assume"},
    {"SPV_KHR_integer_dot_product", "cl_khr_integer_dot_product"},
    {"SPV_KHR_linkonce_odr", "cl_khr_spirv_linkonce_odr"},
    {"SPV_KHR_no_integer_wrap_decoration", "cl_khr_spirv_no_integer_wrap_decoration"},
    {"SPV_KHR_shader_clock", "cl_khr_kernel_clock"},
    {"SPV_KHR_subgroup_rotate", "cl_khr_subgroup_rotate"},
    {"SPV_KHR_uniform_group_instructions", "cl_khr_work_group_uniform_arithmetic"},
    {0}};

static const struct required capabilities[] = {
    {"Addresses", NULL},
    {"Float16Buffer", NULL},
    {"Int16", NULL},
    {"Int8", NULL},
    {"Kernel", NULL},
    {"Linkage", NULL},
    {"Vector16", NULL},
    {"Int64", "__opencl_c_int64"},
    {"DeviceEnqueue", "__opencl_c_device_enqueue"},
    {"GenericPointer", "__opencl_c_generic_address_space"},
    {"Groups", "__opencl_c_subgroups"},
    {"Groups", "__opencl_c_work_group_collective_functions"},
    {"Pipes", "__opencl_c_pipes"},
    {"ImageBasic", "__opencl_c_images"},
    {"LiteralSampler", "__opencl_c_images"},
    {"Sampled1D", "__opencl_c_images"},
    {"Image1D", "__opencl_c_images"},
    {"SampledBuffer", "__opencl_c_images"},
    {"ImageBuffer", "__opencl_c_images"},
    {"ImageReadWrite", "__opencl_c_read_write_images"},
    {"Float16", "cl_khr_fp16"},
    {"Float64", "cl_khr_fp64"},
    {"Int64Atomics", "cl_khr_int64_base_atomics"},
    {0}};

static bool is_required(const struct required *it)
{
    return !it->with || poclu_has(it->with);
}

/* Returns a line of assembly for each name that the device lists. */
static const char *check_names(cl_device_info query, const char *what, const struct required *all)
{
    size_t count;
    const char *const *names = query_array(of_device(poclu_device()), query, sizeof *names, &count);
    const char *text = "";

    for (const struct required *it = all; it->name; it++) {
        size_t i = 0;
        while (i < count && strcmp(names[i], it->name) != 0)
            i++;
        CHECK(i < count || !is_required(it), "%s lacks %s", what, it->name);
    }
    for (size_t i = 0; i < count; i++)
        text = query == EXTENSIONS
                   ? poclu_format("%sOpExtension \"%s\"\n", text, names[i])
                   : poclu_format("%s%%set%zu = OpExtInstImport \"%s\"\n", text, i, names[i]);
    return text;
}

static const char *check_capabilities(void)
{
    size_t count;
    const cl_uint *listed =
        query_array(of_device(poclu_device()), CAPABILITIES, sizeof *listed, &count);
    const char *text = "";

    for (const struct required *it = capabilities; it->name; it++) {
        size_t i = 0;
        while (i < count && listed[i] != il_find_operand(it->name)->number)
            i++;
        CHECK(i < count || !is_required(it), "CL_DEVICE_SPIRV_CAPABILITIES lacks %s", it->name);
        if (i < count)
            text = poclu_format("%sOpCapability %s\n", text, it->name);
    }
    return text;
}

static void check_declared(const char *text)
{
    il_check_add(il_built(il_program(il_add_module(0, text))), 0);
}

int main(void)
{
    il_require();
    REQUIRE(poclu_since(310) || poclu_has("cl_khr_spirv_queries"),
            "OpenCL 3.1 or cl_khr_spirv_queries");
    poclu_covers("cl_khr_spirv_queries");

    CASE("instruction_sets")
        check_declared(check_names(INSTRUCTION_SETS, "CL_DEVICE_SPIRV_EXTENDED_INSTRUCTION_SETS",
                                   instruction_sets));
    CASE("extensions")
        check_declared(check_names(EXTENSIONS, "CL_DEVICE_SPIRV_EXTENSIONS", extensions));
    CASE("capabilities")
        check_declared(check_capabilities());
    CASE("short_room")
        for (cl_device_info query = INSTRUCTION_SETS; query <= CAPABILITIES; query++)
            query_check_short_room(of_device(poclu_device()), query);
    return poclu_done();
}
