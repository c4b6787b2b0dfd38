#pragma once

#include "app/session.h"

#include <adwaita.h>

/* Shows and changes one parameter of the session's recipe, with the control that suits its kind. Hidden
 * while the parameter has no effect. Its widget name is the parameter's key. */
GtkWidget *fib_param_row_new (FibSession *session, FibParam param);
