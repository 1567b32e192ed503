#include "tile/operation.h"

#include "check.h"

static bool is_complex(const mb_operation *op)
{
    return op->dtyp >= MorseComplexFloat;
}

magma_trans_t mb_operation_prime(const mb_operation *op)
{
    return op->hermitian && is_complex(op) ? MagmaConjTrans : MagmaTrans;
}

/* A matrix whose op() has these sizes. */
static mb_operand factor(int position, magma_trans_t trans, int rows, int cols, bool is_read)
{
    const bool plain = trans == MagmaNoTrans;
    return (mb_operand){position, plain ? rows : cols, plain ? cols : rows, MagmaFull, is_read,
                        false};
}

mb_operands mb_operation_operands(const mb_operation *op)
{
    const bool has_two = op->sizes[0] > 0 && op->sizes[1] > 0, adds = has_two && op->alpha != 0,
               keeps = op->beta != 0, solves = op->routine == MB_TILE_POSV;
    const int order = op->side == MagmaLeft ? 0 : 1;
    switch (op->routine) {
    case MB_TILE_GEMM:
        return (mb_operands){3,
                             {factor(7, op->trans, 0, 2, adds && op->sizes[2] > 0),
                              factor(9, op->transb, 2, 1, adds && op->sizes[2] > 0),
                              {12, 0, 1, MagmaFull, keeps, true}}};
    case MB_TILE_SYRK:
        return (mb_operands){2,
                             {factor(6, op->trans, 0, 1, adds), {9, 0, 0, op->uplo, keeps, true}}};
    case MB_TILE_SYR2K:
        return (mb_operands){3,
                             {factor(6, op->trans, 0, 1, adds),
                              factor(8, op->trans, 0, 1, adds),
                              {11, 0, 0, op->uplo, keeps, true}}};
    case MB_TILE_TRSM:
        return (mb_operands){
            2, {{8, order, order, op->uplo, adds, false}, {10, 0, 1, MagmaFull, adds, true}}};
    case MB_TILE_POTRF:
        return (mb_operands){1, {{3, 0, 0, op->uplo, true, true}}};
    case MB_TILE_SCALE:
        return (mb_operands){1, {{0, 0, 1, op->uplo, keeps, true}}};
    default:
        return (mb_operands){
            2, {{4, 0, 0, op->uplo, has_two || solves, solves}, {6, 0, 1, MagmaFull, true, true}}};
    }
}

int mb_operation_check(const mb_operation *op)
{
    const bool first = op->sizes[0] >= 0, second = op->sizes[1] >= 0,
               uplo = mb_is_triangle(op->uplo), trans = mb_is_blas_trans(op->trans);
    const bool suits_update =
        !is_complex(op) || op->trans == MagmaNoTrans || op->trans == mb_operation_prime(op);
    switch (op->routine) {
    case MB_TILE_GEMM:
        return (int)MB_CHECK(trans, mb_is_blas_trans(op->transb), first, second, op->sizes[2] >= 0);
    case MB_TILE_SYRK:
    case MB_TILE_SYR2K:
        return (int)MB_CHECK(uplo, trans && suits_update, first, second);
    case MB_TILE_TRSM:
        return (int)MB_CHECK(mb_is_side(op->side), uplo, trans, mb_is_diag(op->diag), first,
                             second);
    default:
        return (int)MB_CHECK(uplo, first, second);
    }
}

double mb_operation_flops(const mb_operation *op)
{
    const double m = op->sizes[0], n = op->sizes[1];
    const double terms[] = {[MB_TILE_GEMM] = m * n * op->sizes[2],
                            [MB_TILE_SYRK] = m * (m + 1) * n / 2,
                            [MB_TILE_SYR2K] = m * (m + 1) * n,
                            [MB_TILE_TRSM] = m * n * (op->side == MagmaLeft ? m : n) / 2,
                            [MB_TILE_POTRF] = m * m * m / 6,
                            [MB_TILE_POTRS] = m * m * n,
                            [MB_TILE_SCALE] = m * n / 2,
                            [MB_TILE_POSV] = m * m * (m / 6 + n)};
    return (is_complex(op) ? 8 : 2) * terms[op->routine];
}
