# Guesses which programs are about which lie, from the words that they share, so that a hunt can
# try those first. Reads the tests' sources, then the lies'. Prints "SCORE LIE STAGE PROGRAM".

# Gives `words` each name in the text, whole and in parts.
function add_words(text, words,    names, count, i, parts, n, word) {
    count = split(text, names, /[^A-Za-z0-9_]+/)
    for (i = 1; i <= count; i++) {
        words[tolower(names[i])]
        for (n = names[i] ~ /^CL_/ ? 0 : split(tolower(names[i]), parts, "_"); n > 0; n--) {
            word = parts[n]
            sub(/s$/, "", word)
            words[word]
        }
    }
}

function end_program(    word) {
    for (word in program_words)
        users[word] = users[word] " " program
    split("", program_words)
}

# A word counts for more the fewer programs use it, and most in the names of both.
function end_lie(    words, name_words, word, count, programs, score, p) {
    if (lie == "")
        return
    add_words(comment " " code, words)
    add_words(lie, name_words)
    for (word in words) {
        count = length(word) > 2 ? split(users[word], programs, " ") : 0
        for (p = count < 50 ? count : 0; p > 0; p--)
            score[programs[p]] += log(60 / count) * (word ~ /^cl(_|get|set|enq|cre|re)/ ? 2 : 1)
        for (p = split(named[word], programs, " "); p > 0; p--)
            score[programs[p]] += word in name_words ? 5 : 2
    }
    for (p in score)
        printf "%.1f %s %s %s\n", score[p], lie, stage, p
    lie = code = ""
}

FNR == 1 {
    end_program()
    end_lie()
    folders = split(FILENAME, path, "/")
    is_lies = path[folders - 1] == "lies"
    stage = path[folders]
    sub(/[-.].*/, "", stage)
    if (!is_lies) {
        add_words(stage, program_words)
        program = path[folders - 1] "/" stage
        sub(/^[0-9]+_/, "", program)
        for (word in program_words)
            named[word] = named[word] " " program
    }
}
!is_lies { add_words($0, program_words); next }
/^\/\*/ { end_lie(); comment = $0 }
/^[A-Z_]+\(/ { end_lie(); split($0, part, /[(,]/); lie = part[2] }
lie != "" { code = code " " $0 }
END { end_lie() }
