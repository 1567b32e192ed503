/* The entries that treat each element of a matrix alike.
 * @precisions normal z -> s d c */
#include "blas/zblas.h"
#include "stack.h"

/* B is written. A gives the sizes, and is B if nothing else is read. */
typedef struct {
    enum { COPY, SET, SCALE, ADD, TRANSPOSE, FLAG } action;
    magma_uplo_t uplo;
    mb_zmatrix A, B;
    magmaDoubleComplex alpha, beta;
    bool conjugate; /* or for SCALE, Hermitian */
    const magma_int_t *unless;
    magma_int_t *flags;
} operation;

static void run_chunk(mb_call *call, const void *arguments, mb_chunk chunk)
{
    const operation *o = arguments;
    const mb_zmatrix A = mb_zmatrix_chunk(o->A, chunk), B = mb_zmatrix_chunk(o->B, chunk);
    switch (o->action) {
    case COPY:
        MB_RUN(call, mb_zlacpy_cuda, mb_zlacpy_host, o->unless ? o->unless + chunk.first : NULL,
               o->uplo, A, B);
        break;
    case SET:
        MB_RUN(call, mb_zlaset_cuda, mb_zlaset_host, o->uplo, o->alpha, o->beta, B);
        break;
    case SCALE:
        MB_RUN(call, mb_ztrscale_cuda, mb_ztrscale_host, o->uplo, o->conjugate, o->beta, B);
        break;
    case ADD:
        MB_RUN(call, mb_zgeadd_cuda, mb_zgeadd_host, o->alpha, A, o->beta, B);
        break;
    case TRANSPOSE:
        MB_RUN(call, mb_ztranspose_cuda, mb_ztranspose_host, o->uplo, o->conjugate, A, B);
        break;
    case FLAG:
        MB_RUN(call, mb_zflag_beyond_cuda, mb_zflag_beyond_host, A, MAGMA_Z_REAL(o->alpha),
               o->flags + chunk.first);
        break;
    }
}

/* One launch on plain matrices needs no plan. */
static void run(mb_call *call, const operation *o)
{
    if (call->status || o->A.m == 0 || o->A.n == 0)
        return;
    if (mb_is_single(o->A.stack) && mb_is_single(o->B.stack))
        run_chunk(call, o, (mb_chunk){.count = 1});
    else
        mb_in_chunks(call, o->B.stack.count, (mb_member_cost){.elements = o->A.m * o->A.n},
                     run_chunk, o);
}

void mb_zlacpy(mb_call *call, magma_uplo_t uplo, mb_zmatrix A, mb_zmatrix B)
{
    mb_zlacpy_unless(call, NULL, uplo, A, B);
}

void mb_zlacpy_unless(mb_call *call, const magma_int_t *info, magma_uplo_t uplo, mb_zmatrix A,
                      mb_zmatrix B)
{
    run(call, &(operation){COPY, uplo, A, B, .unless = info});
}

void mb_zlaset(mb_call *call, magma_uplo_t uplo, magmaDoubleComplex offdiag,
               magmaDoubleComplex diag, mb_zmatrix A)
{
    run(call, &(operation){SET, uplo, A, A, .alpha = offdiag, .beta = diag});
}

void mb_ztrscale(mb_call *call, magma_uplo_t uplo, bool hermitian, magmaDoubleComplex beta,
                 mb_zmatrix C)
{
    run(call, &(operation){SCALE, uplo, C, C, .beta = beta, .conjugate = hermitian});
}

void mb_ztrscale_unless_one(mb_call *call, magma_uplo_t uplo, bool hermitian,
                            magmaDoubleComplex beta, mb_zmatrix C)
{
    if (!MAGMA_Z_EQUAL(beta, MAGMA_Z_ONE))
        mb_ztrscale(call, uplo, hermitian, beta, C);
}

void mb_zgeadd(mb_call *call, magmaDoubleComplex alpha, mb_zmatrix A, magmaDoubleComplex beta,
               mb_zmatrix B)
{
    if (MAGMA_Z_EQUAL(alpha, MAGMA_Z_ZERO))
        mb_ztrscale_unless_one(call, MagmaFull, false, beta, B);
    else
        run(call, &(operation){ADD, MagmaFull, mb_zmatrix_block(A, 0, 0, B.m, B.n), B,
                               .alpha = alpha, .beta = beta});
}

void mb_ztranspose(mb_call *call, magma_uplo_t uplo, bool conjugate, mb_zmatrix A, mb_zmatrix B)
{
    run(call, &(operation){TRANSPOSE, uplo, A, B, .conjugate = conjugate});
}

void mb_ztriangle_copy(mb_call *call, magma_uplo_t uplo, magma_trans_t trans, mb_zmatrix A,
                       mb_zmatrix B)
{
    if (B.m * B.n * B.stack.count == 0 ||
        MB_TRY_CUDA(call, mb_ztriangle_copy_cuda, uplo, trans, A, B))
        return;
    const magma_uplo_t other = mb_transposed_part(uplo);
    mb_zlaset(call, other, MAGMA_Z_ZERO, MAGMA_Z_ZERO, B);
    if (trans == MagmaNoTrans)
        mb_zlacpy(call, uplo, mb_zmatrix_block(A, 0, 0, B.m, B.n), B);
    else
        mb_ztranspose(call, other, trans == MagmaConjTrans, mb_zmatrix_block(A, 0, 0, B.n, B.m), B);
}

void mb_zmirror(mb_call *call, mb_zmatrix H)
{
    if (MAGMA_Z_IS_COMPLEX)
        mb_ztrscale(call, MagmaLower, true, MAGMA_Z_ONE, H);
    if (H.n > 1)
        mb_ztranspose(call, MagmaLower, true, mb_zmatrix_block(H, 1, 0, H.n - 1, H.n - 1),
                      mb_zmatrix_block(H, 0, 1, H.n - 1, H.n - 1));
}

void mb_zflag_beyond(mb_call *call, mb_zmatrix A, magma_zreal_t limit, magma_int_t *info)
{
    run(call, &(operation){FLAG, MagmaFull, A, A, .alpha = MAGMA_Z_MAKE(limit, 0), .flags = info});
}
