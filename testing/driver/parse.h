/* The pieces of an option's value. Each function advances *text past what it accepts. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

bool skip(const char **text, char expected);
/* Accepts `name` only if the text ends after it, or goes on with a space, comma or equals sign. */
bool skip_name(const char **text, const char *name);
bool parse_integer(const char **text, int64_t least, int64_t most, int64_t *value);
/* A finite number. */
bool parse_real(const char **text, double *value);
