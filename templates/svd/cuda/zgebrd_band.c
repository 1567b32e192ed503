/* The SVD's first stage. Panels of columns and of rows take turns, and a panel of rows is one of
 * columns in the adjoint. So each step is written for a matrix M that is A or A^H. The QR
 * factorization of M's panel gives a block of reflectors I - V T V^H, and the rest of M loses V
 * W^H, with W = M^H V T.
 *
 * While the rest is large, several such pairs are gathered for one update of high rank, and what is
 * read from A meanwhile is corrected for them.
 * @precisions normal z -> s d c */
#include "blas/zblas3.h"
#include "spectral/zband.h"
#include "svd/zgebrd.h"
#include "tuning.h"

enum { COLUMNS, ROWS };

typedef struct {
    const mb_zgebrd_args *a;
    mb_zband_panels panels;
    mb_zmatrix F[2];     /* A has yet to lose F[COLUMNS] F[ROWS]^H, */
    int64_t rank;        /* of this rank */
    mb_zmatrix panel, U; /* a panel's adjoint, and V T */
    mb_zmatrix S;        /* small */
    int *has_equal_rows; /* the V of the panel at hand; each has a flag of its own */
} reduction;

/* The rows from `top` on of one factor so far. */
static mb_zmatrix gathered(const reduction *r, int side, int64_t top)
{
    return mb_zmatrix_block(r->F[side], top, 0, r->F[side].m - top, r->rank);
}

static void subtract(mb_call *call, mb_zmatrix X, magma_trans_t trans, mb_zmatrix Y, mb_zmatrix C)
{
    mb_zmatmul(call, MagmaNoTrans, trans, MAGMA_Z_NEG_ONE, X, Y, MAGMA_Z_ONE, C);
}

/* The part of A that is `count` columns of M from (i, j) on. */
static mb_zmatrix part_of(const reduction *r, int side, int64_t i, int64_t j, int64_t count)
{
    const mb_zmatrix A = r->a->A;
    return side == COLUMNS ? mb_zmatrix_block(A, i, j, A.m - i, count)
                           : mb_zmatrix_block(A, j, i, count, A.n - i);
}

/* Adds the pair of the panel at (i, j) of M. Its V is in place, and `next` is the column after it.
 */
static void add_pair(mb_call *call, reduction *r, int side, int64_t i, int64_t next, mb_zmatrix U)
{
    const mb_zmatrix W = mb_zmatrix_block(r->F[!side], next, r->rank, r->F[!side].m - next, U.n),
                     rest = part_of(r, side, i, next, W.m),
                     S = mb_zmatrix_block(r->S, 0, 0, r->rank, U.n);
    /* cuBLAS would add all of an element's terms in one chain. */
    if (mb_zsymm_thin_fits(call))
        mb_zmatmul_thin(call, side == COLUMNS, rest, U, W, r->has_equal_rows);
    else
        mb_zmatmul(call, side == COLUMNS ? MagmaConjTrans : MagmaNoTrans, MagmaNoTrans, MAGMA_Z_ONE,
                   rest, U, MAGMA_Z_ZERO, W);
    mb_zmatmul(call, MagmaConjTrans, MagmaNoTrans, MAGMA_Z_ONE, gathered(r, side, i), U,
               MAGMA_Z_ZERO, S);
    subtract(call, gathered(r, !side, next), MagmaNoTrans, S, W);
    r->rank += U.n;
}

/* Eliminates `count` columns of M from (i, j) on. */
static void eliminate(mb_call *call, reduction *r, int side, int64_t i, int64_t j, int64_t count)
{
    const int64_t rows = r->F[side].m - i, k = mb_min(rows, count);
    const mb_zmatrix stored = part_of(r, side, i, j, count),
                     panel =
                         side == COLUMNS ? stored : mb_zmatrix_block(r->panel, 0, 0, rows, count),
                     V = mb_zmatrix_block(r->F[side], i, r->rank, rows, k),
                     U = mb_zmatrix_block(r->U, 0, 0, rows, k);
    if (side == ROWS)
        mb_ztranspose(call, MagmaFull, true, stored, panel);
    subtract(call, gathered(r, side, i), MagmaConjTrans,
             mb_zmatrix_block(r->F[!side], j, 0, count, r->rank), panel);
    mb_zband_factor(call, &r->panels, panel,
                    mb_zvector_part(side == COLUMNS ? r->a->tauq : r->a->taup, j, k), V, U,
                    r->has_equal_rows);
    if (side == ROWS)
        mb_ztranspose(call, MagmaFull, true, panel, stored);
    if (j + count < r->F[!side].m)
        add_pair(call, r, side, i, j + count, U);
    r->has_equal_rows++;
}

/* The corrections cost a few launches for each panel, which only a large rest repays. */
static int64_t rank_for(const mb_call *call, mb_zmatrix rest)
{
    const int arch = mb_call_arch(call);
    const int64_t bytes = rest.m * rest.n * (int64_t)sizeof *rest.data;
    return bytes < (int64_t)mb_tuned(MB_SVD_GATHER_MB, arch) << 20
               ? MB_BAND
               : mb_roundup(mb_min(mb_max(rest.n / 32, 4 * MB_BAND), mb_tuned(MB_BAND_BLOCK, arch)),
                            MB_BAND);
}

/* Updates A from (i, j) on, if enough has been gathered. */
static void update(mb_call *call, reduction *r, int64_t i, int64_t j)
{
    const mb_zmatrix rest = mb_zmatrix_from(r->a->A, i, j);
    if (r->rank < rank_for(call, rest))
        return;
    subtract(call, gathered(r, COLUMNS, i), MagmaConjTrans, gathered(r, ROWS, j), rest);
    r->rank = 0;
}

void mb_zgebrd_to_band(mb_call *call, const mb_zgebrd_args *a)
{
    MB_SCOPE(call);
    const int64_t m = a->A.m, n = a->A.n, most = rank_for(call, a->A) + 2 * MB_BAND;
    reduction r = {.a = a, .panel = mb_zmatrix_scratch(call, n, MB_BAND)};
    r.F[COLUMNS] = mb_zmatrix_scratch(call, m, most);
    r.F[ROWS] = mb_zmatrix_scratch(call, n, most);
    r.U = mb_zmatrix_scratch(call, m, MB_BAND);
    r.S = mb_zmatrix_scratch(call, most, MB_BAND);
    r.has_equal_rows =
        mb_scratch_zeroed(call, 2 * mb_ceildiv(n, MB_BAND), sizeof *r.has_equal_rows);
    r.panels = mb_zband_panels_of(call, r.U, a->negligible);
    for (int64_t j = 0; j < n && !call->status; j += MB_BAND) {
        const int64_t next = j + MB_BAND;
        eliminate(call, &r, COLUMNS, j, j, mb_min(MB_BAND, n - j));
        if (next >= n)
            break;
        update(call, &r, j, next);
        eliminate(call, &r, ROWS, next, j, MB_BAND);
        update(call, &r, next, next);
    }
}
