/* A binary is a line of text, and then machine code that runs at any address. */
#include "driver.h"

#include <stdio.h>

static uint32_t crc_step(uint32_t crc, unsigned char byte)
{
    crc ^= (uint32_t)byte << 24;
    for (int bit = 0; bit < 8; bit++)
        crc = crc << 1 ^ (crc >> 31 ? 0x04c11db7 : 0);
    return crc;
}

/* The line ends with what POSIX's cksum prints for the code. */
static bool line_describes(const unsigned char *line, const unsigned char *code, size_t size)
{
    uint32_t crc = 0;
    for (size_t i = 0; i < size; i++)
        crc = crc_step(crc, code[i]);
    for (size_t rest = size; rest; rest >>= 8)
        crc = crc_step(crc, (unsigned char)rest);

    char expected[sizeof PROCESSOR + 64];
    int length = sprintf(expected, "example " PROCESSOR " %lu %lu\n", (unsigned long)(uint32_t)~crc,
                         (unsigned long)size);
    return length == code - line && memcmp(line, expected, length) == 0;
}

cl_int load_binary(cl_program program, const unsigned char *binary, size_t size)
{
    uint32_t offset;
    const unsigned char *code = memchr(binary, '\n', size);
    size_t code_size = code ? size - (++code - binary) : 0;
    if (code_size < sizeof offset || !line_describes(binary, code, code_size))
        return CL_INVALID_BINARY;

    program->binary = malloc(program->binary_size = size);
    program->code = copy_code(code, program->code_size = code_size);
    if (!program->binary || !program->code)
        return CL_OUT_OF_HOST_MEMORY;
    memcpy(program->binary, binary, size);

    memcpy(&offset, code, sizeof offset);
    list_kernels_fn *list = (list_kernels_fn *)((uintptr_t)program->code + offset);
    program->num_kernels = list(NULL);
    program->kernels = calloc(program->num_kernels + 1, sizeof *program->kernels);
    if (!program->kernels)
        return CL_OUT_OF_HOST_MEMORY;
    list(program->kernels);
    return CL_SUCCESS;
}
