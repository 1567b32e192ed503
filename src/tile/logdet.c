/* The logarithm of a determinant, from the diagonal of a Cholesky factor. */
#include <math.h>

#include "tile/context.h"
#include "tile/desc.h"
#include "tile/ranks.h"
#include "tile/sequence.h"

static double sum_of_logarithms(mb_tile_id tile)
{
    const mb_tile_data t = mb_tile_data_of(tile);
    const MORSE_enum dtyp = tile.desc->shown.dtyp;
    const bool is_double = dtyp == MorseRealDouble || dtyp == MorseComplexDouble;
    double sum = 0;
    for (int64_t i = 0; t.data && i < t.rows; i++) {
        const void *real = (char *)t.data + (size_t)(i + i * t.ld) * tile.desc->element_bytes;
        sum += log(is_double ? *(const double *)real : *(const float *)real);
    }
    return sum;
}

int MORSE_Cholesky_Logdet(MORSE_desc_t *desc, double *logdet)
{
    mb_desc *d = mb_desc_find(desc);
    const int status =
        mb_finish_tasks_on(d, d && logdet && desc->m == desc->n && desc->mb == desc->nb, 0);
    if (status || !d || !logdet)
        return mb_tile_report(__func__, status);
    double sum = 0;
    for (int i = 0; i < desc->mt; i++)
        sum += sum_of_logarithms((mb_tile_id){d, i, i});
    *logdet = 2 * mb_ranks_sum(sum);
    return MORSE_SUCCESS;
}
