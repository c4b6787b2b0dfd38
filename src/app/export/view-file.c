#include "app/export/view-file.h"

#include "app/canvas/pixel-grid.h"
#include "base/atomic-file.h"

static GdkTexture *
capture (GtkWidget *view)
{
    g_autoptr (GdkPaintable) paintable = gtk_widget_paintable_new (view);
    GtkSnapshot *snapshot = gtk_snapshot_new ();
    FibPixelGrid grid = fib_pixel_grid_of (view);
    graphene_rect_t all = GRAPHENE_RECT_INIT (0, 0, grid.width, grid.height);

    gtk_snapshot_append_color (snapshot, &(GdkRGBA){ 0, 0, 0, 1 }, &all);
    gtk_snapshot_scale (snapshot, (float) grid.scale, (float) grid.scale);
    gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (-grid.corner.x, -grid.corner.y));
    gdk_paintable_snapshot (paintable, snapshot, gtk_widget_get_width (view), gtk_widget_get_height (view));

    g_autoptr (GskRenderNode) node = gtk_snapshot_free_to_node (snapshot);
    g_autoptr (GdkTexture) drawn =
        gsk_renderer_render_texture (gtk_native_get_renderer (gtk_widget_get_native (view)), node, &all);

    /* Only the main thread can read a texture of OpenGL's. */
    int width = gdk_texture_get_width (drawn), height = gdk_texture_get_height (drawn);
    gsize stride = (gsize) width * 4;
    guchar *pixels = g_malloc (stride * height);
    gdk_texture_download (drawn, pixels, stride);

    g_autoptr (GBytes) bytes = g_bytes_new_take (pixels, stride * height);
    return gdk_memory_texture_new (width, height, GDK_MEMORY_DEFAULT, bytes, stride);
}

static void
write_in_thread (GTask *task, gpointer owner, gpointer texture, GCancellable *cancellable)
{
    GFile *file = g_object_get_data (texture, "file");
    g_autoptr (GBytes) png = gdk_texture_save_to_png_bytes (texture);
    GError *error = NULL;

    if (fib_atomic_write (g_file_peek_path (file), g_bytes_get_data (png, NULL), g_bytes_get_size (png),
                          &error))
        g_task_return_pointer (task, g_object_ref (file), g_object_unref);
    else
        g_task_return_error (task, error);
}

void
fib_export_view (GtkWidget *view, GFile *file, gpointer owner, GAsyncReadyCallback done)
{
    g_autoptr (GTask) task = g_task_new (owner, NULL, done, NULL);
    GdkTexture *texture = capture (view);

    g_object_set_data_full (G_OBJECT (texture), "file", g_object_ref (file), g_object_unref);
    g_task_set_task_data (task, texture, g_object_unref);
    g_task_run_in_thread (task, write_in_thread);
}
