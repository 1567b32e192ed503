/* @precisions normal z -> s d c */
#include "blas/zblas.h"

mb_zmatrix mb_zmatrix_plain(mb_call *call, mb_zmatrix A, mb_chunk chunk)
{
    A = mb_zmatrix_chunk(A, chunk);
    if (!A.stack.pointers)
        return A;
    const mb_zmatrix plain = mb_zmatrix_scratch(call, A.m, A.n);
    mb_zlacpy(call, MagmaFull, A, plain);
    return plain;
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
    A = mb_zmatrix_chunk(A, chunk);
    if (A.stack.pointers)
        mb_zlacpy(call, uplo, plain, A);
}

void mb_zvector_put_back(mb_call *call, mb_zvector plain, mb_zvector x, mb_chunk chunk)
{
    mb_zmatrix_put_back(call, MagmaFull, mb_zvector_row(plain), mb_zvector_row(x), chunk);
}
