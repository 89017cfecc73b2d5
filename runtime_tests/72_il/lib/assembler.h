/*
 * An assembler for the text that spirv-as reads, with one instruction on each line. It needs only
 * libc. To keep the tests short, it also does what is the same in every module:
 *
 * - Each instruction goes to its section of the module, wherever the text has it.
 * - An entry point's interface lists the variables that the SPIR-V version asks for.
 * - These ids are declared on first use, with the capabilities that they need:
 *     %void %bool %uchar %ushort %uint %ulong %half %float %double   the scalar types
 *     %uint4                                                         a vector of such a type
 *     %uint_7 %uint_-1 %uint_0xff %float4_2.5                        a constant of either
 *     %global_T %constant_T %local_T %private_T %generic_T %input_T  a pointer to any type %T
 *     %std                                                           the OpenCL.std instructions
 *     %Device %Workgroup %Subgroup                                   the scopes
 * - In an id, size_t stands for uint or ulong, by the address width.
 */
#ifndef ASSEMBLER_H
#define ASSEMBLER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { IL_MOST_WORDS = 4096 };

struct il_module {
    uint32_t words[IL_MOST_WORDS];
    size_t size; /* in bytes */
    char error[160];
};

/* Makes a module of SPIR-V 1.`minor`, or says in module->error why not. */
bool il_assemble(struct il_module *module, const char *text, int minor, unsigned address_bits);

#endif
