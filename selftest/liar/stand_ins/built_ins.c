/* Extended async copies and uniform work-group arithmetic, written in OpenCL C. */
#include "preamble.h"

static const char copies[] =
    "#define LIAR_COPY(TO, FROM) __attribute__((overloadable)) event_t liar_copy(TO void *to, "
    "size_t to_at, \\\n"
    "    const FROM void *from, size_t at, size_t size, size_t width, size_t lines, size_t planes, "
    "\\\n"
    "    size_t line, size_t plane, size_t to_line, size_t to_plane, event_t event) { \\\n"
    "    for (size_t z = 0; z < planes; z++) for (size_t y = 0; y < lines; y++) \\\n"
    "        event = async_work_group_copy((TO uchar *)to + (to_at + z * to_plane + y * to_line) * "
    "size, \\\n"
    "            (const FROM uchar *)from + (at + z * plane + y * line) * size, width * size, "
    "event); \\\n"
    "    return event; }\n"
    "LIAR_COPY(local, global) LIAR_COPY(global, local)\n"
    "#define async_work_group_copy_3D3D liar_copy\n"
    "#define async_work_group_copy_2D2D(to, to_at, from, at, size, width, lines, line, to_line, "
    "event) \\\n"
    "    liar_copy(to, to_at, from, at, size, width, lines, 1, line, 0, to_line, 0, event)\n"
    "#define async_work_group_copy_fence(flags) barrier(flags)\n";

static const char arithmetic[] =
    "#ifdef cl_khr_fp16\n#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n#endif\n"
    "#define LIAR_FOLD(T, name, first, next) __attribute__((overloadable)) T liar_##name(T x, "
    "size_t end) { \\\n"
    "    T all = first; \\\n"
    "    for (size_t i = 0; i < get_local_size(0); i++) { \\\n"
    "        T y = work_group_broadcast(x, i); if (i < end) all = next; } \\\n"
    "    return all; }\n"
    "#define LIAR_FOLDS(T) LIAR_FOLD(T, mul, 1, all * y) LIAR_FOLD(T, and, ~(T)0, all & y) \\\n"
    "    LIAR_FOLD(T, or, 0, all | y) LIAR_FOLD(T, xor, 0, all ^ y)\n"
    "LIAR_FOLDS(int) LIAR_FOLDS(uint) LIAR_FOLDS(long) LIAR_FOLDS(ulong) LIAR_FOLD(float, mul, 1, "
    "all * y)\n"
    "LIAR_FOLD(int, logical_and, 1, all && y) LIAR_FOLD(int, logical_or, 0, all || y)\n"
    "LIAR_FOLD(int, logical_xor, 0, all != (y != 0))\n"
    "#ifdef cl_khr_fp16\n__attribute__((overloadable)) half liar_mul(half x, size_t end)\n"
    "{ return liar_mul((float)x, end); }\n#endif\n"
    "#ifdef cl_khr_fp64\nLIAR_FOLD(double, mul, 1, all * y)\n#endif\n";

static const char *const operators[] = {"mul",         "and",        "or",         "xor",
                                        "logical_and", "logical_or", "logical_xor"};
static const char *const kinds[][2] = {{"reduce", "get_local_size(0)"},
                                       {"scan_inclusive", "get_local_id(0) + 1"},
                                       {"scan_exclusive", "get_local_id(0)"}};

static bool uses_arithmetic(const char *source)
{
    char name[64];
    for (size_t i = 0; i < POCLU_COUNT(operators) * POCLU_COUNT(kinds); i++) {
        snprintf(name, sizeof name, "work_group_%s_%s(", kinds[i % 3][0], operators[i / 3]);
        if (strstr(source, name))
            return true;
    }
    return false;
}

static void write_arithmetic(FILE *stream)
{
    fputs(arithmetic, stream);
    for (size_t i = 0; i < POCLU_COUNT(operators); i++)
        for (size_t kind = 0; kind < POCLU_COUNT(kinds); kind++)
            fprintf(stream, "#define work_group_%s_%s(x) liar_%s(x, %s)\n", kinds[kind][0],
                    operators[i], operators[i], kinds[kind][1]);
}

STAND_IN(clCreateProgramWithSource)
{
    char *source = joined_source(count, strings, lengths), *text = NULL;
    size_t size = 0;
    FILE *stream = source ? open_memstream(&text, &size) : NULL;
    if (stream) {
        if (strstr(source, "async_work_group_copy_2D2D"))
            fputs(copies, stream);
        if (uses_arithmetic(source))
            write_arithmetic(stream);
        fputs(source, stream);
        fclose(stream);
        count = 1, strings = (const char **)&text, lengths = NULL;
    }
    cl_program program =
        beneath.clCreateProgramWithSource(POCLU_ARGUMENTS_clCreateProgramWithSource);
    free(source);
    free(text);
    return program;
}
