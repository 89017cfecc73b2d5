# Reads a program's LLVM IR for its metadata, its symbols from nm, and the IR again (last=1) for its
# kernels. Prints OpenCL C that calls each kernel, and writes runtime.c's KERNELS to the file `list`.

# Splits the metadata that this line calls NAME into items, and returns their number.
function metadata(name, items,    text) {
    if (!match($0, "!" name " ![0-9]+"))
        return 0
    text = nodes[substr($0, RSTART + length(name) + 2, RLENGTH - length(name) - 2)]
    gsub(/^[^{]*[{]|[}]$|i32 |!?"/, "", text)
    return split(text, items, ", ")
}

BEGIN {
    split("__global void *,__constant void *,__local void *", pointers, ",")
    printf "#define KERNELS(X)" >list
}

/^![0-9]+ = / { nodes[$1] = $0 }

# A kernel's local variable is a symbol with no contents, named KERNEL.VARIABLE.
$3 == "b" && split($4, parts, ".") > 1 { local_size[parts[1]] += $2 }

last && /^define .*!kernel_arg_addr_space/ {
    match($0, /@[^(]+/)
    name = substr($0, RSTART + 1, RLENGTH - 1)
    count = metadata("kernel_arg_addr_space", spaces)
    metadata("kernel_arg_type", types)
    if (!metadata("reqd_work_group_size", required))
        split("0 0 0", required)
    printf " X(%s, %d, %d, %d, %d, %d)", name, count, local_size[name], required[1], required[2], required[3] >list

    parameters = arguments = ""
    print "void example_run_" name "(const char *example_next)\n{"
    for (i = 1; i <= count; i++) {
        type = spaces[i] ? pointers[spaces[i]] : types[i]
        print "    " type " example_" i ";"
        print "    __builtin_memcpy(&example_" i ", example_next, sizeof(" type "));"
        print "    example_next += sizeof(" type ");"
        parameters = parameters spaces[i] ", sizeof(" type "), "
        arguments = arguments (i > 1 ? ", " : "") "example_" i
    }
    print "    " name "(" arguments ");\n}"
    print "__constant uint example_parameters_" name "[] = {" parameters "0};"
}
