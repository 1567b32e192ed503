/* Settings that StarPU takes only from the environment. */
#pragma once

/* Sets a variable until mb_environment_restore, unless the user has set it. */
void mb_environment_default(const char *name, const char *value);
void mb_environment_restore(void);

/* Gives StarPU, which would abort without one, a folder for its measurements of the bus. */
void mb_environment_choose_folder(void);
/* Removes the folder if it was a temporary one. */
void mb_environment_drop_folder(void);
