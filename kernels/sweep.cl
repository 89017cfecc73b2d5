/* A sweep's buffers hold a row for each argument, and for each result at each width. A row starts
 * at `place` bytes for each of the launch's lanes. */
#define PARAMETERS global const char *in, global char *out, uint lanes
#define IN(T, place) ((global const T *)(in + place * lanes))
#define OUT(T, place) ((global T *)(out + place * lanes))

/* Work-item i takes vector i. These are for vectors of three with no padding. */
#define GET3(V, row) (V)(row[3 * i], row[3 * i + 1], row[3 * i + 2])
#define PUT3(row, value) row[3 * i] = value.s0, row[3 * i + 1] = value.s1, row[3 * i + 2] = value.s2
