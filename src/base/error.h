#pragma once

#include <glib.h>

/* What the world does wrong. A message is a translated sentence for the user; one about a file starts with
 * the file's name. Cancellation is G_IO_ERROR_CANCELLED. */
#define FIB_ERROR (fib_error_quark ())

typedef enum {
    FIB_ERROR_USAGE,     /* an option or parameter has a wrong value */
    FIB_ERROR_FILE,      /* a file cannot be read or written, or is damaged */
    FIB_ERROR_LIMIT,     /* the input is past a stated limit */
    FIB_ERROR_NO_OPENGL, /* no OpenGL 4.3 context can be made */
    FIB_ERROR_GPU,       /* the context ran out of memory or failed */
} FibError;

GQuark fib_error_quark (void);
