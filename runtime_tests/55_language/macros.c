/* The predefined macros and constants have their values and types, and agree with the device.
 * The cases that are the same on every device are in kernels/language_macros.cl.
 * Specification: OpenCL_C.html#preprocessor-directives-and-macros */
#include "lib/facts.h"
#include "language_macros.cl.h"

static const struct {
    const char *name;
    double value;
} constants[] = {
    {"E", M_E},
    {"LOG2E", M_LOG2E},
    {"LOG10E", M_LOG10E},
    {"LN2", M_LN2},
    {"LN10", M_LN10},
    {"PI", M_PI},
    {"PI_2", M_PI_2},
    {"PI_4", M_PI_4},
    {"1_PI", M_1_PI},
    {"2_PI", M_2_PI},
    {"2_SQRTPI", M_2_SQRTPI},
    {"SQRT2", M_SQRT2},
    {"SQRT1_2", M_SQRT1_2},
};

/* Those that change the language, and so have a macro. */
static const char *const extensions[] = {
    "cl_khr_fp16",
    "cl_khr_fp64",
    "cl_khr_byte_addressable_store",
    "cl_khr_global_int32_base_atomics",
    "cl_khr_global_int32_extended_atomics",
    "cl_khr_local_int32_base_atomics",
    "cl_khr_local_int32_extended_atomics",
    "cl_khr_int64_base_atomics",
    "cl_khr_int64_extended_atomics",
    "cl_khr_3d_image_writes",
};
static const char *const features[] = {
    "3d_image_writes",
    "atomic_order_acq_rel",
    "atomic_order_seq_cst",
    "atomic_scope_device",
    "atomic_scope_all_devices",
    "device_enqueue",
    "generic_address_space",
    "fp64",
    "images",
    "int64",
    "pipes",
    "program_scope_global_variables",
    "read_write_images",
    "subgroups",
    "work_group_collective_functions",
};

static void add_constants(struct code *source, number_type type, const char *suffix)
{
    code_append(source, "\nCASE(math_constants.%s, 1.1 %s)\n{\n", number_formats[type].name,
                number_formats[type].needs);
    for (size_t i = 0; i < POCLU_COUNT(constants); i++) {
        const char *name = poclu_format("M_%s%s", constants[i].name, suffix);
        cl_ulong bits = number_from_real(type, constants[i].value);
        code_append(source, "EXPECT(sizeof(%s), %zu);\n", name, BYTES(type));
        if (type == DOUBLE)
            code_append(source, "EXPECT(as_ulong(%s) >> 32, %#x);\n", name, (cl_uint)(bits >> 32));
        code_append(source, "EXPECT(as_%s(%s), %#x);\n", number_formats[number_unsigned(type)].name,
                    name, (cl_uint)bits);
    }
    code_append(source, "}\n");
}

/* A case: the macro is 1, or else is not defined. */
static void add_flag(struct code *source, const char *macro, const char *needs, bool set)
{
    code_append(source,
                "\nCASE(%s, %s)\n{\n#ifdef %s\nint value_of_%s = %s;\n#else\nint value_of_%s = "
                "-1;\n#endif\n"
                "EXPECT(value_of_%s, %d);\n}\n",
                macro, needs, macro, macro, strncmp(macro, "cl_", 3) == 0 ? "1" : macro, macro,
                macro, set ? 1 : -1);
}

int main(void)
{
    struct code plain = {0}, newest = {0};
    int version = poclu_version(), c_version = poclu_c_version();
    add_constants(&plain, HALF, "_H");
    add_constants(&plain, FLOAT, "_F");
    add_constants(&plain, DOUBLE, "");
    add_flag(&plain, "__ENDIAN_LITTLE__", "", poclu_device_number(CL_DEVICE_ENDIAN_LITTLE));
    add_flag(&plain, "__IMAGE_SUPPORT__", "", poclu_device_number(CL_DEVICE_IMAGE_SUPPORT));
    add_flag(&plain, "__EMBEDDED_PROFILE__", "", poclu_embedded());
    add_flag(&plain, "__FAST_RELAXED_MATH__", "", false);
    for (size_t i = 0; i < POCLU_COUNT(extensions); i++)
        add_flag(&plain, extensions[i], "", poclu_has(extensions[i]));
    /* After 2.0 it need only be above 200. */
    code_append(&plain, "\nCASE(__OPENCL_VERSION__)\n{\nEXPECT(__OPENCL_VERSION__%s, %d);\n}\n",
                version > 200 ? " > 200" : "", version > 200 ? 1 : version);
    lang_check_facts("plain", poclu_format("%s%s", language_macros_cl, plain.text), NULL);

    code_append(&newest, "\nCASE(newest_c_version, 1.2)\n{\nEXPECT(__OPENCL_C_VERSION__, %d);\n",
                c_version);
    static const int versions[] = {100, 110, 120, 200, 300, 310};
    for (size_t i = 0; i < POCLU_COUNT(versions) && versions[i] <= c_version; i++)
        code_append(&newest, "EXPECT(CL_VERSION_%d_%d, %d);\n", versions[i] / 100,
                    versions[i] / 10 % 10, versions[i]);
    code_append(&newest, "}\n");
    for (size_t i = 0; i < POCLU_COUNT(features); i++) {
        const char *macro = poclu_format("__opencl_c_%s", features[i]);
        add_flag(&newest, macro, "3.0", poclu_has(macro));
    }
    lang_check_facts("newest", newest.text, poclu_c_option());

    lang_check_facts("relaxed", "\nCASE(relaxed_math)\n{\nEXPECT(__FAST_RELAXED_MATH__, 1);\n}\n",
                     "-cl-fast-relaxed-math");

    /* Alone, since many compilers refuse them and the batch would fail too. */
    static const char constant[] = "constant float fixed = %s;\nCASE(%s_is_a_constant)\n{\n"
                                   "EXPECT(as_uint(fixed) << 1 %s 0xff000000, 1);\n}\n";
    lang_check_facts("infinity", poclu_format(constant, "INFINITY", "infinity", "=="), NULL);
    lang_check_facts("nan", poclu_format(constant, "NAN", "nan", ">"), NULL);
    return poclu_done();
}
