/* Promotions, literals, arrays, pointers and calls follow the rules of C. */
#include "lib/facts.h"
#include "language_expressions.cl.h"

int main(void)
{
    lang_check_facts(language_expressions_cl, NULL);
    return poclu_done();
}
