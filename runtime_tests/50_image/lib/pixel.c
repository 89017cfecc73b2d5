#include "pixel.h"
#include "lib/numbers.h"
#include <float.h>

enum encoding { UNORM, SNORM, SIGNED_INT, UNSIGNED_INT, FLOATING };

static const struct data_type {
    cl_channel_type type;
    enum encoding encoding;
    unsigned char bytes;     /* of a channel, or of a whole packed pixel */
    unsigned char packed[4]; /* the bits of each channel, from the top down */
} data_types[] = {
    {CL_UNORM_INT8, UNORM, 1, {0}},
    {CL_UNORM_INT16, UNORM, 2, {0}},
    {CL_SNORM_INT8, SNORM, 1, {0}},
    {CL_SNORM_INT16, SNORM, 2, {0}},
    {CL_SIGNED_INT8, SIGNED_INT, 1, {0}},
    {CL_SIGNED_INT16, SIGNED_INT, 2, {0}},
    {CL_SIGNED_INT32, SIGNED_INT, 4, {0}},
    {CL_UNSIGNED_INT8, UNSIGNED_INT, 1, {0}},
    {CL_UNSIGNED_INT16, UNSIGNED_INT, 2, {0}},
    {CL_UNSIGNED_INT32, UNSIGNED_INT, 4, {0}},
    {CL_HALF_FLOAT, FLOATING, 2, {0}},
    {CL_FLOAT, FLOATING, 4, {0}},
    {CL_UNORM_SHORT_565, UNORM, 2, {5, 6, 5}},
    {CL_UNORM_SHORT_555, UNORM, 2, {5, 5, 5}},
    {CL_UNORM_INT_101010, UNORM, 4, {10, 10, 10}},
    {CL_UNORM_INT_101010_2, UNORM, 4, {10, 10, 10, 2}},
    {0, UNORM, 0, {0}},
};

/* For red, green, blue and alpha: the stored channel that it comes from, or '-'. */
static const struct order {
    cl_channel_order order;
    unsigned channels;
    char source[5];
} orders[] = {
    {CL_R, 1, "0---"},         {CL_A, 1, "---0"},
    {CL_DEPTH, 1, "0---"},     {CL_LUMINANCE, 1, "000-"},
    {CL_INTENSITY, 1, "0000"}, {CL_RG, 2, "01--"},
    {CL_RA, 2, "0--1"},        {CL_RGB, 3, "012-"},
    {CL_RGBx, 3, "012-"},      {CL_RGBA, 4, "0123"},
    {CL_BGRA, 4, "2103"},      {CL_ARGB, 4, "1230"},
    {CL_ABGR, 4, "3210"},      {CL_sRGBA, 4, "0123"},
    {CL_sBGRA, 4, "2103"},     {0, 0, "----"},
};

static const struct data_type *type_of(cl_image_format format)
{
    const struct data_type *type = data_types;
    while (type->type && type->type != format.image_channel_data_type)
        type++;
    return type;
}

static const struct order *order_of(cl_image_format format)
{
    const struct order *order = orders;
    while (order->order && order->order != format.image_channel_order)
        order++;
    return order;
}

enum color_kind pixel_kind(cl_image_format format)
{
    enum encoding encoding = type_of(format)->encoding;
    return encoding == SIGNED_INT ? COLOR_INT : encoding == UNSIGNED_INT ? COLOR_UINT : COLOR_FLOAT;
}

static const char *short_name(cl_uint constant)
{
    const char *name = poclu_name(constant);
    return name[0] == 'C' ? name + strlen("CL_") : name;
}

const char *pixel_name(cl_image_format format)
{
    return poclu_format("%s.%s", short_name(format.image_channel_order),
                        short_name(format.image_channel_data_type));
}

size_t pixel_size(cl_image_format format)
{
    const struct data_type *type = type_of(format);
    unsigned channels = order_of(format)->channels;
    if (type->packed[0])
        return channels == (type->packed[3] ? 4u : 3u) ? type->bytes : 0;
    return channels == 3 ? 0 : channels * type->bytes;
}

bool pixel_is_srgb(cl_image_format format)
{
    return format.image_channel_order == CL_sRGBA || format.image_channel_order == CL_sBGRA;
}

bool pixel_is_floating(cl_image_format format)
{
    return type_of(format)->encoding == FLOATING;
}

bool pixel_takes_half(cl_image_format format)
{
    return pixel_kind(format) == COLOR_FLOAT && format.image_channel_data_type != CL_FLOAT &&
           format.image_channel_order != CL_DEPTH && !pixel_is_srgb(format);
}

static cl_uint load(const void *words, size_t index, unsigned bytes)
{
    return bytes == 1   ? ((const cl_uchar *)words)[index]
           : bytes == 2 ? ((const cl_ushort *)words)[index]
                        : ((const cl_uint *)words)[index];
}

static void store(void *words, size_t index, unsigned bytes, cl_uint word)
{
    if (bytes == 1)
        ((cl_uchar *)words)[index] = (cl_uchar)word;
    else if (bytes == 2)
        ((cl_ushort *)words)[index] = (cl_ushort)word;
    else
        ((cl_uint *)words)[index] = word;
}

void pixel_clear_padding(cl_image_format format, void *pixels, size_t count)
{
    const struct data_type *type = type_of(format);
    cl_uint used = UINT32_MAX >> (32 - 3 * type->packed[0]) % 32;
    if (type->type == CL_UNORM_SHORT_555 || type->type == CL_UNORM_INT_101010)
        for (size_t i = 0; i < count; i++)
            store(pixels, i, type->bytes, load(pixels, i, type->bytes) & used);
}

void *pixel_data(cl_image_format format, size_t count, unsigned variant)
{
    const struct data_type *type = type_of(format);
    size_t size = count * pixel_size(format);
    void *pixels = poclu_pattern(size, variant);

    if (type->encoding == FLOATING || type->encoding == SNORM)
        for (size_t i = 0; i < size / type->bytes; i++) {
            cl_uint word = load(pixels, i, type->bytes);
            if (type->type == CL_FLOAT)
                word = (word & 0x81ffffff) | 0x3e000000;
            else if (type->type == CL_HALF_FLOAT)
                word = (word & 0x8fff) | 0x3000;
            else
                word += word == 1u << (8 * type->bytes - 1);
            store(pixels, i, type->bytes, word);
        }
    pixel_clear_padding(format, pixels, count);
    return pixels;
}

void pixel_set_extremes(cl_image_format format, void *pixels)
{
    const struct data_type *type = type_of(format);
    cl_uint top = type->bytes == 1 ? 0x80 : type->bytes == 2 ? 0x8000 : 0x80000000;
    cl_uint infinity = type->bytes == 2 ? 0x7c00 : 0x7f800000, least_normal = top - infinity;
    cl_uint integers[] = {0, UINT32_MAX, top, top - 1, top + 1, 1, UINT32_MAX - 1};
    cl_uint floats[] = {0, infinity, top | infinity, top - 1, infinity - 1, least_normal, 5};

    /* Seven values over 28 channels: each comes to each channel of a pixel. */
    for (size_t i = 0; i < 4 * POCLU_COUNT(integers); i++)
        store(pixels, i, type->bytes,
              (type->encoding == FLOATING ? floats : integers)[i % POCLU_COUNT(integers)]);
}

static int channel_bits(const struct data_type *type, unsigned channel)
{
    return type->packed[0] ? type->packed[channel] : 8 * type->bytes;
}

static double largest_code(const struct data_type *type, unsigned channel)
{
    bool has_sign = type->encoding == SNORM || type->encoding == SIGNED_INT;
    return ldexp(1, channel_bits(type, channel) - has_sign) - 1;
}

/* The number in a channel, before any scaling. */
static double stored_value(const struct data_type *type, const void *pixel, unsigned channel)
{
    union color word = {.u = {load(pixel, type->packed[0] ? 0 : channel, type->bytes)}};
    double largest = largest_code(type, channel);

    if (type->packed[0]) {
        for (unsigned below = channel + 1; below < 4; below++)
            word.u[0] >>= type->packed[below];
        return word.u[0] & (cl_uint)largest;
    }
    if (type->encoding == FLOATING)
        return type->bytes == 2 ? number_real(HALF, word.u[0]) : word.f[0];
    return word.u[0] > largest ? word.u[0] - 2 * (largest + 1) : word.u[0];
}

static double to_srgb(double linear)
{
    return linear < 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055;
}

static double from_srgb(double coded)
{
    return coded <= 0.04045 ? coded / 12.92 : pow((coded + 0.055) / 1.055, 2.4);
}

void pixel_decode(cl_image_format format, const void *pixel, double color[4])
{
    const struct data_type *type = type_of(format);
    for (unsigned c = 0; c < 4; c++) {
        char source = order_of(format)->source[c];
        if (source == '-' || !pixel) {
            color[c] = c == 3 && source == '-' && (pixel || format.image_channel_order != CL_RGBx);
            continue;
        }
        color[c] = stored_value(type, pixel, source - '0');
        if (type->encoding == UNORM || type->encoding == SNORM)
            color[c] = fmax(-1, color[c] / largest_code(type, source - '0'));
        if (pixel_is_srgb(format) && c < 3)
            color[c] = from_srgb(color[c]);
    }
}

/* These two ask once, since the judges run for every pixel. */
static bool is_embedded(void)
{
    static int answer = -1;
    return answer < 0 ? (answer = poclu_embedded()) : answer;
}

static bool rounds_to_zero(void)
{
    static int answer = -1;
    if (answer < 0)
        answer = !(poclu_device_number(CL_DEVICE_SINGLE_FP_CONFIG) & CL_FP_ROUND_TO_NEAREST);
    return answer;
}

static double component(cl_image_format format, union color color, unsigned c)
{
    enum color_kind kind = pixel_kind(format);
    return kind == COLOR_INT    ? (double)color.i[c]
           : kind == COLOR_UINT ? (double)color.u[c]
                                : (double)color.f[c];
}

static bool same_float(double got, double want, double flushed_below)
{
    return got == want || (isnan(got) && isnan(want)) || (got == 0 && fabs(want) < flushed_below);
}

static bool is_read_well(cl_image_format format, unsigned c, double got, double want,
                         enum conversion how)
{
    const struct data_type *type = type_of(format);
    if (type->encoding == FLOATING)
        return same_float(
            got, want, type->bytes == 2 && (is_embedded() || how == BY_HALF) ? 0x1p-14 : FLT_MIN);
    if (pixel_kind(format) != COLOR_FLOAT || want == 0 || fabs(want) == 1)
        return got == want;
    if (pixel_is_srgb(format) && c < 3)
        return fabs(to_srgb(got) - to_srgb(want)) * 255 <= 0.5;
    if (type->packed[0] && type->bytes == 2) /* no precision is given for these */
        return fabs(got - want) * largest_code(type, 0) < 0.5;
    if (how == BY_HALF)
        return fabs(got - want) <= (is_embedded() ? 2 : 1.5) * number_ulp(HALF, want) ||
               same_float(got, want, 0x1p-14);
    return fabs(got - want) <= (is_embedded() ? 2 : 1.5) * ldexp(FLT_EPSILON, ilogb(want));
}

static const char *const component_names[] = {"red", "green", "blue", "alpha"};

static const char *list_components(const char *adjective, unsigned components)
{
    const char *list = adjective;
    for (unsigned c = 0; c < 4; c++)
        if (components >> c & 1)
            list = poclu_format("%s%s%s", list, list == adjective ? " " : "/", component_names[c]);
    return components ? list : "";
}

void pixel_report(const struct pixel_errors *errors, const char *circumstance)
{
    unsigned imprecise = errors->imprecise & ~errors->wrong;

    poclu_count_check();
    if (!errors->first)
        return;
    poclu_symptom("%s%s%s in pixels%s", list_components("wrong", errors->wrong),
                  errors->wrong && imprecise ? " and " : "",
                  list_components("imprecise", imprecise), circumstance);
    FAIL_AND_CONTINUE("%s", errors->first);
}

bool pixel_judge_read(cl_image_format format, union color got, const double want[4],
                      enum conversion how, struct pixel_errors *errors)
{
    /* The specification gives filters no precision. This allows for weights of 8 bits on three
     * axes, and is a small part of what half a texel's shift does to the data used here. */
    double leeway = pixel_is_floating(format) ? 0.08 : 0.04;
    bool allowed = true;

    for (unsigned c = 0; c < (format.image_channel_order == CL_DEPTH ? 1 : 4); c++) {
        double value = component(format, got, c), error = fabs(value - want[c]);
        if (how == BY_FILTER ? error <= leeway : is_read_well(format, c, value, want[c], how))
            continue;
        bool close = pixel_kind(format) == COLOR_FLOAT && error < 0.01;
        *(close ? &errors->imprecise : &errors->wrong) |= 1u << c;
        if (!errors->first)
            errors->first = poclu_format("%s: %s is read as %.10g, want %.10g", pixel_name(format),
                                         component_names[c], value, want[c]);
        allowed = false;
    }
    return allowed;
}

static double test_value(const struct data_type *type, enum color_range range, size_t index)
{
    double most = largest_code(type, 0);
    double sign = type->encoding == UNORM || type->encoding == UNSIGNED_INT ? 1 : -1;
    const double normalized[][COLOR_COUNT] = {
        {(floor(most / 5) + 0.2) / most, sign * (floor(most / 3) + 0.1) / most, (most - 0.9) / most,
         1, 0, sign, 1.2 / most, sign * 2.3 / most, (floor(most * 0.7) + 0.2) / most,
         sign * (most - 1.7) / most, sign * 10.1 / most, (floor(most * 0.9) + 0.3) / most},
        {2, -2, 1.01, -1.01, 257, sign < 0 ? -1.25 : -0.25, 1e4, -1e4, 0, 4097, 1.5, -3},
        {0.75 / most, sign * 10.8 / most, 1 - 0.25 / most, sign * (1 - 0.3 / most), 0.45,
         sign * 0.7, 0.3 / most, sign * 0.8 / most, 0.5, (floor(most / 2) + 0.7) / most, 0.9,
         sign * 0.123}};
    const double floating[][COLOR_COUNT] = {
        {0.25, -0.4375, 0x1.004p0, 1, 0, -1, 1234, -65504, 0x1p-14, 0x1.ffcp3, 3.125, -2.5},
        {70000, -65536, 1e10, -1e10, 0x1.8p-16, -0x1p-24, 1e-10, FLT_MAX, -FLT_MAX, FLT_MIN, 1e5,
         -1e-30},
        {0.2, -0.45, 0.7, 1234.567, 0x1.002p0, 0x1.006p0, 0x1.003p0, -0x1.001p0, 0x1.ffffp3, 65519,
         3.14159, -1e-3}};
    const double integers[][COLOR_COUNT] = {
        {1, sign * 2, 100, most, 0, sign < 0 ? -most - 1 : most - 1, sign * floor(most / 3), 77,
         sign, floor(most / 2) + 1, sign * 45, floor(most / 7)},
        {most + 1, sign * (most + 2), INT32_MAX, sign < 0 ? INT32_MIN : (double)UINT32_MAX,
         2 * most + 7, sign * 0x10003, 9, sign * 0x80000000, 0x1000000, sign * 300, 70000, 256}};

    if (range == COLORS_INFINITE)
        return index % 3 == 0 ? 0 : index % 3 == 1 ? INFINITY : -INFINITY;
    if (range == COLORS_NAN)
        return index % 3 ? (double)(index % 3 - 1) : NAN;
    if (type->encoding == SIGNED_INT || type->encoding == UNSIGNED_INT)
        return fmax(INT32_MIN,
                    fmin(integers[range][index], sign < 0 ? INT32_MAX : (double)UINT32_MAX));
    return (type->encoding == FLOATING ? floating : normalized)[range][index];
}

union color pixel_color(cl_image_format format, enum color_range range, size_t index)
{
    /* Which component a luminance or an intensity is written from is left open. */
    bool grey = order_of(format)->source[1] == '0' && order_of(format)->channels == 1;
    union color color;

    for (unsigned c = 0; c < 4; c++) {
        double value = test_value(type_of(format), range, (index + (grey ? 0 : c)) % COLOR_COUNT);
        if (pixel_kind(format) == COLOR_FLOAT)
            color.f[c] = (cl_float)value;
        else
            color.u[c] = (cl_uint)(cl_long)value;
    }
    return color;
}

static double to_half(double value, enum number_rounding rounding)
{
    return number_real(HALF, number_convert(HALF, DOUBLE, bits_of(value), rounding, NULL));
}

union color pixel_as_half(union color color)
{
    for (unsigned c = 0; c < 4; c++)
        color.f[c] = fabsf(color.f[c]) < 0x1p-14f ? 0 : (cl_float)to_half(color.f[c], RTZ);
    return color;
}

/* A kernel rounds to the nearest or towards zero. A fill has no rule, so it may also round away. */
static bool is_half_of(double got, double value, enum conversion how)
{
    return same_float(got, to_half(value, RTE), 0) ||
           same_float(got, to_half(value, RTZ), 0x1p-14) ||
           (how == BY_FILL && got == to_half(value, value > 0 ? RTP : RTN));
}

enum accuracy { ALLOWED, IMPRECISE, WRONG };

/* The specification says how write_image rounds and saturates. Of a fill it says only that the
 * color is converted, so a value between two codes may become either, and one out of range any. */
static enum accuracy judge_channel(cl_image_format format, unsigned channel, double got,
                                   double value, enum conversion how)
{
    const struct data_type *type = type_of(format);
    bool normalized = type->encoding == UNORM || type->encoding == SNORM;
    double most = largest_code(type, channel), tolerance = rounds_to_zero() ? 0.999 : 0.6;

    if (type->type == CL_FLOAT)
        return same_float(got, value, FLT_MIN) ? ALLOWED : WRONG;
    if (type->type == CL_HALF_FLOAT)
        return is_half_of(got, value, how)                                      ? ALLOWED
               : isfinite(value) && fabs(got - value) < number_ulp(HALF, value) ? IMPRECISE
                                                                                : WRONG;
    double saturated = normalized ? fmax(type->encoding == SNORM ? -1 : 0, fmin(value, 1))
                                  : fmax(-most - 1, fmin(value, most));
    if (how == BY_FILL && saturated != value)
        return ALLOWED;
    if (!normalized)
        return got == saturated ? ALLOWED : WRONG;
    /* Before OpenCL 3.1, NaN only "should" become 0. */
    if (isnan(value))
        return got == 0 || poclu_version() < 310 ? ALLOWED : WRONG;

    bool on_curve = pixel_is_srgb(format) && channel < 3 && saturated > 0 && saturated < 1;
    /* The two lowest signed codes both mean -1. */
    double error = fabs(fmax(got, -most) - (on_curve ? to_srgb(saturated) : saturated) * most);
    if (how == BY_FILL ? error < (on_curve ? 1.5 : 1) : error <= tolerance)
        return ALLOWED;
    return error < 2 ? IMPRECISE : WRONG;
}

bool pixel_judge_written(cl_image_format format, const void *pixel, union color color,
                         enum conversion how, struct pixel_errors *errors)
{
    bool allowed = true;

    for (unsigned c = 0; c < 4; c++) {
        char source = order_of(format)->source[c];
        if (source == '-')
            continue;
        double got = stored_value(type_of(format), pixel, source - '0');
        double value = component(format, color, c);
        enum accuracy accuracy = judge_channel(format, source - '0', got, value, how);
        if (accuracy == ALLOWED)
            continue;
        *(accuracy == IMPRECISE ? &errors->imprecise : &errors->wrong) |= 1u << c;
        if (!errors->first)
            errors->first =
                poclu_format("%s: %s of %.10g is stored as %.10g, in channel %c",
                             pixel_name(format), component_names[c], value, got, source);
        allowed = false;
    }
    return allowed;
}
