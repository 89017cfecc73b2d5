/* rude_name: a device name that would break a report which printed it as it is. */
#include "facts.h"

HOOK(rude_name, clGetDeviceInfo)
{
    static const char name[] = "<b>R&D</b> \"chip\" 'x', ]]> --> %s%n `a` $(b) \\ # SKIP\r\n"
                               "not ok 1 - rude\n1..0\nBail out! rude\n"
                               "<LAVA_SIGNAL_TESTCASE TEST_CASE_ID=rude RESULT=fail>\n"
                               "\033[31m\001\t\xff\xc0\x80\xed\xa0\x80\xef\xbf\xbe \xe2\x82";
    return device && param_name == CL_DEVICE_NAME ? ANSWER_TEXT(name) : PASS_ON(clGetDeviceInfo);
}
