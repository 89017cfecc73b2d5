/* Seeded property tests of the il stage's SPIR-V assembler. Build it with the sanitizers. */
#include "../../runtime_tests/72_il/lib/assembler.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROUNDS = 5000, OP_STRING = 7, OP_CONSTANT = 43 };
static struct il_module module;
static char text[1 << 16];

static uint32_t random_below(uint32_t limit)
{
    static uint64_t state = 1;
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(state >> 32) % limit;
}

static void require(bool holds, const char *property)
{
    if (!holds) {
        printf("%s; the error is \"%s\", and the text:\n%s\n", property, module.error, text);
        exit(1);
    }
}

static const uint32_t *find_instruction(uint32_t opcode)
{
    for (size_t at = 5; at < module.size / 4; at += module.words[at] >> 16)
        if ((module.words[at] & 0xffff) == opcode)
            return &module.words[at];
    require(false, "an instruction is missing");
    return NULL;
}

static void check_numbers(void)
{
    long long integer = ((long long)random_below(UINT32_MAX) - INT32_MAX) * random_below(1 << 30);
    sprintf(text, "%%x = OpConstant %%ulong %lld", integer);
    require(il_assemble(&module, text, 0, 64), "an integer is refused");
    const uint32_t *words = find_instruction(OP_CONSTANT);
    require((words[3] | (uint64_t)words[4] << 32) == (uint64_t)integer, "an integer changes");

    float real = ((float)random_below(1 << 20) - (1 << 19)) / 64, got;
    sprintf(text, "OpName %%float_%.6f \"\"", (double)real);
    require(il_assemble(&module, text, 0, 64), "a float is refused");
    memcpy(&got, &find_instruction(OP_CONSTANT)[3], sizeof got);
    require(got == real, "a float changes");
}

static void check_string(void)
{
    char string[60] = "";
    size_t length = random_below(sizeof string);
    for (size_t i = 0; i < length; i++)
        string[i] = (char)(random_below(4) ? '#' + random_below(220) : ' ');
    sprintf(text, "%%x = OpString \"%s\"", string);
    require(il_assemble(&module, text, 0, 32), "a string is refused");
    const uint32_t *words = find_instruction(OP_STRING);
    require(words[0] >> 16 == 3 + length / 4, "a string has a wrong number of words");
    for (size_t i = 0; i <= length; i++)
        require((char)(words[2 + i / 4] >> i % 4 * 8) == string[i], "a string changes");
}

/* Any text gives an error, or a module whose instructions end where it does. */
static void check_any_text(void)
{
    static const char *const pieces[] = {"\n",
                                         "\n",
                                         " ",
                                         "%",
                                         "=",
                                         "\"",
                                         "-",
                                         ".",
                                         "0x",
                                         "16",
                                         "_",
                                         "size_t",
                                         "global_",
                                         "uint",
                                         "float",
                                         "%a",
                                         " %a ",
                                         "\n%a = OpVariable %input_size_t3 Input",
                                         "\nOpEntryPoint Kernel %a \"a\"",
                                         "\nOpStore",
                                         "\n%b = OpConstant ",
                                         "\n%c = OpTypeInt",
                                         "\nOpVariable",
                                         " %double4_1.5",
                                         " %std",
                                         " 99999999999999999999"};
    size_t length = 0;

    text[0] = 0;
    for (uint32_t count = random_below(12); count; count--) {
        const char *piece = pieces[random_below(sizeof pieces / sizeof *pieces)];
        for (uint32_t times = random_below(20) ? 1 : random_below(100); times; times--)
            length += (size_t)sprintf(text + length, "%s", piece);
    }
    bool made = il_assemble(&module, text, (int)random_below(7), 32 << random_below(2));
    require(made == !module.error[0], "the result and the error disagree");
    size_t at = 5;
    while (made && at < module.size / 4 && module.words[at] >> 16)
        at += module.words[at] >> 16;
    require(!made || at * 4 == module.size, "the instructions do not fill the module");
}

static void check_refused(const char *line, int times, const char *error)
{
    size_t length = 0;
    for (int i = 0; i < times; i++)
        length += (size_t)sprintf(text + length, "%s%d\n", line, i);
    require(!il_assemble(&module, text, 0, 64) && strstr(module.error, error), error);
}

int main(void)
{
    for (int round = 0; round < ROUNDS; round++) {
        check_numbers();
        check_string();
        check_any_text();
    }
    check_refused("OpBranch %label", 1, "never defined: label0");
    check_refused("%x = OpLabel ", 2, "defined twice: %x");
    check_refused("OpNoSuch", 1, "unknown instruction: OpNoSuch0");
    check_refused("OpCapability NoSuch", 1, "unknown operand: NoSuch0");
    check_refused("OpBranch %uint_", 600, "too many ids");
    check_refused("OpNop 1 2 3 ", 900, "too large");
    printf("assembler: %d rounds\n", ROUNDS);
    return 0;
}
