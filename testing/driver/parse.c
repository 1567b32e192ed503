#include "driver/parse.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool skip(const char **text, char expected)
{
    const bool found = **text == expected;
    *text += found;
    return found;
}

bool skip_name(const char **text, const char *name)
{
    const size_t length = strcspn(*text, " ,=");
    const bool found = length == strlen(name) && strncmp(*text, name, length) == 0;
    *text += found ? length : 0;
    return found;
}

bool parse_integer(const char **text, int64_t least, int64_t most, int64_t *value)
{
    char *end = NULL;
    *value = strtoll(*text, &end, 10);
    const bool found = end != *text;
    *text = end;
    return found && *value >= least && *value <= most;
}

bool parse_real(const char **text, double *value)
{
    char *end = NULL;
    *value = strtod(*text, &end);
    const bool found = end != *text;
    *text = end;
    return found && isfinite(*value);
}
