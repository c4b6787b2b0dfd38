/* Finding a device and making a context on it. */

#include "base/error.h"
#include "gpu/private.h"

#include <glib/gi18n.h>

#define MOST_DEVICES 16

static gboolean
listed (const char *extensions, const char *name)
{
    return extensions && epoxy_extension_in_string (extensions, name);
}

/* Unless it is asked to, a driver does not tell of a reset, and passes would give garbage. Not all can. */
static EGLContext
create_context (EGLDisplay display, EGLConfig config, EGLContext shared)
{
    /* clang-format off */
    static const EGLint attributes[] = {
        EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY, EGL_LOSE_CONTEXT_ON_RESET,
        EGL_CONTEXT_MAJOR_VERSION, 4,
        EGL_CONTEXT_MINOR_VERSION, 3,
        EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
        EGL_NONE,
    };
    /* clang-format on */
    EGLContext context = eglCreateContext (display, config, shared, attributes);

    return context != EGL_NO_CONTEXT ? context : eglCreateContext (display, config, shared, attributes + 2);
}

gboolean
fib_egl_make_current (const FibEgl *egl)
{
    return eglBindAPI (EGL_OPENGL_API) &&
           eglMakeCurrent (egl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, egl->context);
}

static gboolean
make_current (FibEgl *egl, EGLDisplay display, EGLContext shared)
{
    static const EGLint wanted[] = { EGL_SURFACE_TYPE, 0, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_NONE };
    EGLConfig config = EGL_NO_CONFIG_KHR;
    EGLint configs = 0;

    if (!eglBindAPI (EGL_OPENGL_API) || !eglChooseConfig (display, wanted, &config, 1, &configs))
        return FALSE;
    *egl = (FibEgl){ display, create_context (display, configs ? config : EGL_NO_CONFIG_KHR, shared) };
    if (egl->context == EGL_NO_CONTEXT)
        return FALSE;
    if (fib_egl_make_current (egl))
        return TRUE;
    eglDestroyContext (display, egl->context);
    return FALSE;
}

static void
add_devices (GPtrArray *displays, const char *choice)
{
    EGLDeviceEXT devices[MOST_DEVICES];
    EGLint count = 0;
    guint64 number = 0;
    gboolean numbered = choice && g_ascii_string_to_unsigned (choice, 10, 0, G_MAXINT, &number, NULL);

    if (!eglQueryDevicesEXT (MOST_DEVICES, devices, &count))
        return;
    for (int software = 0; software <= 1; software++) {
        for (int i = 0; i < count; i++) {
            const char *extensions = eglQueryDeviceStringEXT (devices[i], EGL_EXTENSIONS);
            gboolean chosen =
                numbered ? number == (guint64) i : !choice || (software && g_str_equal (choice, "software"));
            if (chosen && listed (extensions, "EGL_MESA_device_software") == software)
                g_ptr_array_add (displays,
                                 eglGetPlatformDisplayEXT (EGL_PLATFORM_DEVICE_EXT, devices[i], NULL));
        }
    }
}

/* The displays worth trying, best first. libepoxy aborts on a call that no driver provides, so each is
 * guarded by its client extension. */
static GPtrArray *
list_displays (const char *choice)
{
    GPtrArray *displays = g_ptr_array_new ();
    const char *extensions = epoxy_has_egl () ? eglQueryString (EGL_NO_DISPLAY, EGL_EXTENSIONS) : NULL;

    if (listed (extensions, "EGL_EXT_platform_device"))
        add_devices (displays, choice);
    if (!choice && listed (extensions, "EGL_MESA_platform_surfaceless"))
        g_ptr_array_add (displays,
                         eglGetPlatformDisplayEXT (EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL));
    return displays;
}

gboolean
fib_egl_open (FibEgl *egl, const FibEgl *shared, FibGpuChoice wish, GError **error)
{
    if (shared) {
        if (make_current (egl, shared->display, shared->context))
            return TRUE;
        g_set_error (error, FIB_ERROR, FIB_ERROR_NO_OPENGL,
                     _ ("The graphics driver refused a second OpenGL context (EGL error %#x)"),
                     eglGetError ());
        return FALSE;
    }

    const char *choice = wish == FIB_GPU_SOFTWARE ? "software" : g_getenv ("FIBRESECT_GPU");
    if (choice && !*choice)
        choice = NULL;
    g_autoptr (GPtrArray) displays = list_displays (choice);
    gboolean has_driver = FALSE;

    for (guint i = 0; i < displays->len; i++) {
        EGLDisplay display = displays->pdata[i];
        if (display == EGL_NO_DISPLAY || !eglInitialize (display, NULL, NULL))
            continue;
        has_driver = TRUE;
        if (make_current (egl, display, EGL_NO_CONTEXT))
            return TRUE;
    }

    if (has_driver)
        g_set_error_literal (
            error, FIB_ERROR, FIB_ERROR_NO_OPENGL,
            _ ("Fibresect needs OpenGL 4.3, but the graphics driver offers an older version. "
               "Update the driver, or install Mesa, which also works without a graphics card"));
    else if (choice)
        g_set_error (error, FIB_ERROR, FIB_ERROR_NO_OPENGL,
                     _ ("Fibresect needs OpenGL 4.3, but FIBRESECT_GPU=%s names no working device. "
                        "Unset it, or set it to “software” or a device number from 0"),
                     choice);
    else
        g_set_error_literal (error, FIB_ERROR, FIB_ERROR_NO_OPENGL,
                             _ ("Fibresect needs OpenGL 4.3, but no EGL graphics driver was found. "
                                "Install Mesa, which also works without a graphics card"));
    return FALSE;
}

/* The display stays initialised: other contexts of the process may be on it. */
void
fib_egl_close (FibEgl *egl)
{
    eglMakeCurrent (egl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext (egl->display, egl->context);
    eglReleaseThread ();
}
