/* Writes the macros and wrappers of source_lie.h. */
#include "source_lie.h"
#include "preamble.h"

#include <ctype.h>

static bool is_in_name(char c)
{
    return isalnum((unsigned char)c) || c == '_';
}

/* A source that pastes tokens may hold only the start of a name. */
static bool mentions(const char *source, const char *word)
{
    char stem[64];
    snprintf(stem, sizeof stem, "%.*s", (int)strcspn(word, "_0123456789"), word);
    if (!is_in_name(word[0]))
        return strstr(source, word);
    if (stem[0] && strcmp(stem, word) != 0 && strstr(source, "##") && strstr(source, stem))
        return true;
    for (const char *found = source; (found = strstr(found, word)); found++)
        if ((found == source || !is_in_name(found[-1])) && !is_in_name(found[strlen(word)]))
            return true;
    return !word[0];
}

/* pocl renames its built-ins with macros. */
static void start_macro(FILE *out, const char *word)
{
    fprintf(out,
            "#ifdef %s\n#define liar_real _cl_%s\n#undef %s\n"
            "#else\n#define liar_real %s\n#endif\n#define %s",
            word, word, word, word, word);
}

static void write_function(FILE *out, const struct source_lie *lie)
{
    const char *type = lie->type, *result = lie->result;
    const char *bits = strcmp(result, "double") == 0 ? "long"
                       : strcmp(result, "half") == 0 ? "short"
                                                     : "int";
    if (strcmp(type, "double") == 0 || strstr(lie->wrong, "double"))
        fputs("#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n", out);
    if (strcmp(type, "half") == 0)
        fputs("#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n", out);
    fprintf(out,
            "#define between(x, low, high) (fabs(x) >= (low) && fabs(x) < (high))\n"
            "#define ulps(r, count) (isnormal(r) ? as_%s((%s)(as_%s(r) + (count))) : (r))\n",
            result, bits, bits);
    fprintf(
        out,
        "inline __attribute__((always_inline)) void liar_spoil(int width, __private void *rs,\n"
        "    __private void *xs, __private void *ys, int y_step, __private void *zs, int z_step)\n"
        "{\n    for (int lane = 0; lane < width; lane++) {\n"
        "        %s x = ((__private %s *)xs)[lane], y = ((__private %s *)ys)[lane * y_step],\n"
        "            z = ((__private %s *)zs)[lane * z_step];\n"
        "        int n = %s;\n"
        "        %s r = ((__private %s *)rs)[lane];\n"
        "        ((__private %s *)rs)[lane] = %s;\n"
        "    }\n}\n#undef between\n#undef ulps\n",
        type, type, type, type,
        strstr(lie->wrong, "n ") ? "((__private int *)ys)[lane * y_step]" : "0", result, result,
        result, lie->wrong);
}

static void write_wrapper(FILE *out, const struct source_lie *lie)
{
    static const char *const parameters[] = {"a", "a, b", "a, b, c"};
    static const char *const arguments[] = {"liar_a", "liar_a, liar_b", "liar_a, liar_b, liar_c"};
    static const int widths[] = {2, 3, 4, 8, 16};
    write_function(out, lie);
    start_macro(out, lie->word);
    fprintf(out,
            "(%s) ({ __auto_type liar_a = (a); __auto_type liar_b = (%s); "
            "__auto_type liar_c = (%s); __auto_type liar_r = liar_real(%s); "
            "liar_spoil(_Generic(liar_a, %s: 1, ",
            parameters[lie->arguments - 1], lie->arguments > 1 ? "b" : "liar_a",
            lie->arguments > 2 ? "c" : "liar_a", arguments[lie->arguments - 1], lie->type);
    for (size_t i = 0; i < POCLU_COUNT(widths); i++)
        fprintf(out, "%s%d: %d, ", lie->type, widths[i], widths[i]);
    fprintf(out,
            "default: 0), &liar_r, &liar_a, &liar_b, sizeof liar_b > sizeof(%s), &liar_c, "
            "sizeof liar_c > sizeof(%s)); liar_r; })",
            lie->type, lie->type);
}

static void write_replaced(FILE *out, const char *text, const char *old, const char *with)
{
    for (const char *found; (found = strstr(text, old));) {
        const char *after = found + strlen(old);
        bool within_name = is_in_name(after[-1]) && is_in_name(*after);
        fprintf(out, "%.*s%s", (int)(found - text), text, within_name ? old : with);
        text = after;
    }
    fputs(text, out);
}

/* A replacement carries a comment, by which it is found again. */
static void tag_replacement(char tagged[128], const struct source_lie *lie)
{
    snprintf(tagged, 128, " /*liar*/%s", lie->replacement);
}

cl_program create_corrupted(const struct source_lie *lie,
                            POCLU_PARAMETERS_clCreateProgramWithSource)
{
    char *source = joined_source(count, strings, lengths), *text = NULL, tagged[128];
    size_t size;
    FILE *out = lying(source && mentions(source, lie->word)) ? open_memstream(&text, &size) : NULL;
    if (!out) {
        free(source);
        return PASS_ON(clCreateProgramWithSource);
    }

    liar_note("changed a source");
    if (lie->replacement) {
        tag_replacement(tagged, lie);
        write_replaced(out, source, lie->word, tagged);
    } else if (lie->wrong) {
        write_wrapper(out, lie);
    } else if (lie->macro) {
        start_macro(out, lie->word);
        fputs(lie->macro, out);
    } else {
        fputs(lie->lines, out);
    }
    fclose(out);
    cl_program program =
        lie->replacement
            ? real.clCreateProgramWithSource(context, 1, (const char **)&text, NULL, errcode_ret)
            : create_with_preamble(text, POCLU_ARGUMENTS_clCreateProgramWithSource);
    free(text);
    free(source);
    return program;
}

cl_int hide_corruption(const struct source_lie *lie, POCLU_PARAMETERS_clGetProgramInfo)
{
    char *source, *text = NULL, tagged[128];
    size_t size;
    if (!lie->replacement || param_name != CL_PROGRAM_SOURCE || !(source = source_of(program)))
        return hide_preamble(POCLU_ARGUMENTS_clGetProgramInfo);
    FILE *out = open_memstream(&text, &size);
    if (!out)
        abort();
    tag_replacement(tagged, lie);
    write_replaced(out, source, tagged, lie->word);
    fclose(out);
    cl_int status = ANSWER_TEXT(text);
    free(text);
    free(source);
    return status;
}
