// The emulator's twin of src/cuda/ptx_warpgroup.cuh, which says what each function does.
#pragma once

#include "emulation/builtins.h"

#define MB_HAS_WARPGROUPS

namespace emulator
{

// For numbers in the range of a half.
inline uint32_t half_bits(float a)
{
    const int exponent = max(a == 0 ? -14 : ilogbf(a), -14);
    const auto digits = uint32_t(rintf(ldexpf(fabsf(a), 10 - exponent)));
    return uint32_t(signbit(a) != 0) << 15 | ((uint32_t(exponent + 14) << 10) + digits);
}

inline float half_value(uint32_t bits)
{
    const float size = __uint_as_float((bits & 0x7fff) << 13) * 0x1p112F;
    return bits & 0x8000 ? -size : size;
}

} // namespace emulator

inline uint32_t to_halves(float2 a)
{
    return emulator::half_bits(a.x) | emulator::half_bits(a.y) << 16;
}

inline float2 from_halves(uint32_t halves)
{
    return {emulator::half_value(halves), emulator::half_value(halves >> 16)};
}

template <int COUNT>
void take_registers()
{
}

template <int COUNT>
void give_up_registers()
{
}

inline void multiply_in_warpgroup(float (&sums)[64], const void *const (&P)[3],
                                  const void *const (&Q)[3])
{
    const auto element = [](const void *matrix, int i, int l) {
        return emulator::half_value(
            static_cast<const uint16_t *>(matrix)[i * 64 + (l ^ i % 8 * 8)]);
    };
    const int lane = emulator::lane, warp = int(threadIdx.x) / 32 % 4;
    for (int s = 0; s < 64; s++) {
        const int i = 16 * warp + s / 2 % 2 * 8 + lane / 4, j = s / 4 * 8 + lane % 4 * 2 + s % 2;
        sums[s] = 0;
        for (int step = 0; step < 12; step++) {
            double sum = sums[s];
            for (int l = step % 4 * 16; l < step % 4 * 16 + 16; l++)
                sum += double(element(P[step / 4], i, l)) * element(Q[step / 4], j, l);
            sums[s] = fabs(float(sum)) > fabs(sum) ? nextafterf(float(sum), 0) : float(sum);
        }
    }
}
