# Copies a C file, and adds a definition of each function of libm that it names, so that it links
# without -lm. Run it with read.awk.

# In a signature the result comes first, and T is float, double or long double by the name's suffix.
function offer(signature, list,    count, name, i) {
    count = split(list, name, " ")
    for (i = 1; i <= count; i++) {
        signature_of[name[i]] = typed(signature, "double")
        if (signature !~ /T/) continue
        signature_of[name[i] "f"] = typed(signature, "float")
        signature_of[name[i] "l"] = typed(signature, "long double")
    }
}

function typed(signature, type) {
    gsub(/T/, type, signature)
    return signature
}

function forwarder(name,    count, type, i, parameters, arguments, letter) {
    count = split(signature_of[name], type, ",")
    for (i = 2; i <= count; i++) {
        letter = substr("xyz", i - 1, 1)
        parameters = parameters (i > 2 ? ", " : "") type[i] (type[i] ~ /\*$/ ? "" : " ") letter
        arguments = arguments (i > 2 ? ", " : "") letter
    }
    return "PASS_TO_LIBM(" type[1] ", " name ", (" (count > 1 ? parameters : "void") "), (" arguments "))\n"
}

BEGIN {
    offer("T,T", "acos acosh asin asinh atan atanh cbrt ceil cos cosh erf erfc exp exp2 expm1 fabs floor " \
        "lgamma log log10 log1p log2 logb nearbyint rint round sin sinh sqrt tan tanh tgamma trunc")
    offer("T,T,T", "atan2 copysign fdim fmax fmin fmod hypot nextafter pow remainder")
    offer("T,T,T,T", "fma")
    offer("T,T,T,int *", "remquo")
    offer("T,T,long double", "nexttoward")
    offer("T,T,long", "scalbln")
    offer("T,const char *", "nan")
    offer("int,T", "ilogb")
    offer("long,T", "lrint lround")
    offer("long long,T", "llrint llround")
    offer("int", "fegetround")
    offer("int,int", "feclearexcept feraiseexcept fesetround fetestexcept")
    offer("int,fenv_t *", "fegetenv feholdexcept")
    offer("int,const fenv_t *", "fesetenv feupdateenv")
    offer("int,fexcept_t *,int", "fegetexceptflag")
    offer("int,const fexcept_t *,int", "fesetexceptflag")
    # frexp, ldexp, modf and scalbn are in libc too.
}

/^#include <(math|fenv)\.h>/ { uses_libm = 1 }
/^#include </ { last_include = NR }

{
    copy[NR] = $0
    code = bare($0)
    gsub(/__builtin_|[^A-Za-z0-9_]+/, " ", code)
    count = split(code, word, " ")
    for (i = 1; i <= count; i++)
        if (word[i] in signature_of && !named[word[i]]++) forwarders = forwarders forwarder(word[i])
}

END {
    for (i = 1; i <= NR; i++) {
        print copy[i]
        if (i == last_include && uses_libm)
            while ((getline line < template) > 0) printf "%s", line == "FORWARDERS" ? forwarders : line "\n"
    }
}
