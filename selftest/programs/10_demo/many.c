/* More results than the shared log holds at once, with no driver. Each notes a random number. */
#include "poclu.h"

int main(void)
{
    for (int i = 0; i < 5000; i++)
        CASE("n%d", i) {
            poclu_note("random %llx", (unsigned long long)poclu_random());
            CHECK_EQUAL(strlen(poclu_format("%04d", i)), 4);
        }
    return poclu_done();
}
