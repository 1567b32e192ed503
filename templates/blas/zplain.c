/* @precisions normal z -> s d c */
#include "blas/zblas.h"

static mb_zmatrix copy_of(mb_call *call, mb_zmatrix A)
{
    const mb_zmatrix copy = mb_zmatrix_scratch(call, A.m, A.n);
    mb_zlacpy(call, MagmaFull, A, copy);
    return copy;
}

/* The largest power of two, up to 16, that divides the bytes of so many elements. */
static int64_t alignment(int64_t elements)
{
    const int64_t bytes = elements * (int64_t)sizeof(magmaDoubleComplex) | 16;
    return bytes & -bytes;
}

static bool needs_copy(mb_zmatrix A, mb_chunk chunk)
{
    const bool differ = A.stack.count > 1 && alignment(A.stack.stride) < alignment(A.ld);
    return chunk.count == 1 && !chunk.on_host && A.m > 0 && A.n > 0 && (A.stack.pointers || differ);
}

mb_zmatrix mb_zmatrix_plain(mb_call *call, mb_zmatrix A, mb_chunk chunk)
{
    const mb_zmatrix members = mb_zmatrix_chunk(A, chunk);
    return needs_copy(A, chunk) ? copy_of(call, members) : members;
}

mb_zvector mb_zvector_plain(mb_call *call, mb_zvector x, mb_chunk chunk)
{
    x = mb_zvector_chunk(x, chunk);
    if (!x.stack.pointers)
        return x;
    const mb_zvector plain =
        mb_zvector_of(mb_zvector_scratch(call, x.n).data, x.n, x.inc < 0 ? -1 : 1);
    mb_zlacpy(call, MagmaFull, mb_zvector_row(x), mb_zvector_row(plain));
    return plain;
}

void mb_zmatrix_put_back(mb_call *call, magma_uplo_t uplo, mb_zmatrix plain, mb_zmatrix A,
                         mb_chunk chunk)
{
    if (needs_copy(A, chunk))
        mb_zlacpy(call, uplo, plain, mb_zmatrix_chunk(A, chunk));
}

void mb_zvector_put_back(mb_call *call, mb_zvector plain, mb_zvector x, mb_chunk chunk)
{
    if (x.stack.pointers)
        mb_zmatrix_put_back(call, MagmaFull, mb_zvector_row(plain), mb_zvector_row(x), chunk);
}
