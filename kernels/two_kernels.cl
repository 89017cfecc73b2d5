int twice(int x)
{
    return 2 * x;
}

kernel void first(global int *out)
{
    *out = twice(1);
}

kernel void second(global int *out)
{
    *out = twice(2);
}
