#include "tile/loops.h"

#include <complex.h>

#include "index.h"
#include "tile/nest.h"
#include "tile/steps.h"

#define TILES(...) ((const mb_tile_id[]){__VA_ARGS__})

static mb_tiling tiling(mb_desc *desc, bool transposed)
{
    return (mb_tiling){.desc = desc, .transposed = transposed};
}

static mb_operation product(const mb_operation *op, magma_trans_t transa, magma_trans_t transb,
                            MORSE_Complex64_t alpha, MORSE_Complex64_t beta)
{
    return (mb_operation){MB_TILE_GEMM,     op->dtyp,       .trans = transa,
                          .transb = transb, .alpha = alpha, .beta = beta};
}

static void scale(mb_operation op, magma_uplo_t part, mb_desc *C, const MORSE_option_t *options)
{
    const bool hermitian = op.hermitian;
    const int rows = C->shown.mt;
    op.routine = MB_TILE_SCALE;
    for (int j = 0; j < C->shown.nt; j++)
        for (int i = (int)mb_rows_begin(part, rows, j); i < mb_rows_end(part, rows, j); i++) {
            op.uplo = i == j ? part : MagmaFull;
            op.hermitian = hermitian && i == j;
            mb_step(options, op, TILES({C, i, j}), NULL);
        }
}

static void gemm_tile(const mb_nest *t, mb_nest_place at)
{
    mb_operation op = t->op;
    op.beta = at.panel == 0 ? op.beta : 1;
    mb_step(&at.options, op,
            TILES(mb_tiling_at(t->left, at.i, at.panel), mb_tiling_at(t->right, at.j, at.panel),
                  mb_tiling_at(t->result, at.i, at.j)),
            NULL);
}

/* With a prime for the update's transposition, a panel adds alpha a(i) b(j)' to C(i, j), and as
 * syr2k's second term alpha' b(i) a(j)'. On the diagonal, one task adds both. */
static void rank_update_tile(const mb_nest *t, mb_nest_place at)
{
    mb_operation op = t->op;
    op.beta = at.panel == 0 && at.term == 0 ? op.beta : 1;
    const mb_tile_id C = mb_tiling_at(t->result, at.i, at.j),
                     A = mb_tiling_at(at.term ? t->right : t->left, C.row, at.panel),
                     B = mb_tiling_at(at.term ? t->left : t->right, C.col, at.panel);
    const bool plain = op.trans == MagmaNoTrans;
    const magma_trans_t prime = mb_operation_prime(&op);
    if (at.i != at.j)
        mb_step(&at.options,
                product(&op, plain ? MagmaNoTrans : prime, plain ? prime : MagmaNoTrans,
                        at.term && op.hermitian ? conj(op.alpha) : op.alpha, op.beta),
                TILES(A, B, C), NULL);
    else if (at.term == 0)
        mb_step(&at.options, op, op.routine == MB_TILE_SYRK ? TILES(A, C) : TILES(A, B, C), NULL);
}

/* gemm, syrk and syr2k. B is A in syrk. */
static void multiply(mb_operation op, mb_desc *A, mb_desc *B, mb_desc *C, MORSE_option_t options)
{
    const bool is_gemm = op.routine == MB_TILE_GEMM, is_syr2k = op.routine == MB_TILE_SYR2K,
               transposed = op.trans != MagmaNoTrans;
    const mb_nest nest = {op,
                          .result = tiling(C, op.uplo == MagmaUpper),
                          .left = tiling(A, transposed),
                          .right = tiling(B, is_gemm ? op.transb == MagmaNoTrans : transposed),
                          .is_triangle = !is_gemm,
                          .terms = is_syr2k ? 2 : 1,
                          .never_waits = is_syr2k,
                          .update = is_gemm ? gemm_tile : rank_update_tile};
    if (op.alpha != 0 && mb_tiling_cols(nest.left) > 0)
        mb_nest_submit(&nest, options);
    else if (op.beta != 1)
        scale(op, is_gemm ? MagmaFull : op.uplo, C, &options);
}

/* The loop sees X T = alpha B with an upper T, whatever the side and the triangle are. */
static void trsm_tile(const mb_nest *t, mb_nest_place at)
{
    mb_operation op = t->op;
    op.alpha = at.panel == 0 ? op.alpha : 1;
    const mb_tile_id A = mb_tiling_at(t->right, at.j, at.panel),
                     X = mb_tiling_at(t->left, at.i, at.panel),
                     B = mb_tiling_at(t->result, at.i, at.j);
    /* With few systems, it is less to send B there and back than to send A. */
    const MORSE_desc_t *all = &B.desc->shown;
    const int64_t systems = op.side == MagmaLeft ? all->n : all->m;
    const mb_tile_id *place = 3 * systems < A.desc->shown.mb ? &A : NULL;
    if (at.j == at.panel)
        mb_step(&at.options, op, TILES(A, B), place);
    else if (op.side == MagmaLeft)
        mb_step(&at.options, product(&op, op.trans, MagmaNoTrans, -1, op.alpha), TILES(A, X, B),
                place);
    else
        mb_step(&at.options, product(&op, MagmaNoTrans, op.trans, -1, op.alpha), TILES(X, A, B),
                place);
}

static void trsm(mb_operation op, mb_desc *A, mb_desc *B, MORSE_option_t options)
{
    const bool left = op.side == MagmaLeft, transposed = left != (op.trans == MagmaNoTrans),
               backward = transposed == (op.uplo == MagmaLower);
    const mb_tiling X = {B, left, false, backward}, T = {A, transposed, backward, backward};
    if (op.alpha == 0)
        scale(op, MagmaFull, B, &options);
    else
        mb_nest_submit(&(mb_nest){op, X, X, T, .is_solve = true, .terms = 1, .update = trsm_tile},
                       options);
}

/* The trsm with a Cholesky factor or its adjoint. */
static mb_operation with_factor(const mb_operation *op, magma_side_t side, bool adjoint)
{
    return (mb_operation){MB_TILE_TRSM,
                          op->dtyp,
                          .side = side,
                          .uplo = op->uplo,
                          .trans = adjoint ? MagmaConjTrans : MagmaNoTrans,
                          .diag = MagmaNonUnit,
                          .alpha = 1};
}

/* The nest's operation is the herk that a finished panel gives the columns to its right. */
static void potrf_tile(const mb_nest *t, mb_nest_place at)
{
    const mb_tile_id diagonal = mb_tiling_at(t->result, at.j, at.j);
    if (at.j > at.panel)
        rank_update_tile(t, at);
    else if (at.i > at.j)
        mb_step(&at.options,
                with_factor(&t->op, t->op.uplo == MagmaLower ? MagmaRight : MagmaLeft, true),
                TILES(diagonal, mb_tiling_at(t->result, at.i, at.j)), NULL);
    else
        mb_step(&at.options,
                (mb_operation){MB_TILE_POTRF, t->op.dtyp, .uplo = t->op.uplo,
                               .minors_before = at.j * diagonal.desc->shown.mb},
                &diagonal, NULL);
}

static void potrf(const mb_operation *op, mb_desc *A, MORSE_option_t options)
{
    const mb_tiling L = tiling(A, op->uplo == MagmaUpper);
    const mb_operation herk = {MB_TILE_SYRK,
                               op->dtyp,
                               .hermitian = true,
                               .uplo = op->uplo,
                               .trans = L.transposed ? MagmaConjTrans : MagmaNoTrans,
                               .alpha = -1,
                               .beta = 1};
    mb_nest_submit(&(mb_nest){herk, L, L, L, .is_triangle = true, .is_solve = true, .terms = 1,
                              .update = potrf_tile},
                   options);
}

void mb_loops_submit(mb_operation op, mb_desc *const *descs, MORSE_option_t options)
{
    const mb_tile_routine routine = op.routine;
    if (routine == MB_TILE_GEMM || routine == MB_TILE_SYR2K)
        multiply(op, descs[0], descs[1], descs[2], options);
    if (routine == MB_TILE_SYRK)
        multiply(op, descs[0], descs[0], descs[1], options);
    if (routine == MB_TILE_TRSM)
        trsm(op, descs[0], descs[1], options);
    if (routine == MB_TILE_POTRF || routine == MB_TILE_POSV)
        potrf(&op, descs[0], options);
    if (routine == MB_TILE_POTRS || routine == MB_TILE_POSV) {
        trsm(with_factor(&op, MagmaLeft, op.uplo == MagmaUpper), descs[0], descs[1], options);
        trsm(with_factor(&op, MagmaLeft, op.uplo == MagmaLower), descs[0], descs[1], options);
    }
}
