#pragma once

/* Adopts the user's locale and translations, whether the program is installed or lies where it was built.
 * Each program calls it first. */
void fib_language_init (void);
