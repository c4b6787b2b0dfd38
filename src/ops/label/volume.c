/* Each page is labelled by its contours, a shader finds where its regions touch those of the page before, and
 * a forest over the table of these sections joins them. */

#include "ops/label/volume.h"

#include "base/error.h"
#include "gpu/pass.h"
#include "ops/label/list.h"
#include "ops/label/map.h"
#include "ops/label/runs.h"

#include <glib/gi18n.h>

/* A region of one page. Sections are in raster order and a parent never comes after its child, so a root
 * holds its region's first voxel. Finishing adds each section into its root. */
typedef struct {
    guint32 parent, label, size;
    guint16 left, top, right, bottom, back;
    guint16 in_mask;
} Section;

typedef struct {
    FibRuns *runs;
    guint first, count; /* of its sections */
} Page;

typedef struct {
    guint32 label_before, label;
} Contact;

struct FibVolume {
    FibLabelOperator settings;
    gboolean consecutive;
    GArray *pages;
    FibTexture *last_list; /* of the last page's runs */
    Section *sections;
    guint count, room;
};

static void
page_clear (gpointer page)
{
    fib_runs_free (((Page *) page)->runs);
}

FibVolume *
fib_volume_new (const FibLabelOperator *settings, gboolean consecutive)
{
    g_assert (settings->labelling.connectivity == 6 || settings->labelling.connectivity == 26);

    FibVolume *volume = g_new (FibVolume, 1);
    *volume = (FibVolume){ *settings, consecutive, .pages = g_array_new (FALSE, FALSE, sizeof (Page)) };
    g_array_set_clear_func (volume->pages, page_clear);
    return volume;
}

void
fib_volume_free (FibVolume *volume)
{
    g_array_unref (volume->pages);
    g_clear_pointer (&volume->last_list, fib_texture_unref);
    g_free (volume->sections);
    g_free (volume);
}

static gboolean
make_room (FibGpu *gpu, FibVolume *volume, guint more)
{
    guint needed = volume->count + more;

    if (needed > FIB_VOLUME_MOST_SECTIONS) {
        fib_gpu_fail (
            gpu, FIB_ERROR_LIMIT,
            _ ("The volume has too much fine detail: the limit is %d million regions on all its pages"),
            FIB_VOLUME_MOST_SECTIONS / 1000000);
    } else if (needed > volume->room) {
        guint room = MIN (needed + needed / 2, FIB_VOLUME_MOST_SECTIONS);
        Section *sections = g_try_renew (Section, volume->sections, room);

        if (sections) {
            volume->sections = sections;
            volume->room = room;
        } else {
            fib_gpu_fail (gpu, FIB_ERROR_LIMIT, _ ("There is not enough memory for the image’s regions"));
        }
    }
    return !fib_gpu_failed (gpu);
}

static void
add_sections (FibVolume *volume, const FibLabelling *labelling, const gboolean *in_mask)
{
    for (guint i = 0; i < labelling->count; i++, volume->count++) {
        FibRect box = labelling->regions[i].box;
        volume->sections[volume->count] = (Section){
            .parent = volume->count,
            .size = labelling->regions[i].size,
            .left = box.x,
            .top = box.y,
            .right = box.x + box.width,
            .bottom = box.y + box.height,
            .back = volume->pages->len + 1,
            .in_mask = in_mask && in_mask[i],
        };
    }
}

static Contact *
find_contacts (FibGpu *gpu, const FibVolume *volume, const FibRuns *before, const FibRuns *runs,
               const FibTexture *list, int *count)
{
    g_autoptr (FibTexture) counts = fib_list_new (gpu, FIB_TEXEL_R32UI, runs->count);
    FibPass pass = {
        "label/contacts.comp",
        runs->wide ? "WIDE=1" : NULL,
        .textures = { list, runs->labels, before->words, before->rows, volume->last_list, before->labels,
                      counts },
        .uniforms = { FIB_INT ("height", runs->height),
                      FIB_INT ("reach", volume->settings.labelling.connectivity == 26) },
        .width = runs->count,
        .height = 1,
    };

    fib_gpu_run (gpu, &pass);
    g_autoptr (FibTexture) places = fib_list_sum (gpu, counts, runs->count, count);
    g_autoptr (FibTexture) pairs = fib_list_new (gpu, FIB_TEXEL_RG32UI, *count);

    pass.defines = runs->wide ? "WIDE=1 PAIRS=1" : "PAIRS=1";
    pass.textures[6] = places;
    pass.textures[7] = pairs;
    fib_gpu_run (gpu, &pass);
    return fib_list_download (gpu, pairs, *count);
}

/* Halves the path on its way. */
static guint32
find_root (Section *sections, guint32 index)
{
    while (sections[index].parent != index) {
        sections[index].parent = sections[sections[index].parent].parent;
        index = sections[index].parent;
    }
    return index;
}

static void
join_to_last_page (FibGpu *gpu, FibVolume *volume, const Page *page, const FibTexture *list)
{
    const Page *before = &g_array_index (volume->pages, Page, volume->pages->len - 1);
    int count = 0;
    g_autofree Contact *contacts = find_contacts (gpu, volume, before->runs, page->runs, list, &count);

    for (int i = 0; contacts && i < count; i++) {
        guint32 a = find_root (volume->sections, before->first + contacts[i].label_before - 1);
        guint32 b = find_root (volume->sections, page->first + contacts[i].label - 1);
        volume->sections[MAX (a, b)].parent = MIN (a, b);
    }
}

void
fib_volume_add_page (FibGpu *gpu, FibVolume *volume, const FibImage *values, const FibImage *keep_mask)
{
    g_assert (volume->pages->len < FIB_VOLUME_MOST_PAGES &&
              (gint64) values->width * values->height * (volume->pages->len + 1) <= FIB_VOLUME_MOST_VOXELS);

    FibLabelOptions options = { .connectivity = volume->settings.labelling.connectivity == 6 ? 4 : 8,
                                .background = volume->settings.labelling.background,
                                .unpainted = TRUE };
    g_autoptr (FibImage) classes = fib_label_operator_classes (gpu, values, &volume->settings);
    g_autoptr (FibLabelling) labelling = fib_label (gpu, classes, options);
    g_autofree gboolean *in_mask = keep_mask ? fib_labels_touching (gpu, labelling, keep_mask) : NULL;

    if (!make_room (gpu, volume, labelling->count))
        return;

    Page page = { g_steal_pointer (&labelling->runs), volume->count, labelling->count };
    FibTexture *list = fib_runs_list (gpu, page.runs, classes);

    add_sections (volume, labelling, in_mask);
    if (volume->last_list) {
        join_to_last_page (gpu, volume, &page, list);
        fib_texture_unref (volume->last_list);
    }
    volume->last_list = list;
    g_array_append_val (volume->pages, page);
}

static void
add_into (Section *root, const Section *section)
{
    root->size += section->size;
    root->left = MIN (root->left, section->left);
    root->top = MIN (root->top, section->top);
    root->right = MAX (root->right, section->right);
    root->bottom = MAX (root->bottom, section->bottom);
    root->back = MAX (root->back, section->back);
    root->in_mask |= section->in_mask;
}

guint
fib_volume_finish (FibVolume *volume)
{
    guint regions = 0;

    for (guint i = 0; i < volume->count; i++) {
        Section *section = &volume->sections[i];

        /* The parent has had its turn, so its own parent is the root. */
        section->parent = volume->sections[section->parent].parent;
        if (section->parent == i) {
            regions++;
            section->label = volume->consecutive ? regions : i + 1;
        } else {
            add_into (&volume->sections[section->parent], section);
        }
    }
    return regions;
}

static int
compare_with_page (const void *index, const void *element)
{
    const Page *page = element;
    return *(const guint *) index < page->first ? -1 : *(const guint *) index >= page->first + page->count;
}

gboolean
fib_volume_next_region (const FibVolume *volume, guint *cursor, FibVolumeRegion *region)
{
    while (*cursor < volume->count && volume->sections[*cursor].parent != *cursor)
        ++*cursor;
    if (*cursor == volume->count)
        return FALSE;

    const Page *pages = (const Page *) volume->pages->data;
    const Page *page = bsearch (cursor, pages, volume->pages->len, sizeof (Page), compare_with_page);
    const Section *root = &volume->sections[(*cursor)++];
    int front = (int) (page - pages);

    *region = (FibVolumeRegion){
        .label = root->label,
        .size = root->size,
        .box = { root->left, root->top, root->right - root->left, root->bottom - root->top },
        .front = front,
        .depth = root->back - front,
        .mark = fib_label_operator_mark (&volume->settings, root->size, root->in_mask),
    };
    return TRUE;
}

FibImage *
fib_volume_paint (FibGpu *gpu, const FibVolume *volume, guint page)
{
    const Page *painted = &g_array_index (volume->pages, Page, page);
    g_autofree guint32 *labels = g_new (guint32, painted->count);

    for (guint i = 0; i < painted->count; i++) {
        const Section *root = &volume->sections[volume->sections[painted->first + i].parent];
        gboolean removed =
            fib_label_operator_mark (&volume->settings, root->size, root->in_mask) == FIB_MARK_REMOVED;
        labels[i] = removed ? 0 : root->label;
    }

    g_autoptr (FibTexture) list = fib_list_upload (gpu, FIB_TEXEL_R32UI, painted->count, labels);
    return fib_runs_paint (gpu, painted->runs, FIB_IMAGE_LABELS, list);
}
