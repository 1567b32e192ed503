/* What the tile testers of the symmetric and the Hermitian update share.
 * @precisions normal z -> s d c */
#pragma once

#include "tile/tester.h"
#include "zsyr2k_case.h"

#define TILE_SCALAR(value) ((MORSE_Complex64_t)(value))
#define DESC(which) tiles->descs[which]
#define FIRST_TILE(which) DESC(which), 0, 0, (int)c->nb
#define LAPACK_ARGUMENTS(beta) c->uplo, c->trans, OPERANDS(TILE_SCALAR(c->alpha), beta, int)
#define TILE_ARGUMENTS(beta)                                                                       \
    c->uplo, c->trans, TILE_SCALAR(c->alpha), DESC(RANK2K_A), DESC(RANK2K_B), beta, DESC(RANK2K_C)
#define TASK_ARGUMENTS(beta)                                                                       \
    &(MORSE_option_t){tiles->sequence, &tiles->request, .priority = 1}, c->uplo, c->trans,         \
        (int)c->m, (int)c->n, (int)c->nb, TILE_SCALAR(c->alpha), FIRST_TILE(RANK2K_A),             \
        FIRST_TILE(RANK2K_B), beta, FIRST_TILE(RANK2K_C)
#define XT_ARGUMENTS(beta)                                                                         \
    tile_xt_handle, mb_cublas_uplo(c->uplo), mb_cublas_trans(c->trans),                            \
        OPERANDS((magmaDoubleComplex[]){ALPHA}, beta, size_t)

#define TILE_DESCRIPTION                                                                           \
    .type = ELEMENT_TYPE(magmaDoubleComplex), .dimensions = 2, .has_uplo = true,                   \
    .default_version = TILE_FORM, .trans_letters = TRANS_LETTERS, .prepare = prepare,              \
    .error = rank2k_error,                                                                         \
    .peers = {{"cuBLAS, resident", cublas, CUBLAS},                                                \
              {"cuBLAS-XT, pinned", cublas_xt, CUBLAS},                                            \
              {"OpenBLAS", openblas, OPENBLAS}}
