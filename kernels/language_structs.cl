/* Cases for lang_check_facts: the layout and the values of structs and unions. */
CASE(struct_layout)
{
    struct { char a; short b; char c; int d; char e; float4 f; char g; } s[2];
    EXPECT((char *)&s->b - (char *)s, 2);
    EXPECT((char *)&s->d - (char *)s, 8);
    EXPECT((char *)&s->f - (char *)s, 16);
    EXPECT((char *)&s[n[1]].g - (char *)s, 80);
    EXPECT((uintptr_t)&s[n[1]] % 16, 0);
}

CASE(packed_struct)
{
    struct __attribute__((packed)) { char a; int b; short c; } s[2];
    EXPECT(sizeof s, 14);
    s[n[0]].c = -n[2];
    s[n[1]].a = n[3];
    s[n[1]].b = n[1] * 0x12345678;
    s[n[1]].c = n[4];
    EXPECT(s[1].b, 0x12345678);
    EXPECT(s[0].c + s[1].a + s[1].c, 5);
}

CASE(packed_3_vectors)
{
    struct __attribute__((packed)) { int3 a, b; char c; } s;
    EXPECT((char *)&s.b - (char *)&s, 16);
    EXPECT(sizeof s, 33);
}

CASE(aligned_attribute)
{
    struct { char a; char b __attribute__((aligned(8))); } s;
    struct __attribute__((aligned(16))) { short a[3]; } t;
    char c[3] __attribute__((aligned(32)));
    EXPECT(&s.b - &s.a, 8);
    EXPECT(sizeof s + sizeof t, 32);
    EXPECT((uintptr_t)(c + n[0]) % 32, 0);
}

typedef struct { char tag; float3 place; struct { short x[3]; uchar y; } inner[2]; } nested;

nested moved(nested copy, int by)
{
    copy.place.z += by;
    copy.inner[1].x[by] = -7;
    return copy;
}

CASE(struct_by_value)
{
    nested a = {n[1], (float3)(1, 2, n[3]), {{{4, 5, 6}, n[7]}, {{8, 9, n[10]}, 11}}};
    nested b = moved(a, n[2]);
    EXPECT((int)(a.place.z * 10 + b.place.z), 35);
    EXPECT(a.inner[n[1]].x[2], 10);
    EXPECT(b.inner[n[1]].x[2], -7);
    EXPECT(b.tag + b.inner[0].y + b.inner[1].y, 19);
    EXPECT((n[0] ? a : b).inner[1].x[2], -7);
}

typedef struct { char a, b, c; } three_bytes;
typedef struct { float a; int b; } mixed_pair;
typedef struct { float a, b, c; } three_floats;

three_floats combine(three_bytes x, mixed_pair y, three_floats z)
{
    return (three_floats){x.c + z.c, y.a + x.a, y.b + z.a};
}

/* Calling conventions put these in registers, each in its own way. */
CASE(small_structs)
{
    three_floats r = combine((three_bytes){-n[1], 2, n[3]}, (mixed_pair){n[10], n[20]},
                             (three_floats){n[100], 0, n[200]});
    EXPECT((int)r.a, 203);
    EXPECT((int)r.b, 9);
    EXPECT((int)r.c, 120);
}

CASE(struct_initialisers)
{
    struct { int a, b[4]; float c; } s = {.b = {[2] = n[5]}, .a = n[1]}, zero = {0};
    EXPECT(s.a + s.b[n[2]], 6);
    EXPECT(s.b[n[3]] + as_int(s.c) + zero.b[n[1]], 0);
}

typedef struct { int a; short b; uchar c[6]; } record;

CASE(struct_copies)
{
    record own = ((constant record *)constant_n)[n[1]];
    own.b = -n[2];
    own.c[5] = n[9];
    global_ints[6] = 77;
    ((local record *)local_ints)[n[2]] = own;
    ((global record *)global_ints)[n[1]] = ((local record *)local_ints)[2];
    own = ((global record *)global_ints)[1];
    EXPECT(own.a, 3);
    EXPECT(own.b + own.c[5], 7);
    EXPECT(global_ints[n[6]], 77);
}

CASE(linked_structs)
{
    struct node { struct node *next; global const int *value; } c = {0, n + 3}, b = {&c, n + 20},
        a = {n[1] ? &b : &c, n + 100};
    int sum = 0;
    for (struct node *at = &a; at; at = at->next)
        sum += *at->value;
    EXPECT(sum, 123);
}

CASE(unions)
{
    union { float f; uint u; uchar bytes[4]; } word;
    union { int4 vector; int lanes[4]; char longer[17]; } both;
    word.f = n[1];
    EXPECT(word.u, 0x3f800000);
    EXPECT(word.bytes[n[0]] + word.bytes[n[3]], 0x3f);
    word.u += n[1] << 23;
    EXPECT((int)word.f, 2);
    both.vector = (int4)(n[1], n[2], n[3], n[4]);
    both.lanes[n[1]] = 9;
    EXPECT(both.lanes[n[2]] * 10 + both.vector.y, 39);
    EXPECT(sizeof word + sizeof both, 36);
}
