/* What a routine is asked to do, in any precision and form, and what that means for its matrices.
 */
#pragma once

#include <stdbool.h>

#include "magma_types.h"
#include "morse.h"

/* MB_TILE_SCALE is C = beta C, as mb_ztrscale. MB_TILE_POSV has no kernel of its own. */
typedef enum {
    MB_TILE_GEMM,
    MB_TILE_SYRK,
    MB_TILE_SYR2K,
    MB_TILE_TRSM,
    MB_TILE_POTRF,
    MB_TILE_POTRS,
    MB_TILE_SCALE,
    MB_TILE_POSV
} mb_tile_routine;

enum { MB_MOST_TILES = 3, MB_MOST_SIZES = 3 };

/* What a routine does not take is 0. */
typedef struct {
    mb_tile_routine routine;
    MORSE_enum dtyp;
    bool hermitian;
    magma_side_t side;
    magma_uplo_t uplo;
    magma_trans_t trans, transb;
    magma_diag_t diag;
    int sizes[MB_MOST_SIZES]; /* in the order of BLAS's or LAPACK's arguments */
    int minors_before;        /* is added to the order of a minor that is not definite */
    MORSE_Complex64_t alpha, beta;
} mb_operation;

typedef struct {
    int position;   /* of its array among those arguments, from 1 */
    int rows, cols; /* which of the sizes these are */
    magma_uplo_t part;
    bool is_read, is_written;
} mb_operand;

/* The last is always written. */
typedef struct {
    int count;
    mb_operand at[MB_MOST_TILES];
} mb_operands;

mb_operands mb_operation_operands(const mb_operation *op);
/* 0, or -i for the first bad option or size. */
int mb_operation_check(const mb_operation *op);
double mb_operation_flops(const mb_operation *op);
/* The transposition of the second factor in a rank update. */
magma_trans_t mb_operation_prime(const mb_operation *op);
