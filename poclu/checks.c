/* Checks of statuses and of single values. */
#include "internal.h"

static const char *status_name(cl_int status)
{
    return status == POCLU_UNSET_STATUS ? "NULL" : poclu_name(status);
}

static void fail_for_status(const char *file, int line, cl_int status, const char *complaint,
                            bool wants_success)
{
    const struct poclu_call *call = &poclu_thread.last;
    char symptom[POCLU_SYMPTOM_SIZE] = "", message[1024] = "";

    if (call->args && call->status == status) {
        poclu_add_call(symptom, sizeof symptom, call->id, call->query);
        poclu_blame(call->id, call->query,
                    call->query && wants_success && status == CL_INVALID_VALUE ? POCLU_MISSING : 0);
    }
    poclu_append(symptom, sizeof symptom, "%s returned %s", symptom[0] ? "" : "a call",
                 status_name(status));
    poclu_append(message, sizeof message, "%s%s", symptom, complaint);
    poclu_report(file, line, symptom, message);
}

void poclu_check_status(const char *file, int line, bool made, intptr_t result, ...)
{
    const struct poclu_call *call = &poclu_thread.last;
    /* The status of a call that makes something is the one that the layer saw. */
    cl_int status = !made                            ? (cl_int)result
                    : result == (intptr_t)call->made ? call->status
                    : result                         ? CL_SUCCESS
                                                     : POCLU_UNSET_STATUS;
    bool allowed = false, wants_success = false;
    va_list codes;

    if (file)
        poclu_prove(POCLU_BY_STATUS);
    if (made && result)
        poclu_own((void *)result);
    va_start(codes, result);
    for (cl_int code; (code = va_arg(codes, cl_int)) != POCLU_END_OF_CODES;) {
        allowed |= code == status;
        wants_success |= code == CL_SUCCESS;
    }
    va_end(codes);

    /* clLinkProgram alone returns an object with an error, for the sake of its log. */
    if (allowed &&
        (!made || (status == CL_SUCCESS) == (result != 0) || status == CL_LINK_PROGRAM_FAILURE))
        return;

    char complaint[256] = "";
    va_start(codes, result);
    for (cl_int code; !allowed && (code = va_arg(codes, cl_int)) != POCLU_END_OF_CODES;)
        poclu_append(complaint, sizeof complaint, "%s%s", complaint[0] ? " or " : ", want ",
                     poclu_name(code));
    va_end(codes);
    fail_for_status(file, line, status,
                    !allowed ? complaint
                    : result ? " and an object, want NULL"
                             : " and NULL",
                    wants_success);
    poclu_leave_failed();
}

static bool means_invalid_use(cl_int code)
{
    return code <= CL_INVALID_VALUE || code == CL_MEM_COPY_OVERLAP ||
           code == CL_IMAGE_FORMAT_MISMATCH || code == CL_MISALIGNED_SUB_BUFFER_OFFSET;
}

void poclu_expect(cl_int code, ...)
{
    bool is_invalid = false;
    va_list codes;
    va_start(codes, code);
    for (; code != POCLU_END_OF_CODES; code = va_arg(codes, cl_int))
        is_invalid |= means_invalid_use(code);
    va_end(codes);
    if (is_invalid && poclu_phase == POCLU_IN_CASE)
        poclu_invalid_use();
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
