/* @precisions normal z -> s d c */
#include "blas/zblas.h"
#include "qr/zlarf_lines.h"

enum { LEAST_PART = 64, PARTS_IN_TURN = 8 };

void mb_zlarfb_triangle_host(mb_call *call, magma_uplo_t uplo, mb_zmatrix from, mb_zmatrix to)
{
    mb_zlaset(call, MagmaFull, MAGMA_Z_ZERO, MAGMA_Z_ZERO, to);
    mb_zlacpy(call, uplo, from, to);
}

void mb_zlarfb_large_host(mb_call *call, const mb_zlarf_lines *lines, mb_zmatrix W, mb_zmatrix X)
{
    (void)call;
    if (mb_zheadroom_sum_host(&X) <= mb_zheadroom_large())
        return;
    const magma_zreal_t scale = mb_zlarf_lines_scale(lines);
    for (int64_t line = 0; line < X.m; line++) {
        mb_zelement *dots = W.data + line, *weights = X.data + line;
        bool is_large = false;
        for (int64_t l = 0; l < X.n; l++)
            is_large |= mb_zlarf_is_large(weights[l * X.ld]);
        if (!is_large)
            continue;
        for (int64_t l = 0; l < X.n; l++)
            dots[l * W.ld] = mb_zlarf_lines_dot(lines, line, l, scale, 0, 1);
        for (int64_t l = 0; l < X.n; l++)
            weights[l * X.ld] = mb_zlarf_lines_weight(lines, l, dots, W.ld);
        mb_zlarf_lines_subtract(lines, line, weights, X.ld, scale, 0, 1);
        for (int64_t l = 0; l < X.n; l++)
            weights[l * X.ld] = MAGMA_Z_ZERO;
    }
}

/* Long sums are halved, so that their rounding hardly grows with the length. A Gram matrix takes
 * shorter parts: for an A with equal rows, all its terms round the same way. */
void mb_zlarfb_precise_host(mb_call *call, mb_zlarfb_sums s)
{
    const int64_t terms = mb_zlarfb_term_count(s),
                  part = mb_max(s.W.n, LEAST_PART) / (s.C.data == s.V.data ? 4 : 1),
                  half = mb_roundup(terms / 2, part);
    if (terms <= PARTS_IN_TURN * part) {
        mb_zlarfb_in_turn(call, s, part);
        return;
    }
    MB_SCOPE(call);
    mb_zlarfb_sums later = mb_zlarfb_terms(s, half, terms - half);
    later.W = mb_zmatrix_scratch(call, s.W.m, s.W.n);
    mb_zlarfb_precise_host(call, mb_zlarfb_terms(s, 0, half));
    mb_zlarfb_precise_host(call, later);
    mb_zgeadd(call, MAGMA_Z_ONE, later.W, MAGMA_Z_ONE, s.W);
}
