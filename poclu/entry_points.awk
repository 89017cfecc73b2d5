# Writes C from entry_points.txt and extension_constants.txt. -v part= chooses what:
#   calls     poclu_calls.h: routes cl* calls, and the helpers of any header given, to the layer
#   extensions  poclu_extensions.h: the same for extension functions
#   ids       poclu_ids.h: a number, a type, and parameter and argument lists for each entry point
#   table     what the layer knows of each entry point
#   wrappers  the functions that the routed calls reach
#   exports   the cl* functions of a driver that defines choose() and stand_in(); those of
#             extensions are static, and named offered_cl*

function kind_of(type, name) {
    if (type in handle) return handle[type]
    if (name == "errcode_ret") return "ERRCODE"
    if (type == "cl_event *") return "NEW_EVENT"
    if (type == "const cl_event *") return "EVENT_LIST"
    if (name ~ /^blocking/) return "BLOCKING"
    if (type == "const size_t *" && name ~ /(origin|region)$/) return "TRIPLE"
    if (type == "const size_t *" && name ~ /_work_/) return "WORK_SIZES"
    if (type == "const cl_image_format *") return "IMAGE_FORMAT"
    if (type == "const cl_image_desc *") return "IMAGE_DESC"
    if (type == "const char *") return "STRING"
    if (type ~ /\*$/ || type == "cl_mutable_command_khr") return "POINTER"
    if (type ~ /_fn$/) return "CALLBACK"
    if (name == "param_name" || type ~ /(_info|_mode|_object_type|_create_type)$/) return "CONSTANT"
    if (type ~ /(_flags|_properties|cl_device_type)$/) return "FLAGS"
    return type == "cl_int" ? "SIGNED" : type == "void" ? "NOTHING" : "NUMBER"
}

function role_of(name) {
    if (name ~ /^clRetain/) return "RETAINS"
    if (name ~ /^clRelease/) return "RELEASES"
    if (name ~ /^clEnqueue/) return "ENQUEUES"
    if (name ~ /^cl(Build|Compile|Link)Program|^clCreateProgramWith(Binary|IL)/) return "COMPILES"
    return "PLAIN"
}

# Splits "const void *ptr" into last_type and last_name.
function declaration(text) {
    match(text, /[A-Za-z_0-9]+$/)
    last_name = substr(text, RSTART)
    last_type = substr(text, 1, RSTART - 1)
    sub(/ $/, "", last_type)
}

function value_of(kind, name) {
    if (kind == "CALLBACK") return "{.number = " name " != NULL}"
    if (kind ~ /^(CONSTANT|FLAGS|SIGNED|NUMBER|BLOCKING)$/) return "{.number = (cl_ulong)" name "}"
    return "{.pointer = " name "}"
}

function route(name, target, takes_none) {
    if (takes_none) return "#define " name "() (POCLU_AT, " target "())\n"
    return "#define " name "(...) (POCLU_AT, " target "(__VA_ARGS__))\n"
}

BEGIN {
    n = split("platform_id PLATFORM device_id DEVICE context CONTEXT command_queue QUEUE mem MEM " \
              "sampler SAMPLER program PROGRAM kernel KERNEL event EVENT " \
              "command_buffer_khr COMMAND_BUFFER semaphore_khr SEMAPHORE", pair, " ")
    for (i = 1; i < n; i += 2) handle["cl_" pair[i]] = pair[i + 1]
}

{ sub(/\r$/, "") }

FILENAME ~ /\.h$/ {
    if ($0 ~ /^[a-z].*[ *]poclu_[a-z_0-9]+\(/ && match($0, /poclu_[a-z_0-9]+\(/)) {
        name = substr($0, RSTART, RLENGTH - 1)
        helpers = helpers route(name, name, $0 ~ /\(void\)/)
    }
    next
}

/^CL_/ {
    value = $0
    sub(/^[^ ]+ +/, "", value)
    constants = constants "#undef " $1 "\n#define " $1 " " value "\n"
    if (value ~ /^(-|0x)/) named = named " \\\n    X(" $1 ")"
}

/^[-0-9]/ {
    is_core = $2 ~ /^[0-9]/
    split($2, origin, /[@+]/)
    revision = origin[2]
    gsub(/\./, ", ", revision)
    prototype = $0
    sub(/^[^ ]+ +[^ ]+ +/, "", prototype)
    open = index(prototype, "(")
    parameters = substr(prototype, open + 1, length(prototype) - open - 1)
    declaration(substr(prototype, 1, open - 1))
    name = last_name
    type = last_type
    returns = kind_of(type, "")
    count = parameters == "void" ? 0 : split(parameters, parameter, ", ")
    arguments = values = names = kinds = ""
    for (i = 1; i <= count; i++) {
        declaration(parameter[i])
        kind = kind_of(last_type, last_name)
        comma = i > 1 ? ", " : ""
        arguments = arguments comma last_name
        values = values comma value_of(kind, last_name)
        names = names (i > 1 ? " " : "") last_name
        kinds = kinds comma "POCLU_" kind
    }
    if (!count) values = kinds = "0"

    if (part == (is_core ? "calls" : "extensions")) {
        must_use = type == "void" ? "" : "POCLU_MUST_USE "
        prototypes = prototypes must_use type " poclu_" name "(" parameters ");\n"
        routes = routes route(name, "poclu_" name, !count)
    } else if (part == "ids") {
        print "#define POCLU_PARAMETERS_" name " " parameters
        print "#define POCLU_ARGUMENTS_" name " " arguments
        print "typedef " type " poclu_" name "_result;"
        print "typedef " type " (CL_API_CALL *poclu_" name "_fn)(" parameters ");"
        group = is_core ? "" : "EXTENSION_"
        list[group] = list[group] " \\\n    X(" name ")"
        if ($2 ~ /@/) {
            sub(/const cl_properties \*properties, /, "", parameters)
            sub(/ properties,/, "", arguments)
            print "#define POCLU_OLDER_PARAMETERS_" name " " parameters
            print "#define POCLU_OLDER_ARGUMENTS_" name " " arguments
            list["REVISED_"] = list["REVISED_"] " \\\n    X(" name ")"
        }
        core_count += is_core
    } else if (part == "table") {
        printf "{\"%s\", POCLU_ROOM(\"%s\", \"\"), %d, %d, POCLU_%s, POCLU_%s, %d, {%s}, %s, %s},\n", name, names,
               $1 == "-" ? -1 : $1, is_core ? $2 * 100 + 0.5 : 0, role_of(name), returns, count, kinds,
               is_core ? "NULL" : "\"" origin[1] "\"", revision ? "CL_MAKE_VERSION(" revision ")" : 0
    } else if (part == "wrappers") {
        field = returns == "SIGNED" ? "status" : "made"
        print type " (poclu_" name ")(" parameters ")\n{"
        print "    const union poclu_value values[] = {" (count ? values : "{0}") "};"
        print "    struct poclu_call call;"
        print "    poclu_" name "_fn driver ="
        print "        (poclu_" name "_fn)poclu_call_begin(&call, POCLU_ID_" name ", values);"
        print "    if (driver)"
        print "        " (type == "void" ? "" : "call." field " = ") "driver(" arguments ");"
        print "    poclu_call_end(&call);"
        if (name ~ /^clGetExtensionFunctionAddress/)
            print "    return poclu_route_extension(" (count > 1 ? "platform" : "NULL") ", func_name, call.made);"
        else if (type != "void")
            print "    return call." field ";"
        print "}"
    } else if (part == "exports") {
        head = is_core ? type " " name : "static inline " type " offered_" name
        print head "(" parameters ");\n" head "(" parameters ")\n{"
        print "    cl_int status;"
        print "    poclu_" name "_fn chosen = (poclu_" name "_fn)choose(POCLU_ID_" name ", &status);"
        print "    if (chosen)\n        " (type == "void" ? "" : "return ") "chosen(" arguments ");"
        if (arguments ~ /errcode_ret/) print "    if (errcode_ret)\n        *errcode_ret = status;"
        if (parameters ~ /cl_event \*event(,|$)/)
            print "    if (event && status == CL_SUCCESS)\n        *event = stand_in(status);"
        if (type != "void") print "    return " (returns == "SIGNED" ? "status" : "stand_in(status)") ";"
        print "}"
    }
}

END {
    if (part == "calls") {
        printf "#ifdef __cplusplus\nextern \"C\" {\n#endif\n%s", prototypes
        print "#ifdef __cplusplus\n}\n#endif"
        printf "#ifndef POCLU_UNROUTED\n%s#endif\n#ifndef POCLU_LIBRARY\n%s#endif\n", routes, helpers
    }
    if (part == "extensions") {
        print "#ifndef POCLU_EXTENSIONS_H\n#define POCLU_EXTENSIONS_H"
        print "#include \"poclu.h\"\n#include \"driver.h\""
        printf "%s#ifndef POCLU_UNROUTED\n%s#endif\n#endif\n", prototypes, routes
    }
    if (part == "ids") {
        printf "%s#define POCLU_EACH_NAMED_CONSTANT(X)%s\n", constants, named
        print "#define POCLU_CORE_COUNT " core_count
        print "#define POCLU_EACH_ENTRY(X)" list[""]
        print "#define POCLU_EACH_EXTENSION_ENTRY(X)" list["EXTENSION_"]
        print "#define POCLU_EACH_REVISED_ENTRY(X)" list["REVISED_"]
    }
}
