/* For `make repro`: one wrong result again, from a few lines of source and with plain checks. */
#include "sweep.h"

static size_t size_of(const struct sweep_operand *operand, size_t slot)
{
    size_t lanes = sweep_lanes_of(operand, slot);
    return (lanes + (lanes == 3)) * BYTES(sweep_type_at(operand, slot));
}

static const char *vector_of(const struct sweep_operand *operand, size_t slot)
{
    return code_expanded("$T", sweep_type_at(operand, slot),
                         operand->is_pointer ? 1 : (int)sweep_lanes_of(operand, slot));
}

static const char *source_of(const struct sweep_call *call, const struct sweep_sample *sample)
{
    struct code source = {0}, body = {0};
    size_t slot = sample->slot;
    code_append(&source, "kernel void test(global %s *r",
                vector_of(&call->results[sample->result], slot));
    code_append(&body, "%s",
                call->arguments[0].is_pointer || call->results[0].is_pointer ? "    size_t i = 0;\n"
                                                                             : "");
    for (size_t a = 0; a < call->argument_count; a++) {
        const char *type = vector_of(&call->arguments[a], slot);
        code_append(&source, ", global %s *%s%c", type, call->arguments[a].is_pointer ? "" : "in_",
                    "abc"[a]);
        if (!call->arguments[a].is_pointer)
            code_append(&body, "    %s %c = *in_%c;\n", type, "abc"[a], "abc"[a]);
    }
    if (call->result_count == 2)
        code_append(&body, "    %s own, *second = &own;\n", vector_of(&call->results[1], slot));
    code_append(&source, ")\n{\n%s    %s%s;\n%s}\n", body.text,
                sample->result || call->results[0].is_pointer ? "" : "*r = ",
                sweep_expression(call, slot), sample->result ? "    *r = own;\n" : "");
    return poclu_format(
        "%s%s%s",
        strstr(source.text, " double") ? "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n" : "",
        strstr(body.text, " half") || call->results[0].type == HALF
            ? "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"
            : "",
        source.text);
}

void sweep_reproduce(const struct sweep *sweep, const struct sweep_sample *sample)
{
    const struct sweep_call *call = sweep->call;
    const struct sweep_operand *result = &call->results[sample->result];
    number_type type = sweep_type_at(result, sample->slot);
    if (call->second != SECOND_PRIVATE || (type == HALF && sample->ulps > 0))
        return;
    char *got = poclu_alloc(size_of(result, sample->slot)), *want = poclu_alloc(BYTES(type));
    struct poclu_arg arguments[5] = {ARG_OUT(got, size_of(result, sample->slot))};
    for (size_t a = 0; a < call->argument_count; a++) {
        const struct sweep_operand *operand = &call->arguments[a];
        char *lanes = poclu_alloc(size_of(operand, sample->slot));
        for (size_t i = 0; i < sweep_lanes_of(operand, sample->slot); i++)
            number_store(operand->type, lanes, i, sample->arguments[a][i]);
        arguments[1 + a] = ARG_IN(lanes, size_of(operand, sample->slot));
    }
    poclu_launch(poclu_kernel(poclu_build(source_of(call, sample), sweep->options), "test"),
                 RANGE(.global = {1}), arguments);

    number_store(type, want, 0, sample->want);
    got += sample->lane * BYTES(type);
    if (type == FLOAT)
        CHECK_FLOATS((cl_float *)got, (cl_float *)want, 1, sample->ulps);
    else if (type == DOUBLE)
        CHECK_FLOATS((cl_double *)got, (cl_double *)want, 1, sample->ulps);
    else
        CHECK_BYTES(got, want, BYTES(type));
}
