/* A program's source is its strings end to end, each as long as its length says, and is a copy. */
#include "lib/programs.h"

#define MOST_STRINGS 128

static void check_program(cl_program program, const char *source)
{
    CHECK_QUERY_TEXT(of_program(program), CL_PROGRAM_SOURCE, source);
    program_build(program, NULL);
    CHECK_ANSWER(program, 42);
    CHECK_QUERY_TEXT(of_program(program), CL_PROGRAM_SOURCE, source);
}

/* Cuts the source into pieces. The letters of `ends` say in turn how each piece ends: with a NUL
 * (n), at its length, where junk follows (l), or both (b). NULL passes no lengths at all. */
static void check_pieces(size_t piece_size, const char *ends)
{
    const char *source = program_answer_source, *strings[MOST_STRINGS];
    size_t lengths[MOST_STRINGS];
    cl_uint count = 0;
    for (size_t at = 0; at < strlen(source); at += piece_size, count++) {
        int end = ends ? ends[count % strlen(ends)] : 'n';
        const char *piece = poclu_format("%.*s", (int)piece_size, source + at);
        strings[count] = end == 'l' ? poclu_format("%s junk", piece) : piece;
        lengths[count] = end == 'n' ? 0 : strlen(piece);
    }
    cl_program program = MADE(clCreateProgramWithSource(poclu_context(), count, strings,
                                                        ends ? lengths : NULL, &poclu_err));
    for (cl_uint i = 0; i < count; i++)
        memset((char *)strings[i], '@', strlen(strings[i]));
    check_program(program, source);
}

int main(void)
{
    cl_context context = poclu_context();
    program_require_compiler();

    CASE("one_string")
        check_pieces(1000, NULL);
    CASE("one_string_with_length")
        check_pieces(1000, "b");
    CASE("one_string_with_zero_length")
        check_pieces(1000, "n");
    CASE("one_string_unterminated")
        check_pieces(1000, "l");
    CASE("two_strings")
        check_pieces(60, NULL);
    CASE("several_strings")
        check_pieces(7, NULL);
    CASE("several_with_zero_lengths")
        check_pieces(7, "n");
    CASE("several_unterminated")
        check_pieces(7, "l");
    CASE("zero_length_first")
        check_pieces(7, "nlb");
    CASE("zero_length_second")
        check_pieces(7, "lnb");
    CASE("a_string_for_each_character")
        check_pieces(1, "lln");
    CASE("empty_strings") {
        const char *strings[] = {"", program_answer_source, "", ""};
        check_program(MADE(clCreateProgramWithSource(context, 4, strings, NULL, &poclu_err)),
                      program_answer_source);
    }
    CASE("count_ends_the_list") {
        const char *strings[] = {program_answer_source, PROGRAM_BAD_SOURCE};
        check_program(MADE(clCreateProgramWithSource(context, 1, strings, NULL, &poclu_err)),
                      program_answer_source);
    }
    CASE("no_errcode") {
        const char *source = program_answer_source;
        check_program(MADE(clCreateProgramWithSource(context, 1, &source, NULL, NULL)), source);
    }
    CASE("crlf_and_no_last_newline") {
        const char *source = "#define ANSWER \\\r\n 42 // 100%s \"quoted\" \\n\r\n"
                             "\tkernel void answer(global int *out)\r\n{ *out = ANSWER; }";
        check_program(program_with_source(source), source);
    }
    CASE_IF(FULL_SIZE, "large") {
        enum { LINE = 64, SIZE = 5000 * LINE };
        char *blanks = memset(poclu_alloc(SIZE + 1), ' ', SIZE);
        for (size_t at = 0; at < SIZE; at += LINE)
            memcpy(blanks + at, "/* filler */\n", strlen("/* filler */\n"));
        blanks[SIZE] = 0;
        const char *source = poclu_format("%s%s", blanks, program_answer_source);
        check_program(program_with_source(source), source);
    }
    return poclu_done();
}
