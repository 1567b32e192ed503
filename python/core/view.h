// An array from DLPack, in BLAS's terms.
#pragma once

#include <nanobind/ndarray.h>

#include <algorithm>
#include <climits>
#include <cstdint>
#include <cstdlib>
#include <numeric>
#include <utility>

// A column-major matrix, which is the array's transpose if that is row-major, or a vector. Python
// has checked that the array has one or two dimensions of at most INT_MAX, and a dtype of BLAS.
class View
{
  public:
    using Array = nanobind::ndarray<nanobind::ro>;

    // An array with one row or one column can be read in both orders, hence the preference.
    View(Array source, bool prefer_row_major) : array(std::move(source))
    {
        const auto size = static_cast<int64_t>(array.itemsize());
        is_complex = array.dtype().code == uint8_t(nanobind::dlpack::dtype_code::Complex);
        is_double = size == (is_complex ? 16 : 8);
        data = static_cast<char *>(const_cast<void *>(array.data()));
        usable = array.ndim() == 1
                     ? read_vector(size)
                     : read_matrix(size, prefer_row_major) || read_matrix(size, !prefer_row_major);
        usable = usable && address() % size == 0;
    }

    // As a vector, which may have come as a matrix of one column.
    int increment() const
    {
        return array.ndim() == 1 || row_major ? step : 1;
    }

    // Whether two usable views may share a byte.
    bool overlaps(const View &other) const
    {
        const int64_t distance = other.address() - address();
        if (array.size() == 0 || other.array.size() == 0 || distance >= extent() ||
            -distance >= other.extent())
            return false;
        // Blocks of one matrix interleave without meeting.
        const int64_t period = std::gcd(pitch, other.pitch);
        const int64_t offset = (distance % period + period) % period;
        return offset < width || offset + other.width > period;
    }

    char *data = nullptr; // the lowest address, as BLAS wants it for a backward vector
    int rows = 0, cols = 1;
    int step = 1; // the leading dimension, or the increment
    bool usable = false, row_major = false, is_complex = false, is_double = false;

  private:
    bool read_vector(int64_t size)
    {
        rows = static_cast<int>(array.shape(0));
        const int64_t inc = rows > 1 ? array.stride(0) : 1;
        // CuPy 14 exports a negative stride as a huge one, so this must not multiply.
        if (inc == 0 || std::abs(inc) > INT_MAX / std::max(1, rows - 1))
            return false;
        step = static_cast<int>(inc);
        data += inc < 0 ? (rows - 1) * inc * size : 0;
        runs = rows, width = size, pitch = std::abs(inc) * size;
        return true;
    }

    bool read_matrix(int64_t size, bool transposed)
    {
        const size_t inner = transposed ? 1 : 0, outer = 1 - inner;
        row_major = transposed;
        rows = static_cast<int>(array.shape(inner));
        cols = static_cast<int>(array.shape(outer));
        const bool empty = rows == 0 || cols == 0;
        const int64_t ld = empty || cols == 1 ? std::max(1, rows) : array.stride(outer);
        if ((!empty && rows > 1 && array.stride(inner) != 1) || ld < rows || ld > INT_MAX)
            return false;
        step = static_cast<int>(ld);
        runs = cols, width = rows * size, pitch = ld * size;
        return true;
    }

    int64_t address() const
    {
        return reinterpret_cast<intptr_t>(data);
    }

    int64_t extent() const
    {
        return (runs - 1) * pitch + width;
    }

    Array array;
    int64_t runs = 0, width = 0, pitch = 0; // the memory: runs of `width` bytes, `pitch` apart
};
