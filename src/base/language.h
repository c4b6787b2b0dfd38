#pragma once

/* Adopts the user's locale and translations. Each program calls it first. */
void fib_language_init (void);
