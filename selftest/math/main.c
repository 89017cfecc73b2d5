#include "checks.h"

#include <stdarg.h>

#define MOST_COMPLAINTS 4

static unsigned complaints;
static bool any_failed;

void make_block(struct input_block *block, const struct math_inputs *inputs, uint64_t number)
{
    const struct number_format *format = inputs->rules->format;
    const char *letters = inputs->rules->function->arguments;
    math_make_inputs(inputs, number, (void *[]){block->lanes[0], block->lanes[1], block->lanes[2]});
    for (EACH_LANE) {
        struct math_call *call = &block->calls[i];
        *call = (struct math_call){.format = format};
        for (size_t a = 0; letters[a]; a++) {
            uint64_t bits =
                number_load(math_lane_type(letters[a], format->type), block->lanes[a], i);
            call->arguments[a] =
                letters[a] == 'i' ? (int32_t)bits : number_real(format->type, bits);
            call->signalling |= letters[a] == 'f' && number_is_signalling(format->type, bits);
        }
    }
}

bool is_in_sample(const struct math_inputs *inputs, uint64_t number)
{
    return number <= 1 || number + 1 >= inputs->edges_end;
}

bool is_same(double a, double b)
{
    return isnan(a) ? isnan(b) : bits_of(a) == bits_of(b);
}

void complain(const struct math_rules *rules, const struct math_call *call, const char *format, ...)
{
    va_list arguments;
    if (complaints++ >= MOST_COMPLAINTS)
        return;
    printf("# %s(%a, %a, %a), %d bits, result %d: ", rules->function->name, call->arguments[0],
           call->arguments[1], call->arguments[2], rules->format->bits, call->result);
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
    putchar('\n');
}

void complain_that(const char *text)
{
    if (complaints++ < MOST_COMPLAINTS)
        printf("# %s\n", text);
}

void end_check(const char *format, ...)
{
    va_list arguments;
    printf("%s math: ", complaints ? "not ok" : "ok");
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
    putchar('\n');
    any_failed |= complaints > 0;
    complaints = 0;
}

int main(void)
{
    check_references();
    check_measure();
    check_rules();
    check_inputs();
    check_estimates();
    check_screen();
    check_symptoms();
    check_conversions();
    return any_failed;
}
