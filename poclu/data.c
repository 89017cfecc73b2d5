/* Test data on the host. */
#include "internal.h"

static cl_ulong random_state;

bool poclu_small(void)
{
    return poclu_settings.is_small;
}

void poclu_out_of_memory(size_t size)
{
    POCLU_SETUP_BEGIN();
    poclu_fail_with("out of host memory", "the test cannot get %zu bytes of host memory", size);
}

static void *allocate(size_t size)
{
    void *memory = poclu_aligned_alloc(sizeof(cl_long16), size ? size : 1);
    if (!memory)
        poclu_out_of_memory(size);
    poclu_own_memory(memory);
    return memory;
}

void *poclu_alloc(size_t size)
{
    return memset(allocate(size), POCLU_POISON, size);
}

/* splitmix64's finaliser */
static cl_ulong mix(cl_ulong x)
{
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9u;
    x = (x ^ x >> 27) * 0x94d049bb133111ebu;
    return x ^ x >> 31;
}

/* Runs of 251 distinct bytes. Each run starts at a value of its own, so no offset, however round,
 * finds the same data again. */
void *poclu_pattern(size_t size, unsigned variant)
{
    enum { RUN = 251 };
    unsigned char *bytes = allocate(size), twice[2 * RUN];
    for (unsigned i = 0; i < sizeof twice; i++)
        twice[i] = (unsigned char)(i % RUN + 1 + (i % RUN + 1 >= POCLU_POISON));
    for (size_t at = 0; at < size; at += RUN)
        memcpy(bytes + at, twice + (mix(at) % RUN + (cl_ulong)variant * 97) % RUN,
               size - at < RUN ? size - at : RUN);
    return bytes;
}

char *poclu_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);

    char *text = allocate(size);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

/* FNV-1a */
cl_ulong poclu_hash(cl_ulong hash, const void *data, size_t size)
{
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const unsigned char *)data)[i]) * 0x100000001b3u;
    return hash;
}

void poclu_reseed(const char *name)
{
    random_state = poclu_hash(POCLU_HASH_START, name, strlen(name)) ^ mix(poclu_settings.seed);
}

cl_ulong poclu_random(void)
{
    return mix(random_state += 0x9e3779b97f4a7c15u);
}

bool poclu_host_is_little_endian(void)
{
    const cl_uint one = 1;
    return *(const unsigned char *)&one;
}
