#include "data/model/model-resources.h"
#include "model/model.h"

#include <glib/gi18n.h>

static GBytes *
resource (const char *name)
{
    g_autofree char *path = g_strconcat ("/org/fibresect/Fibresect/model/", name, NULL);
    return g_resource_lookup_data (fib_model_get_resource (), path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
}

const FibModel *
fib_model_built_in (void)
{
    static FibModel *model;

    if (g_once_init_enter (&model)) {
        fib_model_register_resource ();

        g_autoptr (GBytes) weights = resource ("weights.f32"), notice = resource ("NOTICE");
        FibModel *made = fib_model_unpack (N_ ("built-in"), weights, NULL);
        g_assert (made);
        made->credit = g_strdup (g_bytes_get_data (notice, NULL));
        g_once_init_leave (&model, made);
    }
    return model;
}
