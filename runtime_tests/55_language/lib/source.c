#include "source.h"
#include <stdarg.h>
#include <stdio.h>

const int lang_widths[] = {1, 2, 3, 4, 8, 16};

/* pocl compiles three copies of whatever it can inline into a kernel. Intel's CPU compiler is the
 * other way round: it is far slower over functions that it has to keep. */
static const char prelude[] = "#if defined cl_intel_vec_len_hint && __OPENCL_C_VERSION__ >= 120\n"
                              "#define APART static __attribute__((always_inline))\n"
                              "#elif defined __clang__\n"
                              "#define APART __attribute__((noinline))\n"
                              "#else\n"
                              "#define APART\n"
                              "#endif\n"
                              "#ifdef cl_khr_fp16\n"
                              "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"
                              "#endif\n"
                              "#ifdef cl_khr_fp64\n"
                              "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n"
                              "#endif\n";

/* Tables ask the same thing hundreds of times, and each query leaves memory for poclu to track. */
static bool has(const char *name)
{
    static struct {
        char name[64];
        bool has;
    } known[32];
    size_t i = 0;
    while (i < POCLU_COUNT(known) - 1 && known[i].name[0] && strcmp(known[i].name, name) != 0)
        i++;
    if (strcmp(known[i].name, name) != 0) {
        known[i].has = poclu_has(name);
        strcpy(known[i].name, name);
    }
    return known[i].has;
}

const char *lang_lacks(const char *needs)
{
    char word[64];
    for (int used; needs && sscanf(needs, "%63s%n", word, &used) == 1; needs += used) {
        if (word[1] == '.' && poclu_c_version() < (word[0] - '0') * 100 + (word[2] - '0') * 10)
            return poclu_format("needs OpenCL C %s", word);
        if (word[1] != '.' && !has(word))
            return poclu_format("needs %s", word);
    }
    return NULL;
}

static void append_bytes(struct lang_text *text, const char *bytes, size_t size)
{
    if (text->length + size >= text->room) {
        text->room = 2 * (text->length + size) + 256;
        text->text = memcpy(poclu_alloc(text->room), text->text ? text->text : "", text->length);
    }
    memcpy(text->text + text->length, bytes, size);
    text->text[text->length += size] = 0;
}

static void append_string(struct lang_text *text, const char *string)
{
    append_bytes(text, string, strlen(string));
}

void lang_append(struct lang_text *text, const char *format, ...)
{
    char piece[1024];
    va_list arguments;
    va_start(arguments, format);
    int size = vsnprintf(piece, sizeof piece, format, arguments);
    va_end(arguments);
    if (size >= (int)sizeof piece)
        FAIL("a piece of source is too long for lang_append: %s", piece);
    append_string(text, piece);
}

const char *lang_end_piece(struct lang_text *text, size_t start)
{
    append_bytes(text, "", 1);
    return text->text + start;
}

void lang_expand(struct lang_text *text, const char *code, lang_type type, int width)
{
    for (;;) {
        size_t plain = strcspn(code, "$@");
        append_bytes(text, code, plain);
        code += plain;
        if (!*code)
            return;
        if (*code == '$')
            append_string(text, lang_types[*++code == 'U' ? lang_unsigned(type) : type].name);
        if (*code++ != 't' && width > 1)
            lang_append(text, "%d", width);
    }
}

const char *lang_expanded(const char *code, lang_type type, int width)
{
    struct lang_text text = {0};
    lang_expand(&text, code, type, width);
    return text.text;
}

cl_uint lang_add_part(struct lang_pack *pack, const char *code)
{
    for (cl_uint part = 0; part < pack->count; part++)
        if (strcmp(pack->parts[part], code) == 0)
            return part;
    if (pack->count == POCLU_COUNT(pack->parts))
        FAIL("a pack has no room for %s", code);
    pack->parts[pack->count] = code;
    return pack->count++;
}

static const char *pack_source(const struct lang_pack *pack, cl_uint first, cl_uint end)
{
    struct lang_text source = {0};
    append_string(&source, prelude);
    for (cl_uint part = first; part < end; part++)
        append_string(&source, pack->declarations[part] ? pack->declarations[part] : "");
    append_string(&source, pack->head ? pack->head : "");
    if (pack->parameters)
        lang_append(&source, "#define PART(number) APART void part##number(%s)\n",
                    pack->parameters);
    for (cl_uint part = first; part < end; part++) {
        lang_append(&source, "PART(%u) {\n", part);
        append_string(&source, pack->parts[part]);
        append_string(&source, "\n}\n");
    }
    if (pack->parameters) {
        lang_append(&source, "APART void run(%s, uint which)\n{\nswitch (which) {\n",
                    pack->parameters);
        for (cl_uint part = first; part < end; part++)
            lang_append(&source, "case %u: part%u(%s); break;\n", part, part, pack->arguments);
        append_string(&source, "}\n}\n");
    }
    append_string(&source, pack->tail);
    return source.text;
}

/* llvmpipe needs minutes for a kernel whose parts it compiles in a second, one at a time. */
static bool may_pack(void)
{
    return !getenv("CLBRINGUP_NO_PACKS") && !strstr(poclu_device_text(CL_DEVICE_NAME), "llvmpipe");
}

cl_kernel lang_pack_kernel(struct lang_pack *pack, cl_uint part)
{
    if (!pack->tried && may_pack())
        pack->whole = poclu_try_build(pack_source(pack, 0, pack->count), pack->options);
    pack->tried = true;
    if (pack->whole)
        return poclu_kernel(pack->whole, "test");
    return poclu_kernel(poclu_build(pack_source(pack, part, part + 1), pack->options), "test");
}

cl_kernel lang_kernel(const char *source, const char *options, const char *name)
{
    cl_program whole =
        may_pack() ? poclu_try_build(poclu_format("%s%s", prelude, source), options) : NULL;
    if (whole)
        return poclu_kernel(whole, name);

    struct lang_text alone = {0};
    append_string(&alone, prelude);
    const char *mention = poclu_format("void %s(", name), *start, *end;
    for (; (start = strstr(source, "\nkernel ")) && (end = strstr(start, "\n}\n")); source = end) {
        const char *mine = strstr(start, mention);
        end += 2;
        append_bytes(&alone, source, (size_t)((mine && mine < end ? end : start) - source));
    }
    append_string(&alone, source);
    return poclu_kernel(poclu_build(alone.text, options), name);
}

void lang_fit_group(cl_kernel kernel, size_t local[3])
{
    size_t most, sides[16];
    CHECK_CL_ERROR(clGetKernelWorkGroupInfo(kernel, poclu_device(), CL_KERNEL_WORK_GROUP_SIZE,
                                            sizeof most, &most, NULL));
    CHECK_CL_ERROR(
        clGetDeviceInfo(poclu_device(), CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof sides, sides, NULL));
    for (int i = 0; i < 3 && local[i]; i++) {
        CHECK(most && sides[i], "the largest work-group is empty");
        local[i] = local[i] < sides[i] ? local[i] : sides[i];
        local[i] = local[i] < most ? local[i] : most;
        most /= local[i];
    }
}

size_t lang_group_size(cl_kernel kernel, size_t wanted)
{
    size_t local[3] = {wanted};
    lang_fit_group(kernel, local);
    return local[0];
}
