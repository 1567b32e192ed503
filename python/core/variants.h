// Calls the variant of a routine that the dtypes pick, with one list of arguments for all of them.
#pragma once

#include <complex>
#include <tuple>

#include "failure.h"
#include "view.h"

// These three become whatever type the variant's prototype has in their place.
struct Data {
    const View &view;

    template <class Element>
    operator Element *() const
    {
        return reinterpret_cast<Element *>(view.data);
    }
};

struct Address {
    uintptr_t value;

    template <class Element>
    operator Element *() const
    {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): array libraries give integers
        return reinterpret_cast<Element *>(value);
    }
};

struct Scalar {
    std::complex<double> value;

    operator float() const
    {
        return static_cast<float>(value.real());
    }

    operator double() const
    {
        return value.real();
    }

    operator magmaFloatComplex() const
    {
        return MAGMA_C_MAKE(value.real(), value.imag());
    }

    operator magmaDoubleComplex() const
    {
        return MAGMA_Z_MAKE(value.real(), value.imag());
    }
};

// The position in the order s, d, c, z, sc, dz.
inline int variant(const View &matrix, const View &vector)
{
    return (matrix.is_complex ? 2 : vector.is_complex ? 4 : 0) + (matrix.is_double ? 1 : 0);
}

inline int variant(const View &matrix)
{
    return variant(matrix, matrix);
}

template <class... Routines, class... Arguments>
void call(const std::tuple<Routines...> &routines, int chosen, const Arguments &...arguments)
{
    int position = 0;
    const auto call_if_chosen = [&](auto routine) {
        if (position++ == chosen)
            checked([&] { routine(arguments...); });
    };
    std::apply([&](auto... routine) { (call_if_chosen(routine), ...); }, routines);
}

#define MIXED(stem) &magmablas_sc##stem, &magmablas_dz##stem
#define REAL(stem) &magmablas_s##stem, &magmablas_d##stem
#define COMPLEX(stem) &magmablas_c##stem, &magmablas_z##stem
