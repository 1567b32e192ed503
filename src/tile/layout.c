/* Copies between tiles and a column-major matrix on rank 0. */
#include <stdlib.h>
#include <string.h>

#include "check.h"
#include "host/blas.h"
#include "tile/context.h"
#include "tile/desc.h"
#include "tile/ranks.h"
#include "tile/sequence.h"

typedef struct {
    magma_uplo_t uplo;
    char *A;
    int64_t lda;
    bool to_tiles;
    void *message; /* room for one tile */
} job;

static void copy_block(magma_uplo_t uplo, mb_tile_data from, mb_tile_data to, size_t element_bytes)
{
    /* Ranks take turns here, and their idle OpenMP threads would spin on each other's cores. */
#pragma omp parallel for if (mb_ranks.size == 1 && from.rows * from.cols >= MB_PARALLEL_ELEMENTS)
    for (int64_t j = 0; j < from.cols; j++) {
        const int64_t begin = mb_rows_begin(uplo, from.rows, j),
                      end = mb_rows_end(uplo, from.rows, j);
        memcpy((char *)to.data + (size_t)(begin + j * to.ld) * element_bytes,
               (char *)from.data + (size_t)(begin + j * from.ld) * element_bytes,
               (size_t)(end - begin) * element_bytes);
    }
}

static void copy_tile(const job *job, mb_tile_id tile, int64_t tag)
{
    const mb_desc *d = tile.desc;
    const mb_tile_data whole = mb_tile_data_of(tile);
    const mb_tile_data message = {job->message, whole.rows, whole.cols, whole.rows};
    const size_t size = d->element_bytes, bytes = (size_t)(whole.rows * whole.cols) * size;
    const magma_uplo_t part = tile.row == tile.col ? job->uplo : MagmaFull;
    const int64_t at = (int64_t)tile.row * d->shown.mb + (int64_t)tile.col * d->shown.nb * job->lda;
    const mb_tile_data plain = {mb_ranks.rank == 0 ? job->A + (size_t)at * size : NULL, whole.rows,
                                whole.cols, job->lda};
    const mb_tile_data from = job->to_tiles ? plain : whole, to = job->to_tiles ? whole : plain;
    const int owner = mb_tile_owner(tile);
    if (from.data && to.data) {
        copy_block(part, from, to, size);
    } else if (from.data) {
        copy_block(part, from, message, size);
        mb_ranks_send(message.data, bytes, job->to_tiles ? owner : 0, tag);
    } else if (to.data) {
        mb_ranks_receive(message.data, bytes, job->to_tiles ? 0 : owner, tag);
        copy_block(part, message, to, size);
    }
}

int mb_desc_copy(mb_desc *desc, void *A, int64_t lda, bool to_tiles)
{
    const MORSE_desc_t *s = &desc->shown;
    const magma_uplo_t uplo = desc->part;
    const size_t largest =
        mb_ranks.size > 1 ? (size_t)(mb_min(s->mb, s->m) * mb_min(s->nb, s->n)) : 0;
    const job job = {uplo, A, lda, to_tiles, calloc(largest + 1, desc->element_bytes)};
    const int status = mb_ranks_agree(job.message ? 0 : MORSE_ERR_OUT_OF_RESOURCES, NULL, 0);
    for (int col = 0; col < s->nt && job.message && !status; col++)
        for (int64_t row = mb_rows_begin(uplo, s->mt, col); row < mb_rows_end(uplo, s->mt, col);
             row++)
            copy_tile(&job, (mb_tile_id){desc, (int)row, col}, mb_ranks_tags(1));
    free(job.message);
    return status;
}

static int convert(MORSE_desc_t *desc, void *A, int lda, bool to_tiles)
{
    mb_desc *d = mb_desc_find(desc);
    const bool legal =
        d && (mb_ranks.rank != 0 || ((A || !desc->m || !desc->n) && mb_ld_holds(lda, desc->m)));
    const int status = mb_finish_tasks_on(d, legal, to_tiles);
    return status || !d ? status : mb_desc_copy(d, A, lda, to_tiles);
}

int MORSE_Lapack_to_Tile(void *A, int lda, MORSE_desc_t *desc)
{
    return mb_tile_report(__func__, convert(desc, A, lda, true));
}

int MORSE_Tile_to_Lapack(MORSE_desc_t *desc, void *A, int lda)
{
    return mb_tile_report(__func__, convert(desc, A, lda, false));
}
