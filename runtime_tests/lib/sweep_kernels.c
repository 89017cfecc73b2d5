/* The OpenCL C of a sweep. kernels/sweep.cl has its macros. */
#include "sweep.h"

#include "sweep.cl.h"

#include <stdio.h>

/* Padding wastes a lane, but is quicker to compile. */
size_t sweep_stride(const struct sweep_call *call, size_t slot)
{
    bool pads = call->rotates && !call->arguments[0].is_pointer && !call->results[0].is_pointer;
    return (size_t)vector_widths[slot] + (pads && vector_widths[slot] == 3);
}

struct sweep_layout sweep_layout_of(const struct sweep_call *call)
{
    struct sweep_layout layout = {{0}, {0}, 0};
    for (size_t a = 0; a < call->argument_count; a++)
        layout.in[a + 1] = layout.in[a] + BYTES(call->arguments[a].type) * (call->rotates ? 16 : 1);
    for (size_t row = 0; row < call->result_count * VECTOR_WIDTHS; row++) {
        size_t slot = row % VECTOR_WIDTHS, width = (size_t)vector_widths[slot];
        size_t size = BYTES(sweep_type_at(&call->results[row / VECTOR_WIDTHS], slot));
        size_t copies = !(call->widths & WIDTH(width)) ? 0
                        : call->rotates                ? sweep_stride(call, slot)
                                                       : 1;
        layout.out_size = layout.out[row + 1] = layout.out[row] + size * copies;
    }
    /* In global memory, width 3's second results first need room with padding. */
    layout.out_size += call->second == SECOND_GLOBAL ? 2 * BYTES(call->results[1].type) : 0;
    return layout;
}

const char *sweep_expression(const struct sweep_call *call, size_t slot)
{
    const char *line = call->code;
    for (size_t narrower = 0; narrower < slot && strchr(line, '\n'); narrower++)
        line = call->widths & WIDTH(vector_widths[narrower]) ? strchr(line, '\n') + 1 : line;
    return code_expanded(poclu_format("%.*s", (int)strcspn(line, "\n"), line), call->type,
                         vector_widths[slot]);
}

/* Appends text for code_expand(), in which ~ stands for the row's place. */
static void add(struct code *code, const char *text, number_type type, int width, size_t place)
{
    char filled[128];
    const char *mark = strchr(text, '~');
    if (mark)
        snprintf(filled, sizeof filled, "%.*s%zu%s", (int)(mark - text), text, place, mark + 1);
    code_expand(code, mark ? filled : text, type, width);
}

/* Statements that read the arguments, make the call and write the results at one width. */
static void add_call(struct code *code, const struct sweep_call *call, size_t slot)
{
    struct sweep_layout layout = sweep_layout_of(call);
    int width = vector_widths[slot], stride = (int)sweep_stride(call, slot);
    for (size_t a = 0; a < call->argument_count; a++) {
        const struct sweep_operand *operand = &call->arguments[a];
        int own = operand->width ? operand->width : width;
        bool is_tight = !operand->width && stride == 3;
        add(code, operand->is_pointer ? "global const $t *" : "$T ", operand->type, own, 0);
        code_append(code, "%c = ", (char)('a' + a));
        add(code,
            operand->is_pointer ? "IN($t, ~)"
            : is_tight          ? "GET3($T, IN($t, ~))"
                                : "IN($T, ~)",
            operand->type, own, layout.in[a]);
        if (operand->width)
            code_append(code, "[i * %d/%d]; ", stride, own);
        else
            code_append(code, operand->is_pointer || is_tight ? "; " : "[i]; ");
    }
    if (call->result_count == 2)
        add(code,
            call->second == SECOND_GLOBAL  ? "global $T *second = OUT($T, ~) + i; "
            : call->second == SECOND_LOCAL ? "local $T *second = &shared@; "
                                           : "$T own, *second = &own; ",
            call->results[1].type, width,
            layout.out[VECTOR_WIDTHS + (width == 3 ? VECTOR_WIDTHS : slot)]);

    for (size_t r = 0; r < call->result_count; r++) {
        const struct sweep_operand *operand = &call->results[r];
        number_type type = sweep_type_at(operand, slot);
        size_t place = layout.out[r * VECTOR_WIDTHS + slot];
        int own = operand->width ? 1 : width;
        bool is_tight = !operand->width && stride == 3;
        add(code,
            operand->is_pointer ? "{ global $t *r = OUT($t, ~); "
            : is_tight          ? "{ $T r = "
                                : "{ OUT($T, ~)",
            type, own, place);
        if (!operand->is_pointer && !is_tight)
            code_append(code, own == width ? "[i] = " : "[i * %d] = ", stride);
        code_append(code, "%s; ", r ? "*second" : sweep_expression(call, slot));
        add(code, !operand->is_pointer && is_tight ? "PUT3(OUT($t, ~), r); }" : "}", type, own,
            place);
    }
}

const char *sweep_part(const struct sweep_call *call)
{
    struct code code = {0};
    for (size_t slot = 0; slot < VECTOR_WIDTHS && call->second == SECOND_LOCAL; slot++)
        code_expand(&code, "local $T shared@;\n", call->results[1].type, vector_widths[slot]);
    /* A constant is quicker to compile. */
    code_append(&code, call->rotates ? "BEGIN { const uint lanes = %d;\n" : "BEGIN {\n",
                SWEEP_BLOCK);
    for (size_t slot = 0; slot < VECTOR_WIDTHS; slot++) {
        if (!(call->widths & WIDTH(vector_widths[slot])))
            continue;
        code_append(&code, call->rotates ? "{ " : "if (i * %d < lanes) { ", vector_widths[slot]);
        add_call(&code, call, slot);
        code_append(&code, " }\n");
    }
    code_append(&code, "}");
    return code.text;
}

struct batch sweep_batch(const char *name, const char *options, bool kernel_each)
{
    if (!kernel_each)
        return (struct batch){name,
                              options,
                              poclu_format("%s#define BEGIN\n", sweep_cl),
                              .tail = "kernel WIDE void test(global const char *in, global char "
                                      "*out, uint lanes, uint which)\n"
                                      "{ run(in, out, lanes, get_global_id(0), which); }\n",
                              .parameters = "PARAMETERS, size_t i",
                              .arguments = "in, out, lanes, i"};
    return (struct batch){
        name, options,
        poclu_format("%s#define BEGIN size_t i = get_global_id(0);\n"
                     "#define PART(n) kernel void test##n(PARAMETERS, uint which)\n",
                     sweep_cl),
        .kernel_each = true};
}

const char *sweep_long_source(const struct sweep_call *call)
{
    struct code code = {0};
    code_append(&code, "%s%s", code_prelude, sweep_cl);
    for (size_t slot = 0; slot < VECTOR_WIDTHS; slot++) {
        code_append(&code, "kernel void sweep%d(PARAMETERS)\n{\nsize_t i = get_global_id(0);\n",
                    vector_widths[slot]);
        if (call->widths & WIDTH(vector_widths[slot]))
            add_call(&code, call, slot);
        code_append(&code, "\n}\n");
    }
    return code.text;
}
