/* Which GPU a grid uses. */
#pragma once

/* Numbers the grids that split the world's ranks evenly, into runs or with a stride, from 0 on.
 * This one has `size` processes, of which the lowest two ranks are given. */
static inline int mb_grid_number(int lowest, int second, int size)
{
    const int stride = size > 1 && second > lowest ? second - lowest : 1;
    return lowest / stride / size * stride + lowest % stride;
}
