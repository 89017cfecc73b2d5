/* Checks of statuses and of single values. */
#include "internal.h"

static const char *status_name(cl_int status)
{
    return status == POCLU_UNSET_STATUS ? "NULL" : poclu_name(status);
}

/* Reports a wrong status. Returns the status, or POCLU_END_OF_CODES for an allowed one. */
static cl_int judge(const char *file, int line, bool made, intptr_t result, va_list codes)
{
    const struct poclu_call *call = &poclu_thread.last;
    bool allowed = false;
    /* The status of a call that makes something is the one that the layer saw. */
    cl_int status = !made                            ? (cl_int)result
                    : result == (intptr_t)call->made ? call->status
                    : result                         ? CL_SUCCESS
                                                     : POCLU_UNSET_STATUS;
    va_list again;

    poclu_count_check();
    va_copy(again, codes);
    for (cl_int code; (code = va_arg(again, cl_int)) != POCLU_END_OF_CODES;)
        allowed |= code == status;
    va_end(again);

    /* clLinkProgram alone returns an object with an error, for the sake of its log. */
    bool consistent =
        !made || (status == CL_SUCCESS) == (result != 0) || status == CL_LINK_PROGRAM_FAILURE;
    if (made && result)
        poclu_own((void *)result);
    if (allowed && consistent)
        return POCLU_END_OF_CODES;

    const char *name = call->args && call->status == status ? poclu_entries[call->id].name : "it";
    char wanted[256] = "", symptom[POCLU_NAME_SIZE] = "", message[512] = "";
    for (cl_int code; (code = va_arg(codes, cl_int)) != POCLU_END_OF_CODES;)
        poclu_append(wanted, sizeof wanted, "%s%s", wanted[0] ? " or " : "", poclu_name(code));
    poclu_append(message, sizeof message, "%s returned %s", name, status_name(status));
    if (!allowed && status != CL_SUCCESS && call->status == status)
        poclu_append(symptom, sizeof symptom, "%s", message);
    if (allowed)
        poclu_append(message, sizeof message, " and %s", result ? "not NULL" : "NULL");
    else
        poclu_append(message, sizeof message, ", want %s", wanted);
    poclu_report(file, line, symptom, message);
    return status;
}

void poclu_check_status(const char *file, int line, bool made, intptr_t result, ...)
{
    va_list codes;
    va_start(codes, result);
    cl_int status = judge(file, line, made, result, codes);
    va_end(codes);
    if (status != POCLU_END_OF_CODES)
        poclu_leave_failed();
}

void poclu_expect(cl_int code, ...)
{
    (void)code;
}

void *poclu_check_made(void *object, const char *file, int line)
{
    poclu_check_status(file, line, true, (intptr_t)object, CL_SUCCESS, POCLU_END_OF_CODES);
    return object;
}

cl_event *poclu_auto_event(cl_event *event)
{
    *event = NULL;
    return poclu_thread.auto_event = event;
}

static bool is_negative(bool is_signed, cl_ulong bits)
{
    return is_signed && (cl_long)bits < 0;
}

static const char *decimal(bool is_signed, cl_ulong bits)
{
    return is_signed ? poclu_format("%lld", (long long)bits)
                     : poclu_format("%llu", (unsigned long long)bits);
}

void poclu_check_equal(const char *file, int line, const char *what, bool got_is_signed,
                       cl_ulong got, bool want_is_signed, cl_ulong want)
{
    poclu_count_check();
    if (got == want)
        return;
    /* Where a constant is wanted, its name says more than its number. */
    bool named = want != CL_SUCCESS && poclu_name((cl_long)want)[0] == 'C';
    poclu_fail_at(file, line, "%s is %s (%#llx), want %s (%#llx)%s", what,
                  decimal(got_is_signed, got), (unsigned long long)got,
                  decimal(want_is_signed, want), (unsigned long long)want,
                  named ? poclu_format("; as constants, %s and %s", poclu_name((cl_long)got),
                                       poclu_name((cl_long)want))
                        : "");
}

void poclu_check_at_least(const char *file, int line, const char *what, bool got_is_signed,
                          cl_ulong got, bool least_is_signed, cl_ulong least)
{
    const bool negative = is_negative(got_is_signed, got);
    poclu_count_check();
    if (negative == is_negative(least_is_signed, least) ? got < least : negative)
        poclu_fail_at(file, line, "%s is %s, want at least %s", what, decimal(got_is_signed, got),
                      decimal(least_is_signed, least));
}

void poclu_check_pointer(const char *file, int line, const char *what, const void *got,
                         const void *want)
{
    poclu_count_check();
    if (got != want)
        poclu_fail_at(file, line, "%s is %p, want %p", what, got, want);
}

void poclu_check_text(const char *file, int line, const char *what, const char *got,
                      const char *want)
{
    poclu_count_check();
    if (strcmp(got, want) != 0)
        poclu_fail_at(file, line, "%s is \"%.1000s\", want \"%.1000s\"", what, got, want);
}
