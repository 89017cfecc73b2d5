/* Compares arrays, and shows where and how they differ. */
#include "internal.h"

#define SHOWN 4

static bool is_poison(const unsigned char *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        if (bytes[i] != POCLU_POISON)
            return false;
    return true;
}

/* Scalars as numbers; anything else as its bytes in memory. */
static void add_element(char *text, size_t room, const unsigned char *bytes, size_t size)
{
    bool scalar = size <= sizeof(cl_ulong) && (size & (size - 1)) == 0;
    bool reversed = scalar && poclu_host_is_little_endian();
    poclu_append(text, room, scalar ? "0x" : "bytes ");
    for (size_t i = 0; i < size && i < 128; i++)
        poclu_append(text, room, "%02x", bytes[reversed ? size - 1 - i : i]);
}

void poclu_check_data(const char *file, int line, const void *got, const void *want, size_t count,
                      size_t element_size)
{
    char text[POCLU_TEXT_SIZE / 2] = "";
    size_t differing = 0, last = 0, unwritten = 0, overwritten = 0;

    if (count)
        poclu_count_check();
    if (!count || memcmp(got, want, count * element_size) == 0)
        return;
    for (size_t i = 0; i < count; i++) {
        const unsigned char *is = (const unsigned char *)got + i * element_size;
        const unsigned char *should = (const unsigned char *)want + i * element_size;
        if (memcmp(is, should, element_size) == 0)
            continue;
        last = i;
        unwritten += is_poison(is, element_size);
        overwritten += is_poison(should, element_size);
        if (differing++ >= SHOWN)
            continue;
        poclu_append(text, sizeof text, "%s[%zu] is ", differing == 1 ? "; " : "\n", i);
        add_element(text, sizeof text, is, element_size);
        poclu_append(text, sizeof text, "%s, want ",
                     is_poison(is, element_size) ? " (never written)" : "");
        add_element(text, sizeof text, should, element_size);
        poclu_append(text, sizeof text, "%s",
                     is_poison(should, element_size) ? " (untouched)" : "");
    }
    if (differing > SHOWN)
        poclu_append(text, sizeof text, "\nthe last is [%zu]", last);

    const char *symptom = unwritten == differing     ? "data that was never written"
                          : overwritten == differing ? "a write outside the target"
                                                     : "wrong data";
    char message[POCLU_TEXT_SIZE] = "";
    poclu_append(message, sizeof message, "%zu of %zu %s differ%s", differing, count,
                 element_size == 1 ? "bytes" : "elements", text);
    poclu_report(file, line, symptom, message);
    poclu_leave_failed();
}
