/* Argument checks, and each form in terms of the next.
 * @precisions normal z -> s d c */
#include "tile/zsyr2k.h"

#include "check.h"
#include "tile/context.h"
#include "tile/ranks.h"
#include "tile/sequence.h"
#include "tile/zcodelets.h"

/* Stands for an array that is elsewhere. */
static magmaDoubleComplex elsewhere;

static int check_on_host(const mb_zsyr2k_args *a)
{
    return (int)mb_zsyr2k_check(a, &(struct magma_queue){.backend = &mb_host_backend});
}

/* What decides, with the sizes, which tasks an update has. Ranks that differ here would hang. */
static int64_t kind_of(magmaDoubleComplex alpha, magmaDoubleComplex beta)
{
    return 4 * MAGMA_Z_EQUAL(alpha, MAGMA_Z_ZERO) + 2 * MAGMA_Z_EQUAL(beta, MAGMA_Z_ZERO) +
           MAGMA_Z_EQUAL(beta, MAGMA_Z_ONE);
}

static int copy_in(MORSE_desc_t *desc, magma_uplo_t uplo, mb_zmatrix A)
{
    return mb_desc_copy(mb_desc_find(desc), uplo, A.data, A.ld, true);
}

/* `descs` gets A, B and C. */
static int run_in_tiles(const mb_zsyr2k_args *a, MORSE_desc_t *descs[3])
{
    const mb_zmatrix arrays[] = {a->A, a->B, a->C};
    const int nb = mb_tile_size_for((int)a->C.n);
    int status = MORSE_SUCCESS;
    for (int i = 0; i < 3 && !status; i++)
        status =
            mb_desc_create(&descs[i], MorseComplexDouble, nb, (int)arrays[i].m, (int)arrays[i].n);
    if (!status)
        status = copy_in(descs[0], MagmaFull, a->A);
    if (!status)
        status = copy_in(descs[1], MagmaFull, a->B);
    if (!status && !MAGMA_Z_EQUAL(a->beta, MAGMA_Z_ZERO))
        status = copy_in(descs[2], a->uplo, a->C);
    const mb_zsyr2k_tiles update = {.uplo = a->uplo,
                                    .trans = a->trans,
                                    .alpha = a->alpha,
                                    .A = mb_desc_find(descs[0]),
                                    .B = mb_desc_find(descs[1]),
                                    .beta = a->beta,
                                    .C = mb_desc_find(descs[2]),
                                    .hermitian = a->hermitian};
    if (!status)
        status = mb_zsyr2k_tile(&update);
    return status ? status : mb_desc_copy(update.C, a->uplo, a->C.data, a->C.ld, false);
}

int mb_zsyr2k_lapack_layout(mb_zsyr2k_args a)
{
    if (!mb_tile.started)
        return MORSE_ERR_NOT_INITIALIZED;
    if (mb_ranks.rank != 0) {
        a.A.data = a.B.data = a.C.data = &elsewhere;
        a.A.ld = a.B.ld = a.C.ld = mb_max(1, mb_max(a.A.m, a.A.n));
    }
    int status = mb_ranks_agree(check_on_host(&a),
                                MB_SAME(a.uplo, a.trans, a.A.m, a.A.n, kind_of(a.alpha, a.beta),
                                        mb_tile.tile_size, mb_tile.tile_size_set));
    if (MAGMA_Z_EQUAL(a.alpha, MAGMA_Z_ZERO))
        *(a.trans == MagmaNoTrans ? &a.A.n : &a.A.m) = 0;
    a.B = mb_zmatrix_block(a.B, 0, 0, a.A.m, a.A.n);
    if (status || a.C.n == 0 || (mb_zsyr2k_rank(&a) == 0 && MAGMA_Z_EQUAL(a.beta, MAGMA_Z_ONE)))
        return status;
    MORSE_desc_t *descs[3] = {NULL};
    status = run_in_tiles(&a, descs);
    for (int i = 0; i < 3 && descs[i]; i++)
        MORSE_Desc_Destroy(&descs[i]);
    return status;
}

int mb_zsyr2k_tile(const mb_zsyr2k_tiles *update)
{
    mb_sequence sequence = {.submitted = 0};
    MORSE_request_t request = MORSE_REQUEST_INITIALIZER;
    const int status = mb_zsyr2k_tile_async(update, &sequence.shown, &request);
    return status ? status : mb_sequence_wait(&sequence);
}

static bool has_type(const mb_desc *desc)
{
    return desc && desc->shown.dtyp == MorseComplexDouble;
}

static bool is_factor(const mb_zsyr2k_tiles *u, const mb_desc *desc)
{
    const MORSE_desc_t *F = &desc->shown, *A = &u->A->shown, *C = &u->C->shown;
    return desc != u->C && F->m == A->m && F->n == A->n && F->mb == A->mb && F->nb == A->nb &&
           (u->trans == MagmaNoTrans ? F->m == C->m && F->mb == C->mb
                                     : F->n == C->n && F->nb == C->nb);
}

static int check_tiles(const mb_zsyr2k_tiles *u)
{
    const int status =
        (int)MB_CHECK(mb_is_triangle(u->uplo), mb_zsyr2k_takes(u->trans, u->hermitian));
    const bool conform = has_type(u->A) && has_type(u->B) && has_type(u->C) &&
                         u->C->shown.m == u->C->shown.n && u->C->shown.mb == u->C->shown.nb &&
                         is_factor(u, u->A) && is_factor(u, u->B);
    return status || conform ? status : MORSE_ERR_ILLEGAL_VALUE;
}

static int64_t identity(const mb_desc *desc)
{
    return desc ? desc->first_tag : -1;
}

int mb_zsyr2k_tile_async(const mb_zsyr2k_tiles *u, MORSE_sequence_t *sequence,
                         MORSE_request_t *request)
{
    const int status = mb_sequence_admit(sequence, request, check_tiles(u),
                                         MB_SAME(u->uplo, u->trans, kind_of(u->alpha, u->beta),
                                                 identity(u->A), identity(u->B), identity(u->C)));
    if (!status)
        mb_zsyr2k_loop(u, (MORSE_option_t){sequence, request, .profiling = mb_tile.profiling});
    return status;
}

static bool tile_holds(mb_tile_id tile, mb_zmatrix wanted)
{
    if (!has_type(tile.desc) || tile.row < 0 || tile.row >= tile.desc->shown.mt || tile.col < 0 ||
        tile.col >= tile.desc->shown.nt)
        return false;
    const mb_tile_data data = mb_tile_data_of(tile);
    return wanted.m <= data.rows && wanted.n <= data.cols;
}

int mb_zsyr2k_task(const MORSE_option_t *options, mb_zsyr2k_args a, mb_tile_id A, mb_tile_id B,
                   mb_tile_id C)
{
    if (!mb_tile.started || !options || !options->sequence)
        return mb_tile.started ? MORSE_ERR_ILLEGAL_VALUE : MORSE_ERR_NOT_INITIALIZED;
    a.A.data = a.B.data = a.C.data = &elsewhere;
    int status = check_on_host(&a);
    if (!status)
        status = !tile_holds(A, a.A)   ? -6
                 : !tile_holds(B, a.B) ? -8
                 : !tile_holds(C, a.C) ? -11
                                       : 0;
    mb_sequence *sequence = mb_sequence_of(options->sequence);
    if (status)
        mb_sequence_fail(sequence, sequence->submitted, options->request, status);
    else
        mb_zcodelets_syr2k(options, &a, A, B, C);
    return status;
}
