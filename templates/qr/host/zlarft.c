/* @precisions normal z -> s d c */
#include <string.h>

#include "blas/host/zblas_inline.h"
#include "qr/zqr.h"

void mb_zblock_plan_host(mb_call *call, mb_zreflectors H, int64_t width, mb_zblock_cuts *cuts)
{
    (void)call, (void)H;
    cuts->block = cuts->set = width >= 512 ? 64 : 32;
}

void mb_zlarft_expand_host(mb_call *call, magma_direct_t direct, magma_storev_t storev,
                           mb_zmatrix V, mb_zmatrix E)
{
    (void)call;
    for (int64_t j = 0; j < E.n; j++) {
        /* The rows that are a plain copy. */
        const int64_t count = storev == MagmaColumnwise ? E.m - E.n : 0,
                      begin = direct == MagmaForward ? E.m - count : 0,
                      others = direct == MagmaForward ? 0 : count;
        mb_zelement *column = E.data + j * E.ld;
        if (count > 0)
            memcpy(column + begin, V.data + begin + j * V.ld, (size_t)count * sizeof *column);
        for (int64_t i = others; i < others + E.m - count; i++)
            column[i] = mb_zlarft_element(direct, storev, E.m, E.n, V.data, V.ld, i, j);
    }
}

void mb_zlarft_split_host(mb_call *call, magma_direct_t direct, mb_zmatrix V, mb_zmatrix S)
{
    (void)call;
    for (int64_t j = 0, rows = S.m / 3; j < S.n; j++)
        for (int64_t i = 0; i < rows; i++)
            mb_zlarft_split_at(direct, &V, &S, rows, i, j);
}

/* Column j is -tau[j] T G(:, j), over the reflectors before j. */
MB_VECTORIZED static void form_triangle(magma_direct_t direct, mb_zmatrix G, mb_zvector tau,
                                        mb_zmatrix T, bool full)
{
    const int64_t k = T.n;
    const bool forward = direct == MagmaForward;
    const magma_uplo_t triangle = forward ? MagmaUpper : MagmaLower,
                       written = full ? MagmaFull : triangle;
    const int64_t first = forward ? 0 : k - 1, step = forward ? 1 : -1;
    for (int64_t j = first; j >= 0 && j < k; j += step) {
        mb_zelement *column = T.data + j * T.ld;
        for (int64_t i = mb_rows_begin(written, k, j); i < mb_rows_end(written, k, j); i++)
            column[i] = i == j ? tau.data[j] : MAGMA_Z_ZERO;
        for (int64_t l = first; l != j && !MAGMA_Z_EQUAL(tau.data[j], MAGMA_Z_ZERO); l += step) {
            const magmaDoubleComplex weight =
                MAGMA_Z_MUL(tau.data[j], MAGMA_Z_CONJ(G.data[j + l * G.ld]));
            const int64_t top = mb_rows_begin(triangle, k, l);
            mb_zblas_add_multiple(mb_rows_end(triangle, k, l) - top, MAGMA_Z_NEGATE(weight),
                                  T.data + top + l * T.ld, column + top);
        }
    }
}

void mb_zlarft_from_gram_host(mb_call *call, magma_direct_t direct, mb_zmatrix G, mb_zvector tau,
                              mb_zmatrix T, bool full)
{
    (void)call;
    form_triangle(direct, G, tau, T, full);
}
