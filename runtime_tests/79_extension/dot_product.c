/* Integer dot products extend each byte by its own signedness, and saturate only the final sum.
 * Specification: OpenCL_C.html#cl_khr_integer_dot_product */
#include "driver.h"
#include "lib/batch.h"

#define EXTENSION "cl_khr_integer_dot_product"
#define FEATURE "__opencl_c_integer_dot_product_input_4x8bit"
enum { COUNT = 1024 };

static struct form {
    bool a_signed, b_signed, saturates, is_packed;
} forms[16];

static const char *call_of(const struct form *form)
{
    const char *name = form->saturates ? "dot_acc_sat" : "dot",
               *result = form->a_signed || form->b_signed ? "int" : "uint";
    const char *sum = form->saturates ? poclu_format(", as_%s(sum)", result) : "";
    if (form->is_packed)
        return poclu_format("%s_4x8packed_%c%c_%s(a, b%s)", name, "us"[form->a_signed],
                            "us"[form->b_signed], result, sum);
    return poclu_format("%s(as_%schar4(a), as_%schar4(b)%s)", name, form->a_signed ? "" : "u",
                        form->b_signed ? "" : "u", sum);
}

static cl_uint model(const struct form *form, cl_uint a, cl_uint b, cl_uint sum)
{
    const number_type type = form->a_signed || form->b_signed ? INT : UINT;
    cl_long total = form->saturates ? (cl_long)number_wrap(type, sum) : 0;
    for (int shift = 0; shift < 32; shift += 8)
        total += (cl_long)number_wrap(form->a_signed ? CHAR : UCHAR, a >> shift) *
                 (cl_long)number_wrap(form->b_signed ? CHAR : UCHAR, b >> shift);
    return (cl_uint)number_convert(type, LONG, (cl_ulong)total, RTE, NULL);
}

static struct finding check_form(const void *form, struct batch_run *run)
{
    static const cl_uint edges[] = {0, 0x01010101, 0x7f7f7f7f, 0x80808080, 0xffffffff, 0x7f7f8080};
    static const cl_uint sums[] = {0, 0x7fffffff, 0x80000000, 0xffffffff};
    cl_uint *in = poclu_alloc(3 * COUNT * sizeof *in), *got = poclu_alloc(COUNT * sizeof *got);

    /* First all pairs of edges; and sums at the limits, or near enough for a product to cross them.
     */
    for (size_t i = 0; i < COUNT; i++) {
        in[3 * i] = i < 144 ? edges[i / 4 % 6] : (cl_uint)random_bits(&run->random);
        in[3 * i + 1] = i < 144 ? edges[i / 24] : (cl_uint)random_bits(&run->random);
        in[3 * i + 2] =
            sums[i % 4] + (i < 144 ? 0 : (cl_uint)random_bits(&run->random) % 80000 - 40000);
    }
    LAUNCH(batch_kernel(run), RANGE(.global = {COUNT}, .local = {1}), ARG_OUT(got, COUNT),
           ARG_IN(in, 3 * COUNT), ARG_VALUE(run->which));
    for (size_t i = 0; i < COUNT; i++) {
        const cl_uint *x = &in[3 * i], want = model(form, x[0], x[1], x[2]);
        if (got[i] != want)
            return WRONG("a wrong value", "%s is %#x, want %#x; a = %#x, b = %#x, sum = %#x",
                         call_of(form), got[i], want, x[0], x[1], x[2]);
    }
    poclu_count_check();
    return NOTHING_WRONG;
}

int main(void)
{
    REQUIRE(poclu_has(EXTENSION) || poclu_version() >= 310, EXTENSION " or OpenCL 3.1");
    const cl_ulong capabilities =
        poclu_device_number(CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES_KHR);
    const bool has[] = {capabilities & CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_KHR,
                        capabilities & CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_PACKED_KHR};
    struct batch batch = {
        .name = "dot_product",
        .options = poclu_c_option(),
        .head = "",
        .parameters = "global uint *out, uint a, uint b, uint sum",
        .arguments = "out, a, b, sum",
        .tail = "kernel void test(global uint *out, global const uint *in, uint which)\n"
                "{ size_t i = get_global_id(0); run(out + i, in[3 * i], in[3 * i + 1], in[3 * i + "
                "2], which); }\n",
        .check = check_form};

    CASE_IF(poclu_since(300), "features") {
        CHECK(!has[0] || poclu_has(FEATURE),
              "the capabilities include 4x8BIT, but the features lack " FEATURE);
        CHECK(!has[1] || poclu_has(FEATURE "_packed"),
              "the capabilities include 4x8BIT_PACKED, but the features lack " FEATURE "_packed");
    }
    for (unsigned i = 0; i < POCLU_COUNT(forms); i++) {
        struct form *form = &forms[i];
        *form = (struct form){i & 2, i & 1, i & 4, i & 8};
        batch_add(&batch,
                  (struct batch_case){
                      .name = poclu_format("%s%s.%c%c", form->saturates ? "dot_acc_sat" : "dot",
                                           form->is_packed ? "_4x8packed" : "",
                                           "us"[form->a_signed], "us"[form->b_signed]),
                      .needs = poclu_has(EXTENSION) ? EXTENSION : "3.1",
                      .subject = form,
                      .code = poclu_format("*out = %s;", call_of(form)),
                      .lacks = has[form->is_packed] ? NULL : "needs dot products of such inputs"});
    }
    batch_cases(&batch);
    return poclu_done();
}
