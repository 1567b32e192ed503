/* Views of stacks. Part of stack.h.
 * @precisions normal z -> s d c */
#pragma once

#include "stack.h"

static inline mb_zmatrix mb_zmatrix_strided(const magmaDoubleComplex *data, int64_t m, int64_t n,
                                            int64_t ld, int64_t stride, int64_t count)
{
    mb_zmatrix A = mb_zmatrix_of(data, m, n, ld);
    A.stack = mb_strided(stride, count);
    return A;
}

/* `pointers` is an array of `count` pointers in the queue's memory. */
static inline mb_zmatrix mb_zmatrix_pointed(const void *pointers, int64_t m, int64_t n, int64_t ld,
                                            int64_t count)
{
    mb_zmatrix A = mb_zmatrix_of(NULL, m, n, ld);
    A.stack = mb_pointed(pointers, count);
    return A;
}

/* The increments are as in BLAS. */
static inline mb_zvector mb_zvector_strided(const magmaDoubleComplex *data, int64_t n, int64_t inc,
                                            int64_t stride, int64_t count)
{
    mb_zvector x = mb_zvector_of(data, n, inc);
    x.stack = mb_strided(stride, count);
    return x;
}

static inline mb_zvector mb_zvector_pointed(const void *pointers, int64_t n, int64_t inc,
                                            int64_t count)
{
    mb_zvector x = mb_zvector_of(NULL, n, inc);
    x.stack = mb_pointed(pointers, count);
    x.stack.offset = mb_origin(n, inc);
    return x;
}

/* For one member, this is mb_zmatrix_scratch. */
static inline mb_zmatrix mb_zmatrix_scratch_stack(mb_call *call, int64_t m, int64_t n,
                                                  int64_t count)
{
    const int64_t ld = mb_scratch_rows(mb_max(1, m), count);
    const void *data = mb_scratch(call, ld * n * count, sizeof(magmaDoubleComplex));
    return mb_zmatrix_strided((const magmaDoubleComplex *)data, m, n, ld, ld * n, count);
}

static inline mb_zvector mb_zvector_scratch_stack(mb_call *call, int64_t n, int64_t count)
{
    return mb_zmatrix_column(mb_zmatrix_scratch_stack(call, n, 1, count), 0);
}

/* The elements of x in the order of memory, as a row. */
static inline mb_zmatrix mb_zvector_row(mb_zvector x)
{
    x.stack.offset -= x.stack.pointers ? mb_origin(x.n, x.inc) : 0;
    const mb_zmatrix row = {mb_zvector_lowest(x), 1, x.n, mb_abs(x.inc), x.stack};
    return row;
}

static inline mb_zmatrix mb_zmatrix_chunk(mb_zmatrix A, mb_chunk chunk)
{
    A.data = (mb_zelement *)mb_stack_narrow(&A.stack, A.data, sizeof *A.data, chunk);
    return A;
}

static inline mb_zvector mb_zvector_chunk(mb_zvector x, mb_chunk chunk)
{
    x.data = (mb_zelement *)mb_stack_narrow(&x.stack, x.data, sizeof *x.data, chunk);
    return x;
}

/* An array of pointers to the members: the stack's own, or one in scratch memory. */
static inline void *mb_zmatrix_pointers(mb_call *call, mb_zmatrix A)
{
    if (A.stack.pointers && A.stack.offset == 0)
        return (void *)A.stack.pointers;
    void *pointers = mb_scratch(call, A.stack.count, sizeof(void *));
    mb_stack_pointers(call, A.data, A.stack, sizeof *A.data, (void **)pointers);
    return pointers;
}

/* For leaves: member k as a single matrix. */
MAGMA_INLINE mb_zmatrix mb_zmatrix_alone(mb_zmatrix A, int64_t k)
{
    const mb_zmatrix member = {mb_zmatrix_member(A, k), A.m, A.n, A.ld, {1, 0, NULL, 0}};
    return member;
}
