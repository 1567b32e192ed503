/* @precisions normal z -> s d c */
#include "api/zlarfb.h"

#include "api/zlacpy.h"
#include "api/zlaset.h"
#include "api/zmatmul.h"
#include "check.h"

static int64_t width_of(const mb_zlarfb_args *a)
{
    return a->side == MagmaLeft ? a->n : a->m;
}

static bool is_empty(const mb_zlarfb_args *a)
{
    return a->m == 0 || a->n == 0 || a->k == 0;
}

static magma_trans_t adjoint_if(bool wanted)
{
    return wanted ? MagmaConjTrans : MagmaNoTrans;
}

/* W and X are width x k. With the reflectors in the columns of V,
 *
 *     Left:   W = C^H V,  X = W op(T)^H,  C -= V X^H
 *     Right:  W = C V,    X = W op(T),    C -= X V^H */
static magma_int_t apply(const mb_zlarfb_args *a, magmaDoubleComplex *W, int64_t ldw,
                         magmaDoubleComplex *X, magma_queue_t queue)
{
    const bool left = a->side == MagmaLeft, rowwise = a->storev == MagmaRowwise;
    const int64_t width = width_of(a), ldx = mb_scratch_aligned(width);
    magma_int_t status =
        mb_zmatmul(adjoint_if(left), adjoint_if(rowwise), width, a->k, left ? a->m : a->n,
                   MAGMA_Z_ONE, a->C, a->ldc, a->V, a->ldv, MAGMA_Z_ZERO, W, ldw, queue);
    if (!status)
        status =
            mb_zmatmul(MagmaNoTrans, adjoint_if(left == (a->trans == MagmaNoTrans)), width, a->k,
                       a->k, MAGMA_Z_ONE, W, ldw, a->T, a->ldt, MAGMA_Z_ZERO, X, ldx, queue);
    if (status)
        return status;
    if (left)
        return mb_zmatmul(adjoint_if(rowwise), MagmaConjTrans, a->m, a->n, a->k, MAGMA_Z_NEG_ONE,
                          a->V, a->ldv, X, ldx, MAGMA_Z_ONE, a->C, a->ldc, queue);
    return mb_zmatmul(MagmaNoTrans, adjoint_if(!rowwise), a->m, a->n, a->k, MAGMA_Z_NEG_ONE, X, ldx,
                      a->V, a->ldv, MAGMA_Z_ONE, a->C, a->ldc, queue);
}

magma_int_t mb_zlarfb(const mb_zlarfb_args *a, magmaDoubleComplex *work, magma_queue_t queue)
{
    const int64_t ld = mb_scratch_aligned(width_of(a));
    return is_empty(a) ? MAGMA_SUCCESS : apply(a, work, ld, work + ld * a->k, queue);
}

magma_int_t mb_zlarfb_gpu(const mb_zlarfb_args *a, magma_direct_t direct, magmaDoubleComplex *work,
                          int64_t ldwork, magma_queue_t queue)
{
    const bool empty = is_empty(a);
    const int64_t k = a->k, order = a->side == MagmaLeft ? a->m : a->n;
    magma_int_t status =
        MB_CHECK(mb_is_side(a->side), mb_is_plain_or_adjoint(a->trans, MAGMA_Z_IS_COMPLEX),
                 mb_is_direct(direct), mb_is_storev(a->storev), a->m >= 0, a->n >= 0, k >= 0,
                 a->V || empty, mb_ld_holds(a->ldv, a->storev == MagmaColumnwise ? order : k),
                 a->T || empty, mb_ld_holds(a->ldt, k), a->C || empty, mb_ld_holds(a->ldc, a->m),
                 work || empty, ldwork >= width_of(a), queue);
    if (status || empty)
        return status;
    const int64_t ldx = mb_scratch_aligned(width_of(a));
    magmaDoubleComplex *X = NULL;
    status = mb_scratch_acquire(queue, (size_t)((ldx + k) * k) * sizeof *X, (void **)&X);
    if (status)
        return status;
    magmaDoubleComplex *T = X + ldx * k;
    mb_zlarfb_args full = *a;
    full.T = T;
    full.ldt = k;
    status = mb_zlaset(MagmaFull, k, k, MAGMA_Z_ZERO, MAGMA_Z_ZERO, T, k, queue);
    if (!status)
        status = mb_zlacpy(direct == MagmaForward ? MagmaUpper : MagmaLower, k, k, a->T, a->ldt, T,
                           k, queue);
    if (!status)
        status = apply(&full, work, ldwork, X, queue);
    mb_scratch_release(queue, X);
    return status;
}
