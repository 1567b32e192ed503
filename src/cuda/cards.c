#include "cuda/cards.h"

#include <stdio.h>
#include <strings.h>

#include "index.h"

/* Architecture, multiprocessors, KB of shared memory for a block, and FP64 ratio. */
static const char *const known[][2] = {{"t4", "75,40,64,32"},      {"a100", "80,108,163,2"},
                                       {"rtx3090", "86,82,99,64"}, {"l4", "89,58,99,64"},
                                       {"l40s", "89,142,99,64"},   {"h20", "90,78,227,32"},
                                       {"b200", "100,148,227,2"},  {"rtx5090", "120,170,99,64"}};

const char *mb_cuda_imitate(const char *card, mb_device *device)
{
    for (size_t i = 0; i < sizeof known / sizeof *known; i++)
        if (strcasecmp(card, known[i][0]) == 0)
            card = known[i][1];
    int sm = 0, multiprocessors = 0, kb = 0, ratio = 0;
    char more = 0;
    /* NOLINTNEXTLINE(cert-err34-c): four digits cannot overflow */
    if (sscanf(card, "%4d,%4d,%4d,%4d %c", &sm, &multiprocessors, &kb, &ratio, &more) != 4 ||
        sm < 75 || multiprocessors < 1 || kb < 64 || ratio < 1)
        return "MAGMA_CARD must be t4, a100, rtx3090, l4, l40s, h20, b200 or rtx5090, "
               "or else be like 90,132,227,64: an architecture from 75 on, multiprocessors, "
               "64 or more KB of shared memory, and the FP64 ratio";
    device->arch = 10 * sm;
    if (device->arch < 900) /* 900 would promise instructions that later cards lack */
        device->code_arch = (int)mb_min(device->code_arch, device->arch);
    device->multiprocessors = (int)mb_min(device->multiprocessors, multiprocessors);
    device->shared_bytes = (int)mb_min(device->shared_bytes, kb << 10);
    device->fp64_ratio = ratio;
    return NULL;
}
