/* The tile loop. With a(i, l) the tile of A in panel l that belongs to row i of C, and a prime for
 * the update's transposition, each panel adds
 *     alpha a(i, l) b(j, l)' + alpha' b(i, l) a(j, l)'
 * to C(i, j): two products, or on the diagonal one rank-2k update.
 * @precisions normal z -> s d c */
#include "tile/triangle.h"
#include "tile/zcodelets.h"
#include "tile/zsyr2k.h"

typedef struct {
    const mb_zsyr2k_tiles *update;
    MORSE_option_t options;
} job;

static mb_tile_id factor(const void *data, int i, int panel, int term)
{
    const mb_zsyr2k_tiles *u = ((const job *)data)->update;
    mb_desc *desc = term ? u->B : u->A;
    return u->trans == MagmaNoTrans ? (mb_tile_id){desc, i, panel} : (mb_tile_id){desc, panel, i};
}

static void add_term(const void *data, mb_tile_id C, int panel, int term, int priority)
{
    const mb_zsyr2k_tiles *u = ((const job *)data)->update;
    MORSE_option_t options = ((const job *)data)->options;
    options.priority = priority;
    const mb_tile_id left = factor(data, C.row, panel, term);
    const mb_tile_id right = factor(data, C.col, panel, 1 - term);
    const magmaDoubleComplex beta = panel == 0 && term == 0 ? u->beta : MAGMA_Z_ONE;
    const bool plain = u->trans == MagmaNoTrans;
    if (C.row != C.col) {
        const magma_trans_t prime = mb_zsyr2k_transposition(u->hermitian);
        mb_zcodelets_gemm(&options, plain ? MagmaNoTrans : prime, plain ? prime : MagmaNoTrans,
                          term && u->hermitian ? MAGMA_Z_CONJ(u->alpha) : u->alpha, left, right,
                          beta, C);
    } else if (term == 0) {
        const mb_tile_data size = mb_tile_data_of(left);
        const mb_zmatrix F = mb_zmatrix_of(NULL, size.rows, size.cols, size.ld);
        const int64_t n = plain ? F.m : F.n;
        const mb_zsyr2k_args diagonal = {.uplo = u->uplo,
                                         .trans = u->trans,
                                         .hermitian = u->hermitian,
                                         .alpha = u->alpha,
                                         .beta = beta,
                                         .A = F,
                                         .B = F,
                                         .C = {.m = n, .n = n}};
        mb_zcodelets_syr2k(&options, &diagonal, left, right, C);
    }
}

static void scale(const mb_zsyr2k_tiles *u, const MORSE_option_t *options)
{
    const int order = u->C->shown.mt;
    for (int j = 0; j < order; j++)
        for (int i = (int)mb_rows_begin(u->uplo, order, j); i < mb_rows_end(u->uplo, order, j); i++)
            mb_zcodelets_scale(options, i == j ? u->uplo : MagmaFull, u->beta,
                               u->hermitian && i == j, (mb_tile_id){u->C, i, j});
}

void mb_zsyr2k_loop(const mb_zsyr2k_tiles *u, MORSE_option_t options)
{
    const MORSE_desc_t *A = &u->A->shown;
    const bool plain = u->trans == MagmaNoTrans;
    const int panels = plain ? A->nt : A->mt;
    if (panels == 0 || MAGMA_Z_EQUAL(u->alpha, MAGMA_Z_ZERO)) {
        if (!MAGMA_Z_EQUAL(u->beta, MAGMA_Z_ONE))
            scale(u, &options);
        return;
    }
    const int64_t width = plain ? mb_min(A->nb, A->n) : mb_min(A->mb, A->m);
    const int64_t panel_bytes = 2 * width * u->C->shown.m * (int64_t)sizeof(magmaDoubleComplex);
    mb_triangle_submit(&(mb_triangle){u->uplo, u->C, panels, 2, panel_bytes, add_term, factor,
                                      &(job){u, options}});
}
