#include "app/application.h"
#include "base/language.h"

int
main (int argc, char **argv)
{
    fib_language_init ();

    g_autoptr (AdwApplication) application = fib_application_new ();
    return g_application_run (G_APPLICATION (application), argc, argv);
}
