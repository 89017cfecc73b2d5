/* The numbers of the SPIR-V instructions and operands that the tests use. */
#ifndef GRAMMAR_H
#define GRAMMAR_H

/* The parts of a module, in their order. */
enum il_section {
    IL_CAPABILITIES,
    IL_EXTENSIONS,
    IL_IMPORTS,
    IL_MEMORY_MODEL,
    IL_ENTRY_POINTS,
    IL_EXECUTION_MODES,
    IL_SOURCES,
    IL_NAMES,
    IL_PROCESSES,
    IL_ANNOTATIONS,
    IL_DECLARATIONS,
    IL_FUNCTIONS,
    IL_SECTIONS
};

struct il_word {
    const char *name;
    unsigned number;
};

/* An instruction, by its name without "Op", or NULL. */
const struct il_word *il_find_instruction(const char *name, enum il_section *section);
/* A capability, storage class, decoration, extended instruction or other such operand, or NULL. */
const struct il_word *il_find_operand(const char *name);

#endif
