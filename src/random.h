/* A matrix that no input is related to. It is always the same, so the bits repeat. */
#pragma once

#include "index.h"

/* Uniform from -2 to 2, so about 1 in size. */
MAGMA_INLINE double mb_random_element(int64_t i, int64_t j)
{
    uint64_t bits = ((uint64_t)j << 32) + (uint64_t)i + 1;
    for (int round = 0; round < 3; round++)
        bits = (bits ^ bits >> 32) * 0x9e3779b97f4a7c15U;
    return (double)(bits >> 32) * 0x1p-30 - 2;
}
