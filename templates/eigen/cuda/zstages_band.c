/* The first stage. A QR factorization of each panel below the band gives a block of reflectors
 * I - V T V^H, and the rest of A loses V W^H + W V^H. As in hetrd, several panels' pairs are
 * gathered for one update of high rank, and what is read from A meanwhile is corrected for them.
 * @precisions normal z -> s d c */
#include "blas/cuda/zpacked.h"
#include "blas/zblas3.h"
#include "blas/zsyr2k.h"
#include "eigen/zstages.h"
#include "qr/zqr.h"
#include "tuning.h"

/* The tall matrices have A's rows. */
typedef struct {
    const mb_zstages *s;
    mb_zband_panels panels;
    mb_zmatrix panel; /* a copy of its columns of the lower triangle */
    /* A has yet to lose VW WV^H. The pairs grow outwards from the middle, so that a product's
     * neighbouring terms have factors of like size. */
    mb_zmatrix VW, WV;
    mb_zmatrix U;        /* V T */
    mb_zmatrix S;        /* small */
    int *has_equal_rows; /* the V of the panel at hand; each has a flag of its own */
    int64_t pairs;
} reduction;

/* A^H B, in r->S. */
static mb_zmatrix inner_product(mb_call *call, const reduction *r, mb_zmatrix A, mb_zmatrix B)
{
    const mb_zmatrix S = mb_zmatrix_block(r->S, 0, 0, A.n, B.n);
    mb_zmatmul(call, MagmaConjTrans, MagmaNoTrans, MAGMA_Z_ONE, A, B, MAGMA_Z_ZERO, S);
    return S;
}

/* The rows from `top` on of the pairs so far. */
static mb_zmatrix gathered(const reduction *r, mb_zmatrix pairs, int64_t top)
{
    return mb_zmatrix_block(pairs, top, pairs.n / 2 - r->pairs, pairs.m - top, 2 * r->pairs);
}

/* Columns j and on, up to date, from the diagonal down. */
static mb_zmatrix fetch_panel(mb_call *call, const reduction *r, int64_t j)
{
    const mb_zmatrix rest = mb_zmatrix_from(r->s->A, j, j),
                     panel = mb_zmatrix_block(r->panel, j, 0, rest.m, mb_min(MB_BAND, rest.n));
    if (r->s->uplo == MagmaLower)
        mb_zlacpy(call, MagmaLower, mb_zmatrix_columns(rest, 0, panel.n), panel);
    else
        mb_ztranspose(call, MagmaUpper, true, mb_zmatrix_block(rest, 0, 0, panel.n, rest.n), panel);
    if (r->pairs > 0)
        mb_zmatmul(call, MagmaNoTrans, MagmaConjTrans, MAGMA_Z_NEG_ONE, gathered(r, r->VW, j),
                   mb_zmatrix_lines(gathered(r, r->WV, j), true, 0, panel.n), MAGMA_Z_ONE, panel);
    return panel;
}

/* Eliminates what a panel has below the band, and adds its pairs. With U = V T and Y = A U, W is
 * Y - V U^H Y / 2. */
static void eliminate(mb_call *call, reduction *r, mb_zmatrix below)
{
    const int64_t top = r->s->A.n - below.m, k = mb_min(below.m, below.n);
    const int64_t left = r->VW.n / 2 - r->pairs - k, right = r->VW.n / 2 + r->pairs;
    const mb_zmatrix V = mb_zmatrix_block(r->VW, top, left, below.m, k),
                     W = mb_zmatrix_block(r->VW, top, right, below.m, k),
                     U = mb_zmatrix_block(r->U, top, 0, below.m, k),
                     S = mb_zmatrix_block(r->S, 0, 0, k, k);
    mb_zband_factor(call, &r->panels, below, mb_zvector_part(r->s->tau, top - MB_BAND, k), V, U,
                    r->has_equal_rows);
    /* At any size, because cuBLAS would add all of an element's terms in one chain. */
    mb_zsymm_thin(call, true, r->s->uplo, MAGMA_Z_ONE, mb_zmatrix_from(r->s->A, top, top), U,
                  MAGMA_Z_ZERO, W, r->has_equal_rows);
    if (r->pairs > 0)
        mb_zmatmul(call, MagmaNoTrans, MagmaNoTrans, MAGMA_Z_NEG_ONE, gathered(r, r->VW, top),
                   inner_product(call, r, gathered(r, r->WV, top), U), MAGMA_Z_ONE, W);
    mb_zband_inner(call, U, W, S);
    mb_zstages_finish_pair(
        call, &(mb_zstages_pair){V, S, W, mb_zmatrix_from(r->WV, top, right),
                                 mb_zmatrix_from(r->WV, top, left),
                                 r->s->has_vectors ? mb_zmatrix_from(r->s->A, top, top - MB_BAND)
                                                   : (mb_zmatrix){0}});
    r->pairs += k;
    r->has_equal_rows++;
}

/* Reduces the columns from `first` up to `end`, and updates those after them. */
static void reduce_block(mb_call *call, reduction *r, int64_t first, int64_t end)
{
    const mb_zstages *s = r->s;
    r->pairs = 0;
    for (int64_t j = first; j < end; j += MB_BAND) {
        const mb_zmatrix panel = fetch_panel(call, r, j);
        if (panel.m > MB_BAND)
            eliminate(call, r, mb_zmatrix_from(panel, MB_BAND, 0));
        mb_zlacpy(call, MagmaLower,
                  mb_zmatrix_block(panel, 0, 0, mb_min(panel.m, s->band.m), panel.n),
                  mb_zmatrix_from(s->band, 0, j));
    }
    if (r->pairs == 0 || end == s->A.n)
        return;
    const mb_zmatrix VW = gathered(r, r->VW, end), WV = gathered(r, r->WV, end),
                     C = mb_zmatrix_from(s->A, end, end);
    MB_WITH(call, packs_doubles, true);
    if (mb_zpacked_try(call, &(mb_zpacked_args){{MagmaNoTrans, MagmaConjTrans, MAGMA_Z_NEG_ONE,
                                                 MAGMA_Z_ONE, VW, WV, C},
                                                s->uplo,
                                                true,
                                                .diagonal = 0}))
        return;
    mb_zsyr2k(call, &(mb_zsyr2k_args){.uplo = s->uplo,
                                      .trans = MagmaNoTrans,
                                      .hermitian = true,
                                      .frugal = true,
                                      .alpha = MAGMA_Z_NEG_ONE,
                                      .beta = MAGMA_Z_ONE,
                                      .A = mb_zmatrix_columns(VW, 0, r->pairs),
                                      .B = mb_zmatrix_columns(WV, 0, r->pairs),
                                      .C = C});
}

/* The corrections cost a few launches for each panel, which only a large rest repays. */
static int64_t block_width(const mb_call *call, int64_t rest)
{
    const int arch = mb_call_arch(call);
    return mb_roundup(mb_min(mb_ceildiv(rest, mb_tuned(MB_BAND_BLOCK_SHARE, arch)),
                             mb_tuned(MB_BAND_BLOCK, arch)),
                      MB_BAND);
}

void mb_zstages_to_band(mb_call *call, const mb_zstages *s, const magma_zreal_t *negligible)
{
    MB_SCOPE(call);
    const int64_t n = s->A.n, widest = block_width(call, n);
    reduction r = {.s = s, .panel = mb_zmatrix_scratch(call, n, MB_BAND)};
    r.VW = mb_zmatrix_scratch(call, n, 2 * widest);
    r.WV = mb_zmatrix_scratch(call, n, 2 * widest);
    r.U = mb_zmatrix_scratch(call, n, MB_BAND);
    r.S = mb_zmatrix_scratch(call, 2 * widest, MB_BAND);
    r.has_equal_rows = mb_scratch_zeroed(call, n / MB_BAND, sizeof *r.has_equal_rows);
    r.panels = mb_zband_panels_of(call, r.panel, negligible);
    /* The panel's update reads above its diagonal, too. */
    mb_zlaset(call, MagmaFull, MAGMA_Z_ZERO, MAGMA_Z_ZERO, r.panel);
#if MAGMA_Z_IS_COMPLEX
    mb_ztrscale_real_diagonal_cuda(call, s->A);
#endif
    for (int64_t first = 0, end = 0; first < n && !call->status; first = end) {
        end = mb_min(n, first + block_width(call, n - first));
        reduce_block(call, &r, first, end);
    }
}
