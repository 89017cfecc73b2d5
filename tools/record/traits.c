/* What a program may do, by a look at its source or module. In doubt, it may. */
#include "layer.h"

unsigned traits_of_source(const char *source)
{
    static const struct {
        const char *word;
        enum trait trait;
    } signs[] = {{"printf", PRINTS},
                 {"enqueue_kernel", ENQUEUES_KERNELS},
                 {"atom", MAY_HAVE_ATOMICS},
                 {"float", MAY_HAVE_FLOATS},
                 {"double", MAY_HAVE_FLOATS},
                 {"get_group_id", MAY_SEE_RANGE},
                 {"get_num_groups", MAY_SEE_RANGE},
                 {"get_global_size", MAY_SEE_RANGE},
                 {"get_global_offset", MAY_SEE_RANGE},
                 {"get_global_linear_id", MAY_SEE_RANGE}};
    unsigned traits = 0;
    for (size_t i = 0; i < POCLU_COUNT(signs); i++)
        traits |= strstr(source, signs[i].word) ? signs[i].trait : 0;
    return traits;
}

unsigned traits_of_spirv(const unsigned char *module, size_t size, unsigned *traits)
{
    enum { HEADER = 5, EXT_INST = 12, MEMORY_MODEL = 14, ENQUEUE_KERNEL = 292, PRINTF = 184 };
    unsigned bits = 64;
    cl_uint words[5];

    for (size_t at = HEADER * sizeof *words; at + sizeof words <= size;) {
        memcpy(words, module + at, sizeof words);
        const cl_uint opcode = words[0] & 0xffff, length = words[0] >> 16;
        *traits |= opcode == EXT_INST && words[4] == PRINTF ? PRINTS : 0;
        *traits |= opcode == ENQUEUE_KERNEL ? ENQUEUES_KERNELS : 0;
        bits = opcode == MEMORY_MODEL && words[1] == 1 ? 32 : bits;
        at += (length ? length : 1) * sizeof *words;
    }
    return bits;
}
