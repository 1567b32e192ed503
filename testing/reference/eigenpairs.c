#include "reference/eigenpairs.h"

#include "reference/columns.h"

pair_errors eigenpair_errors(eigenpairs p, long double norm, bool every_column)
{
    const factor A = {.matrix = mirrored_view(p.A), .e = p.e},
                 Z = first_columns(plain(result_view(p.Z)), p.count);
    return (pair_errors){(double)(worst_column(A, Z, &Z, p.w, every_column) / norm),
                         departure_from_orthonormal(Z, every_column)};
}

long double largest_value(eigenpairs p)
{
    long double most = least_normal(p.w->pattern.type);
    for (int64_t k = 0; k < p.count; k++)
        most = fmaxl(most, size_of(after(p.w, 0, k)));
    return most;
}
