#include "tile/environment.h"

#include <ftw.h>
#include <starpu_config.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_DEFAULTS = 8, LONGEST_FOLDER = 160 }; /* StarPU's paths hold 256 characters */

static const char *defaults[MOST_DEFAULTS];
static int default_count;
static char temporary[LONGEST_FOLDER];

void mb_environment_default(const char *name, const char *value)
{
    if (!getenv(name) && default_count < MOST_DEFAULTS && setenv(name, value, 0) == 0)
        defaults[default_count++] = name;
}

void mb_environment_restore(void)
{
    while (default_count > 0)
        unsetenv(defaults[--default_count]);
}

static bool make_folder(char path[LONGEST_FOLDER], const char *parent, const char *name)
{
    if (snprintf(path, LONGEST_FOLDER, "%s/%s", parent, name) >= LONGEST_FOLDER)
        return false;
    mkdir(path, 0700);
    return access(path, W_OK | X_OK) == 0;
}

void mb_environment_choose_folder(void)
{
    if (getenv("STARPU_PERF_MODEL_DIR"))
        return;
    const char *home = getenv("STARPU_HOME");
    home = home ? home : getenv("XDG_CACHE_HOME");
    home = home ? home : getenv("HOME");
    /* StarPU's releases cannot read each other's files. */
    char name[32], parent[LONGEST_FOLDER], folder[LONGEST_FOLDER];
    snprintf(name, sizeof name, "magmablas-%d.%d", STARPU_MAJOR_VERSION, STARPU_MINOR_VERSION);
    if (home && *home && make_folder(parent, home, ".starpu") &&
        make_folder(folder, parent, name)) {
        mb_environment_default("STARPU_PERF_MODEL_DIR", folder);
        return;
    }
    const char *scratch = getenv("TMPDIR");
    snprintf(temporary, sizeof temporary, "%s/magmablas-XXXXXX",
             scratch && *scratch ? scratch : "/tmp");
    if (mkdtemp(temporary))
        mb_environment_default("STARPU_PERF_MODEL_DIR", temporary);
    else
        *temporary = '\0';
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

void mb_environment_drop_folder(void)
{
    if (*temporary)
        nftw(temporary, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    *temporary = '\0';
}
