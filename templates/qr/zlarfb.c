/* A block of reflectors applied to a matrix, by three matrix products.
 * @precisions normal z -> s d c */
#define MB_DEFINES_SPELLINGS
#include "magmablas/zlarfb.h"

#include "blas/zblas.h"
#include "check.h"
#include "magma/report.h"
#include "matvec/zmatvec.h"
#include "qr/zlarf_lines.h"

static magma_trans_t adjoint_if(bool wanted)
{
    return wanted ? MagmaConjTrans : MagmaNoTrans;
}

/* W and X have a row for each of C's vectors. With the reflectors in the columns of V,
 *
 *     Left:   W = C^H V,  X = W op(T)^H,  C -= V X^H
 *     Right:  W = C V,    X = W op(T),    C -= X V^H
 *
 * `lines` describes the same, or is NULL for a C that is known to be far from overflow. */
static void apply(mb_call *call, magma_side_t side, magma_trans_t trans, bool rowwise,
                  mb_zblock block, mb_zmatrix C, mb_zmatrix W, const mb_zlarf_lines *lines)
{
    MB_SCOPE(call);
    const bool left = side == MagmaLeft;
    const mb_zmatrix V = block.V, X = mb_zmatrix_scratch_stack(call, W.m, W.n, C.stack.count);
    if ((left ? block.precise : block.precise_rows) && V.m >= V.n + 64)
        MB_PLAN(call, mb_zlarfb_precise_cuda, mb_zlarfb_precise_host,
                (mb_zlarfb_sums){!left, false, C, V, W});
    else
        mb_zmatmul(call, adjoint_if(left), adjoint_if(rowwise), MAGMA_Z_ONE, C, V, MAGMA_Z_ZERO, W);
    mb_zmatmul(call, MagmaNoTrans, adjoint_if(left == (trans == MagmaNoTrans)), MAGMA_Z_ONE, W,
               block.T, MAGMA_Z_ZERO, X);
    if (lines)
        MB_RUN(call, mb_zlarfb_large_cuda, mb_zlarfb_large_host, lines, W, X);
    if (left)
        mb_zmatmul(call, adjoint_if(rowwise), MagmaConjTrans, MAGMA_Z_NEG_ONE, V, X, MAGMA_Z_ONE,
                   C);
    else
        mb_zmatmul(call, MagmaNoTrans, adjoint_if(!rowwise), MAGMA_Z_NEG_ONE, X, V, MAGMA_Z_ONE, C);
}

mb_zlarfb_sums mb_zlarfb_terms(mb_zlarfb_sums s, int64_t first, int64_t count)
{
    s.C = mb_zmatrix_lines(s.C, !s.c_in_rows, first, count);
    s.V = mb_zmatrix_lines(s.V, !s.v_in_rows, first, count);
    return s;
}

void mb_zlarfb_in_turn(mb_call *call, mb_zlarfb_sums s, int64_t part)
{
    const int64_t terms = mb_zlarfb_term_count(s);
    for (int64_t first = mb_roundup(terms, part) - part; first >= 0; first -= part) {
        const mb_zlarfb_sums some = mb_zlarfb_terms(s, first, mb_min(part, terms - first));
        mb_zmatmul(call, adjoint_if(!s.c_in_rows), adjoint_if(s.v_in_rows), MAGMA_Z_ONE, some.C,
                   some.V, first + part >= terms ? MAGMA_Z_ZERO : MAGMA_Z_ONE, s.W);
    }
}

static void multiply(mb_call *call, magma_trans_t trans, magmaDoubleComplex alpha, mb_zmatrix A,
                     mb_zvector x, magmaDoubleComplex beta, mb_zvector y)
{
    mb_zgemv(call, &(mb_zgemv_args){trans, alpha, beta, A, x, y, y, false});
}

/* cuBLAS leaves a long sum with few results to a few blocks. */
static void apply_to_column(mb_call *call, magma_trans_t trans, mb_zblock block, mb_zvector c)
{
    const mb_zvector w = mb_zvector_scratch_stack(call, block.T.n, 1),
                     x = mb_zvector_scratch_stack(call, block.T.n, 1);
    multiply(call, MagmaConjTrans, MAGMA_Z_ONE, block.V, c, MAGMA_Z_ZERO, w);
    multiply(call, adjoint_if(trans != MagmaNoTrans), MAGMA_Z_ONE, block.T, w, MAGMA_Z_ZERO, x);
    multiply(call, MagmaNoTrans, MAGMA_Z_NEG_ONE, block.V, x, MAGMA_Z_ONE, c);
}

void mb_zblock_apply(mb_call *call, magma_side_t side, magma_trans_t trans, mb_zblock block,
                     mb_zmatrix C)
{
    MB_SCOPE(call);
    if (side == MagmaLeft && C.n == 1 && mb_is_single(C.stack) && !block.precise) {
        apply_to_column(call, trans, block, mb_zmatrix_column(C, 0));
        return;
    }
    const mb_zmatrix W =
        mb_zmatrix_scratch_stack(call, side == MagmaLeft ? C.n : C.m, block.T.n, C.stack.count);
    apply(call, side, trans, false, block, C, W, NULL);
}

static mb_zlarf_factor factor_of(mb_zmatrix A, bool adjoint)
{
    return (mb_zlarf_factor){A.data, adjoint ? A.ld : 1, adjoint ? 1 : A.ld, adjoint};
}

typedef struct {
    magma_side_t side;
    magma_trans_t trans;
    const mb_zlarft_args *H;
    mb_zmatrix C, W;
} products;

static void apply_member(mb_call *call, const void *arguments, mb_chunk chunk)
{
    const products *p = arguments;
    const int64_t k = p->H->T.n;
    const bool rowwise = p->H->storev == MagmaRowwise;
    const mb_zmatrix V = mb_zmatrix_plain(call, p->H->V, chunk),
                     T = mb_zmatrix_plain(call, p->H->T, chunk),
                     C = mb_zmatrix_plain(call, p->C, chunk),
                     W = mb_zmatrix_plain(call, p->W, chunk);
    const mb_zblock block = {.V = V, .T = mb_zmatrix_scratch(call, k, k)};
    MB_RUN(call, mb_zlarfb_triangle_cuda, mb_zlarfb_triangle_host,
           p->H->direct == MagmaForward ? MagmaUpper : MagmaLower, T, block.T);
    const mb_zlarf_lines lines = mb_zlarf_lines_of(
        p->side, factor_of(V, rowwise), factor_of(block.T, p->trans != MagmaNoTrans), k, C);
    apply(call, p->side, p->trans, rowwise, block, C, W, &lines);
    mb_zmatrix_put_back(call, MagmaFull, C, p->C, chunk);
}

void mb_zlarfb(mb_call *call, magma_side_t side, magma_trans_t trans, const mb_zlarft_args *H,
               mb_zmatrix C, mb_zmatrix W)
{
    MB_SCOPE(call);
    if (C.m > 0 && C.n > 0 && H->T.n > 0)
        mb_one_by_one(call,
                      mb_is_single(H->V.stack) && mb_is_single(H->T.stack) &&
                          mb_is_single(C.stack) && mb_is_single(W.stack),
                      C.stack.count, C.m * C.n, apply_member, &(products){side, trans, H, C, W});
}

magma_int_t magma_zlarfb_gpu(magma_side_t side, magma_trans_t trans, magma_direct_t direct,
                             magma_storev_t storev, magma_int_t m, magma_int_t n, magma_int_t k,
                             magmaDoubleComplex_const_ptr dV, magma_int_t lddv,
                             magmaDoubleComplex_const_ptr dT, magma_int_t lddt,
                             magmaDoubleComplex_ptr dC, magma_int_t lddc,
                             magmaDoubleComplex_ptr dwork, magma_int_t ldwork, magma_queue_t queue)
{
    const bool empty = m == 0 || n == 0 || k == 0, rowwise = storev == MagmaRowwise;
    const int64_t order = side == MagmaLeft ? m : n, width = side == MagmaLeft ? n : m;
    const mb_zmatrix V =
        rowwise ? mb_zmatrix_of(dV, k, order, lddv) : mb_zmatrix_of(dV, order, k, lddv);
    mb_call call = mb_call_begin(
        queue,
        MB_CHECK(mb_is_side(side), mb_is_plain_or_adjoint(trans, MAGMA_Z_IS_COMPLEX),
                 mb_is_direct(direct), mb_is_storev(storev), m >= 0, n >= 0, k >= 0,
                 MB_ARRAY(queue, dV, empty), mb_ld_holds(lddv, V.m), MB_ARRAY(queue, dT, empty),
                 mb_ld_holds(lddt, k), MB_ARRAY(queue, dC, empty), mb_ld_holds(lddc, m),
                 MB_ARRAY(queue, dwork, empty), ldwork >= width, queue));
    mb_zlarfb(&call, side, trans,
              &(mb_zlarft_args){direct, storev, V, mb_zmatrix_of(dT, k, k, lddt)},
              mb_zmatrix_of(dC, m, n, lddc), mb_zmatrix_of(dwork, width, k, ldwork));
    return mb_report(__func__, mb_call_end(&call));
}
