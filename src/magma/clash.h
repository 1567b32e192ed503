/* MAGMA defines the same symbols as this library, so a program with both gets a mixture of their
 * routines, which do not understand each other's queues. */
#pragma once

#include <stdbool.h>

/* Whether MAGMA was there when this library was loaded. If so, stderr has been told. */
bool mb_clashes_with_magma(void);
