/* The window on X11 at scale factor 2. */

#include "support/harness.h"
#include "ui/screen.h"

static void
test_pixels (void)
{
    FibWindow *window = fib_ui_new_window ();

    g_assert_cmpint (gtk_widget_get_scale_factor (GTK_WIDGET (window)), ==, 2);
    fib_ui_check_pixels (window);
    fib_ui_close (window);
}

int
main (int argc, char **argv)
{
    g_test_init (&argc, &argv, NULL);
    g_test_add_func ("/ui/scale/pixels", test_pixels);
    fib_ui_start_readable_server (2);
    fib_ui_start ();

    int status = fib_test_run ();
    fib_ui_stop ();
    return status;
}
