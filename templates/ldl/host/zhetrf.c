/* @precisions normal z -> s d c */
#include "ldl/zhetrf_panel.h"

#include "blas/zblas.h"
#include "host/blas.h"

MB_GROUP_CODE void wait_for_block(void) {}

MB_GROUP_CODE uint64_t largest_key(mb_zhetrf_state *s, uint64_t key)
{
    (void)s;
    return key;
}

MB_GROUP_CODE magmaDoubleComplex read_slot(const mb_zhetrf_state *s, int slot, int row)
{
    return s->slots.data[row + slot * s->slots.ld];
}

MB_GROUP_CODE void form_column(mb_zhetrf_state *s, int number, mb_zelement *column)
{
    const int m = s->end, count = s->count;
    for (int i = 0; i < m; i++)
        column[i] = element_of_a(s, i, number);
    for (int l = 0; l < count; l++)
        s->history->of_w[l] =
            mb_zldl_mirrored(s->args->f.hermitian, read_slot(s, s->history->slot[l], number));
    if (count > 0)
        mb_zmatmul_host(s->team, MagmaNoTrans, MagmaNoTrans, MAGMA_Z_NEG_ONE,
                        mb_zmatrix_of((void *)s->L, m, count, s->ldl),
                        mb_zmatrix_of(s->history->of_w, count, 1, count), MAGMA_Z_ONE,
                        mb_zmatrix_of((void *)column, m, 1, m));
}

void mb_zhetrf_panel_host(mb_call *call, const mb_zhetrf_panel *p, mb_sync_buffer *sync)
{
    (void)sync;
    mb_zhetrf_history history;
    mb_zhetrf_state s = state_of(p, 0, &history);
    s.team = call;
    s.leads_block = s.leads_team = true;
    s.end = (int)s.A.n;
    s.stride = 1;
    factor_panel(&s, s.places + p->f.A.n);
}

/* Halves the triangle around a product, down to squares that fit in a buffer. */
static void update(mb_call *call, const mb_zldl *f, mb_zmatrix L, mb_zmatrix W, mb_zmatrix C)
{
    enum { SIDE = 32 };
    const magma_trans_t trans = f->hermitian ? MagmaConjTrans : MagmaTrans;
    const int64_t n = C.n, half = mb_roundup(n / 2, SIDE);
    if (n <= SIDE) {
        magmaDoubleComplex square[SIDE * SIDE];
        mb_zmatmul_host(call, MagmaNoTrans, trans, MAGMA_Z_ONE, L, W, MAGMA_Z_ZERO,
                        mb_zmatrix_of(square, n, n, n));
        for (int64_t j = 0; j < n; j++)
            for (int64_t i = mb_rows_begin(f->uplo, n, j); i < mb_rows_end(f->uplo, n, j); i++)
                C.data[i + j * C.ld] = MAGMA_Z_SUB(C.data[i + j * C.ld], square[i + j * n]);
        return;
    }
    const mb_zmatrix Ls[] = {mb_zmatrix_lines(L, true, 0, half), mb_zmatrix_from(L, half, 0)},
                     Ws[] = {mb_zmatrix_lines(W, true, 0, half), mb_zmatrix_from(W, half, 0)};
    update(call, f, Ls[0], Ws[0], mb_zmatrix_block(C, 0, 0, half, half));
    mb_zmatmul_host(call, MagmaNoTrans, trans, MAGMA_Z_NEG_ONE, Ls[f->uplo == MagmaLower],
                    Ws[f->uplo == MagmaUpper], MAGMA_Z_ONE, mb_zmatrix_between(C, f->uplo, half));
    update(call, f, Ls[1], Ws[1], mb_zmatrix_from(C, half, half));
}

void mb_zhetrf_update_host(mb_call *call, const mb_zhetrf_panel *p, mb_zmatrix rest)
{
    update(call, &p->f, p->L, p->W, rest);
}
