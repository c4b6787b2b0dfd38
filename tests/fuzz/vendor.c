/* Any bytes as a tag or a sidecar. Each reader knows its own text, so the input chooses among them. */

#include "fuzz/target.h"
#include "io/metadata.h"
#include "model/document.h"

int
LLVMFuzzerTestOneInput (const guint8 *bytes, size_t size)
{
    g_autoptr (FibSource) source = fib_source_new ("fuzz", fib_plane_new (FIB_PIXEL_U8, 64, 48));
    g_auto (FibMetadata) metadata = fib_metadata_new ();

    source->page = source->pages = 2;
    metadata.frame = (FibFrame){ .x_resolution = 254, .y_resolution = 254, .resolution_unit_um = 25400 };
    fib_metadata_add (&metadata, bytes, size);
    fib_metadata_apply (&metadata, source);

    double um = source->pixel_size_um;
    g_assert_true (um == 0 || (um >= FIB_LEAST_PIXEL_SIZE_UM && um <= FIB_MOST_PIXEL_SIZE_UM));
    g_assert_true ((um > 0) == (source->pixel_size_source != NULL));
    g_assert_true (source->info_bar_rows >= 0 && source->info_bar_rows < source->grey->height);
    for (guint i = 0; i < metadata.texts->len; i++)
        g_assert_true (g_utf8_validate (metadata.texts->pdata[i], -1, NULL));
    return 0;
}
