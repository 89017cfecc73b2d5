#include "assembler.h"
#include "grammar.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
enum { HEADER_WORDS = 5, MOST_IDS = 512, MOST_OPERANDS = 64, TOKEN_SIZE = 64 };

struct assembly {
    struct il_module *module;
    int minor;
    const char *size_type;
    /* The instructions in the order of the text, with the section of each at its first word. */
    uint32_t words[IL_MOST_WORDS];
    unsigned char sections[IL_MOST_WORDS];
    size_t count;
    struct id {
        char name[TOKEN_SIZE];
        bool defined, in_interface, is_float, is_64_bit;
    } ids[MOST_IDS];
    uint32_t last_id;
};

struct instruction {
    uint32_t words[MOST_OPERANDS];
    size_t count;
};

static const struct definition {
    const char *name, *text;
} scalars[] = {{"bool", "%bool = OpTypeBool"},
               {"uchar", "OpCapability Int8\n%uchar = OpTypeInt 8 0"},
               {"ushort", "OpCapability Int16\n%ushort = OpTypeInt 16 0"},
               {"uint", "%uint = OpTypeInt 32 0"},
               {"ulong", "OpCapability Int64\n%ulong = OpTypeInt 64 0"},
               {"half", "OpCapability Float16Buffer\n%half = OpTypeFloat 16"},
               {"float", "%float = OpTypeFloat 32"},
               {"double", "OpCapability Float64\n%double = OpTypeFloat 64"}},
  others[] = {{"void", "%void = OpTypeVoid"},
              {"std", "%std = OpExtInstImport \"OpenCL.std\""},
              {"Device", "%Device = OpConstant %uint 1"},
              {"Workgroup", "%Workgroup = OpConstant %uint 2"},
              {"Subgroup", "%Subgroup = OpConstant %uint 3"}},
  pointers[] = {{"global_", "CrossWorkgroup"}, {"constant_", "UniformConstant"},
                {"local_", "Workgroup"},       {"private_", "Function"},
                {"generic_", "Generic"},       {"input_", "Input"}};

static void assemble_text(struct assembly *a, const char *text);

/* Only the first error is kept, and the work stops at the end of its line. */
static void refuse(struct assembly *a, const char *why, const char *token)
{
    if (!a->module->error[0])
        snprintf(a->module->error, sizeof a->module->error, "%s: %s", why, token);
}

static const char *after(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

/* `rest` is what follows the scalar type in the name: a vector's size, a value, both or nothing. */
static void declare_number(struct assembly *a, const struct definition *scalar, const char *name,
                           const char *rest)
{
    char text[20 * TOKEN_SIZE], *value;
    unsigned long size = isdigit((unsigned char)*rest) ? strtoul(rest, &value, 10) : 0;
    const char *end = size ? value : rest;
    int type_length = (int)(end - name), length;

    if (size == 1 || size > 16 || (*end && (*end != '_' || !strchr("-0123456789", end[1]))))
        return;
    if (!*rest) {
        snprintf(text, sizeof text, "%s", scalar->text);
    } else if (!*end) {
        snprintf(text, sizeof text, "%s%%%s = OpTypeVector %%%s %lu",
                 size > 4 ? "OpCapability Vector16\n" : "", name, scalar->name, size);
    } else if (!size) {
        snprintf(text, sizeof text, "%%%s = OpConstant %%%s %s", name, scalar->name, end + 1);
    } else {
        length = sprintf(text, "%%%s = OpConstantComposite %%%.*s", name, type_length, name);
        while (size--)
            length += sprintf(text + length, " %%%s%s", scalar->name, end);
    }
    assemble_text(a, text);
}

static void declare_by_name(struct assembly *a, const char *name)
{
    char text[4 * TOKEN_SIZE];
    const char *rest;

    for (size_t i = 0; i < COUNT(scalars); i++)
        if ((rest = after(name, scalars[i].name)))
            declare_number(a, &scalars[i], name, rest);
    for (size_t i = 0; i < COUNT(others); i++)
        if (strcmp(name, others[i].name) == 0)
            assemble_text(a, others[i].text);
    for (size_t i = 0; i < COUNT(pointers); i++)
        if ((rest = after(name, pointers[i].name))) {
            snprintf(text, sizeof text, "%%%s = OpTypePointer %s %%%s", name, pointers[i].text,
                     rest);
            assemble_text(a, text);
        }
}

static uint32_t find_id(struct assembly *a, const char *token, bool defines)
{
    char name[TOKEN_SIZE];
    const char *size_type = strstr(token, "size_t");
    uint32_t id = 1;

    if (size_type)
        snprintf(name, sizeof name, "%.*s%s%s", (int)(size_type - token - 1), token + 1,
                 a->size_type, size_type + strlen("size_t"));
    else
        snprintf(name, sizeof name, "%s", token + 1);
    while (id <= a->last_id && strcmp(a->ids[id].name, name) != 0)
        id++;
    if (id == MOST_IDS)
        return refuse(a, "too many ids", token), 0;
    if (id > a->last_id) {
        memcpy(a->ids[++a->last_id].name, name, sizeof name);
        if (!defines)
            declare_by_name(a, name);
    }
    if (defines && a->ids[id].defined)
        refuse(a, "an id is defined twice", token);
    a->ids[id].defined |= defines;
    return id;
}

static void add_word(struct assembly *a, struct instruction *it, uint32_t word)
{
    if (it->count < MOST_OPERANDS)
        it->words[it->count++] = word;
    else
        refuse(a, "an instruction has too many words", "the limit is 64");
}

static void add_string(struct assembly *a, struct instruction *it, const char *text, size_t length)
{
    for (size_t start = 0; start <= length; start += 4) {
        uint32_t word = 0;
        for (size_t i = start; i < start + 4 && i < length; i++)
            word |= (uint32_t)(unsigned char)text[i] << i % 4 * 8;
        add_word(a, it, word);
    }
}

/* Fractions are read here and not by strtod(), which depends on the locale. */
static void add_number(struct assembly *a, struct instruction *it, const char *token,
                       const struct id *type)
{
    bool negative = *token == '-';
    char *end;
    uint64_t bits = strtoull(token + negative, &end, after(token + negative, "0x") ? 16 : 10);

    if (end == token + negative)
        refuse(a, "not a number", token);
    if (type->is_float) {
        double value = (double)bits, divisor = 1;
        for (end += *end == '.'; isdigit((unsigned char)*end); end++, divisor *= 10)
            value = 10 * value + (*end - '0');
        value /= negative ? -divisor : divisor;
        float single = (float)value;
        uint32_t single_bits;
        memcpy(&bits, &value, sizeof bits);
        memcpy(&single_bits, &single, sizeof single_bits);
        bits = type->is_64_bit ? bits : single_bits;
    } else if (negative) {
        bits = -bits;
    }
    if (*end)
        refuse(a, "not a number", token);
    add_word(a, it, (uint32_t)bits);
    if (type->is_64_bit)
        add_word(a, it, (uint32_t)(bits >> 32));
}

static void add_operand(struct assembly *a, struct instruction *it, const char *token,
                        bool is_constant)
{
    enum il_section section;
    const struct il_word *word = il_find_operand(token);
    uint32_t type = is_constant && it->count > 1 && it->words[1] < MOST_IDS ? it->words[1] : 0;

    if (*token == '%')
        add_word(a, it, find_id(a, token, false));
    else if (*token == '"')
        add_string(a, it, token + 1, strlen(token + 1));
    else if (word || (word = il_find_instruction(token, &section))) /* for OpSpecConstantOp */
        add_word(a, it, word->number);
    else if (*token == '-' || isdigit((unsigned char)*token))
        add_number(a, it, token, &a->ids[type]);
    else
        refuse(a, "an unknown operand", token);
}

/* False at the end of the line. A string keeps its opening quote only. */
static bool next_token(struct assembly *a, const char **text, char token[TOKEN_SIZE])
{
    const char *start = *text + strspn(*text, " ");
    bool quoted = *start == '"';
    size_t length = quoted + strcspn(start + quoted, quoted ? "\"\n" : " \n");

    snprintf(token, TOKEN_SIZE, "%.*s", (int)(length < TOKEN_SIZE ? length : TOKEN_SIZE - 1),
             start);
    if (length >= TOKEN_SIZE)
        refuse(a, "a word is too long", token);
    if (quoted && start[length] != '"')
        refuse(a, "a string has no end", token);
    *text = start + length + (quoted && start[length] == '"');
    return length;
}

static bool has_result_type(const char *name)
{
    return !after(name, "Type") && strcmp(name, "Label") != 0 && strcmp(name, "String") != 0 &&
           strcmp(name, "ExtInstImport") != 0 && strcmp(name, "DecorationGroup") != 0;
}

static void assemble_line(struct assembly *a, const char **text)
{
    char token[TOKEN_SIZE];
    struct instruction it = {.count = 1};
    enum il_section section;
    uint32_t result = 0;

    if (!next_token(a, text, token))
        return;
    if (*token == '%') {
        result = find_id(a, token, true);
        if (!next_token(a, text, token) || strcmp(token, "=") != 0 || !next_token(a, text, token))
            refuse(a, "no \"=\" and instruction after a result", a->ids[result].name);
    }
    const struct il_word *op = after(token, "Op") ? il_find_instruction(token + 2, &section) : NULL;
    if (!op) {
        refuse(a, "an unknown instruction", token);
        return;
    }
    bool is_constant = strcmp(op->name, "Constant") == 0 || strcmp(op->name, "SpecConstant") == 0;
    if (result && has_result_type(op->name) && next_token(a, text, token))
        add_operand(a, &it, token, false);
    if (result)
        add_word(a, &it, result);
    while (next_token(a, text, token))
        add_operand(a, &it, token, is_constant);
    it.words[0] = (uint32_t)it.count << 16 | op->number;

    if (result && (strcmp(op->name, "TypeInt") == 0 || strcmp(op->name, "TypeFloat") == 0)) {
        a->ids[result].is_float = strcmp(op->name, "TypeFloat") == 0;
        a->ids[result].is_64_bit = it.words[2] == 64;
    }
    if (strcmp(op->name, "Variable") == 0 && it.words[3] != il_find_operand("Function")->number) {
        section = IL_DECLARATIONS;
        a->ids[result].in_interface =
            a->minor >= 4 || it.words[3] == il_find_operand("Input")->number;
    }
    if (a->count + it.count > IL_MOST_WORDS) {
        refuse(a, "the module is too large", op->name);
        return;
    }
    a->sections[a->count] = (unsigned char)section;
    memcpy(a->words + a->count, it.words, it.count * sizeof *it.words);
    a->count += it.count;
}

static void assemble_text(struct assembly *a, const char *text)
{
    while (*text && !a->module->error[0]) {
        assemble_line(a, &text);
        text += *text == '\n';
    }
}

static void write_word(struct assembly *a, uint32_t word)
{
    if (a->module->size == sizeof a->module->words) {
        refuse(a, "the module is too large", "the limit is 4096 words");
        return;
    }
    a->module->words[a->module->size / sizeof word] = word;
    a->module->size += sizeof word;
}

static void write_instruction(struct assembly *a, const uint32_t *words, bool is_entry_point)
{
    uint32_t interface = 0;
    for (uint32_t id = 1; is_entry_point && id <= a->last_id; id++)
        interface += a->ids[id].in_interface;

    write_word(a, words[0] + (interface << 16));
    for (uint32_t i = 1; i < words[0] >> 16; i++)
        write_word(a, words[i]);
    for (uint32_t id = 1; interface && id <= a->last_id; id++)
        if (a->ids[id].in_interface)
            write_word(a, id);
}

bool il_assemble(struct il_module *module, const char *text, int minor, unsigned address_bits)
{
    struct assembly *a = calloc(1, sizeof *a);

    module->size = 0;
    snprintf(module->error, sizeof module->error, "%s", a ? "" : "out of host memory");
    if (!a)
        return false;
    a->module = module;
    a->minor = minor;
    a->size_type = address_bits == 64 ? "ulong" : "uint";
    assemble_text(a, "OpCapability Addresses\nOpCapability Kernel");
    assemble_text(a, address_bits == 64 ? "OpMemoryModel Physical64 OpenCL"
                                        : "OpMemoryModel Physical32 OpenCL");
    assemble_text(a, text);
    for (uint32_t id = 1; id <= a->last_id; id++)
        if (!a->ids[id].defined)
            refuse(a, "an id is never defined", a->ids[id].name);

    const uint32_t header[HEADER_WORDS] = {0x07230203, 0x10000 | (uint32_t)minor << 8, 0,
                                           a->last_id + 1, 0};
    for (size_t i = 0; i < HEADER_WORDS; i++)
        write_word(a, header[i]);
    for (enum il_section section = 0; section < IL_SECTIONS; section++)
        for (size_t at = 0; at < a->count; at += a->words[at] >> 16)
            if (a->sections[at] == section)
                write_instruction(a, a->words + at, section == IL_ENTRY_POINTS);
    free(a);
    return !module->error[0];
}
