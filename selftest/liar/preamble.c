#include "preamble.h"

char *joined_source(cl_uint count, const char **strings, const size_t *lengths)
{
    char *source = NULL;
    size_t size = 0;
    for (cl_uint i = 0; i < count; i++)
        if (!strings || !strings[i])
            return NULL;
    FILE *stream = count ? open_memstream(&source, &size) : NULL;
    if (!stream)
        return NULL;
    for (cl_uint i = 0; i < count; i++)
        fwrite(strings[i], 1, lengths && lengths[i] ? lengths[i] : strlen(strings[i]), stream);
    fclose(stream);
    return source;
}

static const char end_of_preamble[] = "\n/* end of the liar's lines */\n#line 1\n";

cl_program create_with_preamble(const char *preamble, POCLU_PARAMETERS_clCreateProgramWithSource)
{
    char *source = joined_source(count, strings, lengths);
    if (!source)
        return PASS_ON(clCreateProgramWithSource);
    const char *parts[] = {preamble, end_of_preamble, source};
    cl_program program = real.clCreateProgramWithSource(context, 3, parts, NULL, errcode_ret);
    free(source);
    return program;
}

char *source_of(cl_program program)
{
    size_t size = 0;
    if (!is_from_source(program))
        return NULL;
    real.clGetProgramInfo(program, CL_PROGRAM_SOURCE, 0, NULL, &size);
    char *source = calloc(size + 1, 1);
    if (source)
        real.clGetProgramInfo(program, CL_PROGRAM_SOURCE, size, source, NULL);
    return source;
}

cl_int hide_preamble(POCLU_PARAMETERS_clGetProgramInfo)
{
    char *source = param_name == CL_PROGRAM_SOURCE ? source_of(program) : NULL;
    if (!source)
        return PASS_ON(clGetProgramInfo);
    const char *mark = strstr(source, end_of_preamble);
    const char *own = mark ? mark + strlen(end_of_preamble) : source;
    cl_int status = ANSWER_TEXT(own);
    free(source);
    return status;
}
