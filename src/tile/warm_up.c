#include "tile/warm_up.h"

#include "tile/ccodelets.h"
#include "tile/context.h"
#include "tile/dcodelets.h"
#include "tile/gpus.h"
#include "tile/scodelets.h"
#include "tile/workers.h"
#include "tile/zcodelets.h"

void mb_warm_up(const MORSE_desc_t *desc)
{
#if MB_TILE_CUDA
    static void (*pending[])(magma_queue_t, int) = {mb_scodelets_warm_up, mb_dcodelets_warm_up,
                                                    mb_ccodelets_warm_up, mb_zcodelets_warm_up};
    const int type = desc->dtyp - MorseRealFloat;
    const int size = (int)mb_min(mb_min(desc->mb, desc->m), 2048);
    if (mb_tile.gpus == 0 || size < 512 || !pending[type])
        return;
    mb_workers_need();
    mb_gpus_each(pending[type], size);
    mb_workers_release();
    pending[type] = NULL;
#else
    (void)desc;
#endif
}
