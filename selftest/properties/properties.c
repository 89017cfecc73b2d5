/* Seeded property tests of the parsers: what is written reads back, and damaged text is either
 * read or refused, with nothing for the sanitizers to find. The argument names the parser. */
#include "figures.h"
#include "line.h"
#include "pack.h"

#include <ctype.h>
#include <fnmatch.h>
#include <locale.h>

#define HOLDS(condition) ((condition) ? (void)0 : die("%s:%d: %s", __FILE__, __LINE__, #condition))
#define PICK(...) \
    ((const char *[]){__VA_ARGS__})[below(POCLU_COUNT(((const char *[]){__VA_ARGS__})))]

const struct program test_programs[] = {{0}}, bench_programs[] = {{0}};
const struct shipped_list shipped_lists[] = {{NULL, NULL}};
const struct reporter *const figures_reporter;

static unsigned below(size_t limit)
{
    return (unsigned)(poclu_random() % limit);
}

/* An exact copy on the heap, so that ASan sees a read past the end. */
static char *damaged(const char *text)
{
    char *copy = must(strdup(text));
    for (unsigned n = below(4); n && copy[0]; n--)
        copy[below(strlen(copy))] = below(2) ? (char)below(256) : ",\"#\r\n ;/:"[below(9)];
    return must(realloc(copy, strlen(copy) + 1));
}

static char *random_bytes(void)
{
    char *text = must(calloc(1, 1));
    for (unsigned n = below(12); n; n--)
        if (below(2))
            text_add(&text, "%c", 1 + below(255));
        else
            text_add(&text, "%s",
                     PICK("'", "\\", "$x", " ", "\xc3\xa9", "\xed\xa0\x80", "\xef\xbf\xbf",
                          "\xc0\x80", "~"));
    return text;
}

static void list(void)
{
    struct list parsed;
    unsigned verdicts[8];
    char *text = NULL;
    text_add(&text, "%s", PICK("", BYTE_ORDER_MARK));
    for (unsigned i = 0; i < POCLU_COUNT(verdicts); i++) {
        verdicts[i] = (below(ANY_VERDICT) & ANY_VERDICT) | VERDICT_BIT(POCLU_FAIL);
        text_add(&text, "%s%s:%s%u%s,", PICK("", " ", "\n", "# a,b\n"), PICK("a/b", "A/B", "*"),
                 PICK("c", "?"), i, PICK("", " "));
        list_add_status(&text, verdicts[i]);
        text_add(&text, "%s # %s x | wrong [%u]%s%s", PICK("", ",1.5", ","),
                 PICK("symptom:", "Symptom:"), i, PICK("", " # x", ",,"), PICK("\n", "\r\n"));
    }
    HOLDS(!list_parse(&parsed, "list", text, strlen(text)) &&
          parsed.count == POCLU_COUNT(verdicts));
    for (unsigned i = 0; i < POCLU_COUNT(verdicts); i++) {
        const struct list_entry *entry = list_find(&parsed, poclu_format("a/b:c%u", i));
        HOLDS(entry && entry->verdicts == verdicts[i]);
        HOLDS(list_accepts(entry, POCLU_FAIL, poclu_format("wrong [%u]; detail", i)));
        HOLDS(!list_accepts(entry, POCLU_FAIL, "wrong"));
    }
    list_free(&parsed);

    char *broken = damaged(text), *error = list_parse(&parsed, "list", broken, strlen(broken));
    HOLDS(!error || (strncmp(error, "list:", 5) == 0 && isdigit((unsigned char)error[5])));
    list_free(&parsed);
    free(error), free(broken), free(text);
}

/* Whatever the numbers of a message are, its symptom is the same. */
static void symptom(void)
{
    char got[POCLU_SYMPTOM_SIZE];
    const cl_ulong bits = poclu_random();
    double real;
    memcpy(&real, &bits, sizeof real);
    char *message =
        poclu_format("int4 at [%d] is %a (%#llx), want %g or \"%u,\"%s", (int)bits, real,
                     (unsigned long long)bits >> below(64), below(2) ? real : -1 / 0.0, below(9),
                     PICK("", "; more", "\nmore"));
    poclu_symptom_of(got, message);
    HOLDS(strcmp(got, "int4 at [N] is N (N), want N or TEXT") == 0);
    message = damaged(message);
    poclu_symptom_of(got, message);
    free(message);
}

static const char *parse_options(int count, char **words)
{
    const char *complaint = options_parse(count, words);
    free(options.command), free(options.again), free(options.arguments),
        free((void *)options.patterns);
    return complaint;
}

static void command_line(void)
{
    cl_ulong seed = poclu_random() >> below(64);
    unsigned shards = 1 + below(99), shard = 1 + below(shards);
    char *words[] = {
        "x", poclu_format(below(2) ? "--seed=%llu" : "--seed=0x%llx", (unsigned long long)seed),
        "--shard", poclu_format("%u/%u", shard, shards), poclu_format("-j%u", shard)};
    HOLDS(!parse_options(5, words) && poclu_settings.seed == seed);
    HOLDS(options.shard == shard && options.shards == shards && options.jobs == shard);

    for (int i = 1; i < 5; i++)
        words[i] = damaged(words[i]);
    HOLDS(parse_options(5, words) ||
          (options.shard <= options.shards && options.jobs <= MOST_JOBS));
    for (int i = 1; i < 5; i++)
        free(words[i]);
}

/* Against the C library's, which some ports lack. */
static void globs(void)
{
    char pattern[64] = "", name[16] = "";
    for (unsigned n = below(6); n; n--)
        poclu_append(pattern, sizeof pattern, "%s",
                     PICK("*", "*", "?", "a", "b", "/", "]", "\\*", "[ab]", "[!a]", "[^b]", "[a-c]",
                          "[]a]", "[a-]"));
    poclu_append(pattern, sizeof pattern, "%s", PICK("", "", "", "[", "[a", "\\"));
    for (unsigned n = below(6); n; n--)
        poclu_append(name, sizeof name, "%s", PICK("a", "a", "b", "c", "/", "*", "]", "-", "["));
    HOLDS(text_matches(pattern, SIZE_MAX, name, SIZE_MAX) ==
          (strcmp(pattern, name) == 0 || fnmatch(pattern, name, 0) == 0));
}

static void text(void)
{
    char *bytes = random_bytes(), *clean = text_clean(bytes, strlen(bytes), false);
    char *again = text_clean(clean, strlen(clean), false);
    HOLDS(strcmp(clean, again) == 0 && mbstowcs(NULL, clean, 0) != (size_t)-1);
    HOLDS(!strstr(clean, "\xef\xbf\xbf") &&
          (!strstr(bytes, "\xc3\xa9") || strstr(clean, "\xc3\xa9")));
    for (const char *c = clean; *c; c++)
        HOLDS((unsigned char)*c >= ' ');
    free(again), free(clean), free(bytes);
}

static void shell_word(void)
{
    char *word = random_bytes(), *command = NULL, echoed[256] = "";
    text_add(&command, "printf %%s");
    text_add_word(&command, word);
    FILE *shell = must(popen(command, "r"));
    HOLDS(fread(echoed, 1, sizeof echoed - 1, shell) == strlen(word) && strcmp(echoed, word) == 0);
    HOLDS(pclose(shell) == 0);
    free(command), free(word);
}

static void csv(void)
{
    struct figure *figures = NULL;
    const char *comma = PICK(",", ";", "\t"), *end = PICK("\n", "\r\n", "\n\n");
    unsigned value = below(1000);
    char *saved =
        poclu_format("%sdevice%sName%squantiles%sUNIT%s\"a \"\"b\"\"%sc\"%sx:y%s%u 0 1e9%sus%s",
                     PICK("", "a title\n", BYTE_ORDER_MARK), comma, comma, comma, end, comma, comma,
                     comma, value, comma, end);
    char *broken = damaged(saved);
    HOLDS(!figures_parse_csv(&figures, "csv", saved) && figures && !figures->next);
    HOLDS(strcmp(figures->name, "x:y") == 0 && figure_at(figures, 0.5) == value);
    figures_free(figures);

    figures = NULL;
    char *error = figures_parse_csv(&figures, "csv", broken);
    HOLDS(error || figure_at(figures, 0) <= figure_at(figures, 1));
    figures_free(figures);
    free(error), free(broken);
}

static void pack(void)
{
    struct pack_index index;
    const char *end = PICK("\n", "\r\n", "\n\n"), *bits = PICK("32", "64");
    char *saved = poclu_format(PACK_TITLE "1%skind: spir-v%saddress bits: %s%s1 2 a.bin%send", end,
                               end, bits, end, end);
    char *broken = damaged(saved), *cut = must(strndup(saved, below(strlen(saved))));
    HOLDS(!poclu_pack_parse(&index, saved) && index.spirv &&
          strcmp(index.files, "1 2 a.bin\n") == 0);
    HOLDS(index.address_bits == strtoul(bits, NULL, 10));
    HOLDS(poclu_pack_parse(&index, cut));
    HOLDS(poclu_pack_parse(&index, broken) || index.address_bits == 32 || index.address_bits == 64);
    free(cut), free(broken);
}

static void version(void)
{
    int major = 1 + (int)below(9), minor = (int)below(10);
    char *text = poclu_format("OpenCL %d.%d vendor", major, minor), *broken = damaged(text);
    HOLDS(poclu_parse_version(text, "OpenCL ") == 100 * major + 10 * minor);
    HOLDS(!poclu_parse_version(broken, "OpenCL ") || strncmp(broken, "OpenCL ", 7) == 0);
    HOLDS(poclu_has_word(text, "vendor") && !poclu_has_word(text, "vend") &&
          !poclu_has_word(text, "CL"));
    free(broken);
}

static char *wire;

static void put_on_wire(char c)
{
    text_add(&wire, "%c", c);
}

/* How many whole lines the text holds. Each must be the one that was sent. */
static unsigned count_lines(const char *text, const struct line *head,
                            const struct poclu_news *sent)
{
    struct line_inbox inbox = {.room = 2048, .text = must(malloc(2048))};
    unsigned count = 0, compiled;
    for (struct line line; *text; text++) {
        char *start = line_collect(&inbox, *text) ? line_find(inbox.text) : NULL;
        if (!start || !line_parse(&line, start))
            continue;
        struct poclu_news got = {0};
        line_news(&line, &got, &compiled);
        HOLDS(line.kind == head->kind && line.session == head->session &&
              line.number == head->number);
        HOLDS(got.verdict == sent->verdict && got.position == sent->position &&
              got.seconds == sent->seconds);
        HOLDS(strcmp(got.name, sent->name) == 0 && strcmp(got.message, sent->message) == 0);
        count++;
    }
    free(inbox.text);
    return count;
}

/* A line reads back amid any noise, and a damaged one never reads as another. */
static void console(void)
{
    char *noise = random_bytes(), *text = NULL, ending[LINE_ENDING_SIZE];
    struct line line = {LINE_NEWS, poclu_random() >> below(64), below(1000), .put = put_on_wire};
    struct poclu_news news = {.verdict = below(POCLU_VERDICTS),
                              .position = (unsigned)poclu_random(),
                              .seconds = below(1000) / 8.0};
    snprintf(news.name, sizeof news.name, "%s", noise);
    snprintf(news.message, sizeof news.message, "%s%s", PICK("", "\n#clb,b,", "%41;\r"), noise);
    line_begin(&line);
    line_news(&line, &news, &(unsigned){1});
    line_end(&line);
    wire[strlen(wire) - 1] = 0;

    text_add(&text, "%s%.*s%s%s%s", noise, (int)below(strlen(wire) - 1), wire, wire, noise,
             PICK("\n", "\r\n", "\r"));
    HOLDS(count_lines(text, &line, &news) == 1);
    char *broken = damaged(text);
    count_lines(broken, &line, &news);
    const size_t at = below(strlen(wire));
    wire[at] = (char)(wire[at] ^ 1 << below(8));
    HOLDS(count_lines(poclu_format("%s\n", wire), &line, &news) == 0);

    /* The fields of a target whose memory is damaged come with a right checksum. */
    line = (struct line){.rest = broken};
    line_state(&line, &(struct poclu_record){0}, ending);
    HOLDS(strlen(ending) < sizeof ending);
    free(broken), free(text), free(noise), free(wire);
    wire = NULL;
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*round)(void);
        int rounds;
    } parsers[] = {
        {"list", list, 3000},      {"symptom", symptom, 3000},      {"options", command_line, 3000},
        {"text", text, 5000},      {"shell_word", shell_word, 150}, {"csv", csv, 3000},
        {"pack", pack, 3000},      {"version", version, 3000},      {"globs", globs, 50000},
        {"console", console, 3000}};
    HOLDS(argc == 2 && setlocale(LC_CTYPE, "C.UTF-8"));
    for (size_t i = 0; i < POCLU_COUNT(parsers); i++) {
        if (strcmp(argv[1], parsers[i].name) != 0)
            continue;
        for (int round = 0; round < parsers[i].rounds; round++)
            parsers[i].round();
        printf("%s: %d rounds\n", parsers[i].name, parsers[i].rounds);
    }
    return 0;
}
