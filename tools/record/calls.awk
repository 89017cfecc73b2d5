# Writes a recording wrapper for each function of entry_points.txt. The file that includes them
# defines RECORDED(name), the wrapper's name, and REAL(name), what it calls.

# Splits "const void *ptr" into type and name.
function declaration(text) {
    match(text, /[A-Za-z_0-9]+$/)
    name = substr(text, RSTART)
    type = substr(text, 1, RSTART - 1)
    sub(/ $/, "", type)
}

function as_number(value) {
    is_address = type ~ /\*$|_fn$|^cl_(platform_id|device_id|context|command_queue|mem|sampler|program|kernel|event)$/
    return "(cl_ulong)" (is_address ? "(uintptr_t)" : "") value
}

{ sub(/\r$/, "") }

/^[-0-9]/ {
    is_core = $2 ~ /^[0-9]/
    prototype = $0
    sub(/^[^ ]+ +[^ ]+ +/, "", prototype)
    open = index(prototype, "(")
    parameters = substr(prototype, open + 1, length(prototype) - open - 1)
    count = parameters == "void" ? 0 : split(parameters, parameter, ", ")
    arguments = values = described = ""
    for (i = 1; i <= count; i++) {
        declaration(parameter[i])
        arguments = arguments (i > 1 ? ", " : "") name
        values = values as_number(name) ", "
        described = described "{\"" type "\", \"" name "\", NULL}, "
    }
    declaration(substr(prototype, 1, open - 1))
    head = type " RECORDED(" name ")(" parameters ")"
    invocation = "REAL(" name ")(" arguments ");"

    if (!is_core) {
        print "#ifdef UNRECORDED\nUNRECORDED(" type ", " name ", (" parameters "), (" arguments "))\n#endif"
        next
    }
    print "DECLARE_REAL(" name ")"
    print "static struct function entry_" name " = {POCLU_ID_" name ", \"" name "\", \"" type "\", " \
          $1 ", {" described "{0}}};"
    print head ";\n" head "\n{"
    print "    struct call call = {.entry = &entry_" name ", .args = {" values "0}};"
    print "    record_begin(&call);"
    if (type == "void")
        print "    " invocation "\n    record_end(&call);\n}"
    else
        print "    " type " result = " invocation "\n    call.result = " as_number("result") \
              ";\n    record_end(&call);\n    return result;\n}"
}
