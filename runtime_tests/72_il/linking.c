/* clLinkProgram joins the functions and variables that SPIR-V modules import and export.
 * Specification: OpenCL_Env.html#required-capabilities */
#include "lib/steps.h"

static const char imports_triple[] = "OpCapability Linkage\n"
                                     "OpDecorate %triple LinkageAttributes \"triple\" Import\n"
                                     "%triple_type = OpTypeFunction %uint %uint\n"
                                     "%triple = OpFunction %uint None %triple_type\n"
                                     "%value = OpFunctionParameter %uint\n"
                                     "OpFunctionEnd";

/* The module needs a definition of %factor. */
static const char triple_function[] = "OpCapability Linkage\n"
                                      "%triple_type = OpTypeFunction %uint %uint\n"
                                      "%triple = OpFunction %uint None %triple_type\n"
                                      "%value = OpFunctionParameter %uint\n"
                                      "%start = OpLabel\n"
                                      "%three = OpLoad %uint %factor\n"
                                      "%product = OpIMul %uint %value %three\n"
                                      "OpReturnValue %product\n"
                                      "OpFunctionEnd";

static const char own_factor[] = "%factor = OpVariable %constant_uint UniformConstant %uint_3";

static const char imports_factor[] = "%factor = OpVariable %constant_uint UniformConstant\n"
                                     "OpDecorate %factor LinkageAttributes \"factor\" Import";

static const char exports_factor[] = "OpCapability Linkage\n"
                                     "%factor = OpVariable %constant_uint UniformConstant %uint_3\n"
                                     "OpDecorate %factor LinkageAttributes \"factor\" Export";

static const struct il_step call[] = {
    {"OpFunctionCall %uint %triple %a", {3 * A}},
    {0},
};

static const char *defines_triple(const char *linkage, const char *factor)
{
    return poclu_format("%s\n%s\nOpDecorate %%triple LinkageAttributes \"triple\" %s", factor,
                        triple_function, linkage);
}

int main(void)
{
    il_require();
    REQUIRE(poclu_since(120) && poclu_device_number(CL_DEVICE_LINKER_AVAILABLE), "a linker");

    CASE("function")
        CHECK_STEPS(call, imports_triple, .linked = {defines_triple("Export", own_factor)});
    CASE("variable")
        CHECK_STEPS(call, imports_triple,
                    .linked = {defines_triple("Export", imports_factor), exports_factor});
    CASE("library")
        CHECK_STEPS(call, imports_triple, .linked = {defines_triple("Export", own_factor)},
                    .as_library = true);
    CASE_IF(poclu_has("cl_khr_spirv_linkonce_odr"), "link_once") {
        const char *twice = poclu_format("OpExtension \"SPV_KHR_linkonce_odr\"\n%s",
                                         defines_triple("LinkOnceODR", own_factor));
        poclu_covers("cl_khr_spirv_linkonce_odr");
        CHECK_STEPS(call, twice, .linked = {twice});
    }
    return poclu_done();
}
