/* The sizes of -n options: m[,n[,k]][@count], each but the count a number or start:stop:step. */
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define LARGEST_SIZE ((int64_t)INT_MAX - 4096)

typedef struct {
    int64_t m, n, k;
    int64_t count; /* of matrices in a stack, or 0 */
} shape;

typedef struct {
    shape *shapes;
    size_t count;
} shape_list;

void add_shape(shape_list *list, int64_t m, int64_t n, int64_t k);
/* Adds the shapes of one -n option. Returns false for a bad one. */
bool add_range(shape_list *list, const char *spec);
/* The shapes of good -n options that are separated by spaces. NULL has none. */
shape_list suite_shapes(const char *specs);
