#include "report/pdf/table.h"

#include <glib/gi18n.h>

#define PADDING 2.2
#define BETWEEN_COLUMNS 6
#define ROW_HEIGHT 13.8
#define MOST_CELL_HEIGHT 120
#define BELOW_TABLE 5

#define HEAD_RULE 0.7
#define ROW_RULE 0.13

#define DIGITS 3
#define MOST_DECIMALS 9
#define NOTHING "–"

/* Where a column starts; with the count of columns, where the last ends. */
static double
edge_of (const FibTable *table, int column)
{
    double before = 0, total = 0;

    for (int i = 0; i < table->count; i++) {
        before += i < column ? table->columns[i].width : 0;
        total += table->columns[i].width;
    }
    return FIB_SHEET_LEFT + (FIB_SHEET_WIDTH + BETWEEN_COLUMNS) * before / total;
}

static double
width_of (const FibTable *table, int column)
{
    return edge_of (table, column + 1) - edge_of (table, column) - BETWEEN_COLUMNS;
}

static double
height_of (const FibTable *table, PangoLayout *const *cells)
{
    double height = 0;

    for (int i = 0; i < table->count; i++)
        height = fmax (height, fib_layout_size (cells[i]).y);
    return height + 2 * PADDING;
}

/* Frees the cells. Those of the head stand on its rule. */
static void
draw_row (const FibTable *table, PangoLayout *const *cells, gboolean is_head)
{
    FibSheet *sheet = table->sheet;
    double height = height_of (table, cells);
    int baseline = 0;

    for (int i = 0; i < table->count; i++)
        baseline = MAX (baseline, pango_layout_get_baseline (cells[i]));
    for (int i = 0; i < table->count; i++) {
        FibPoint size = fib_layout_size (cells[i]);
        double x = edge_of (table, i);
        double drop = pango_units_to_double (baseline - pango_layout_get_baseline (cells[i]));

        if (table->columns[i].kind == FIB_COLUMN_NUMBER && pango_layout_get_width (cells[i]) < 0)
            x += width_of (table, i) - size.x;
        else if (table->columns[i].kind == FIB_COLUMN_NUMBER)
            pango_layout_set_alignment (cells[i], PANGO_ALIGN_RIGHT);
        fib_sheet_show (sheet, cells[i], x,
                        sheet->y + (is_head ? height - PADDING - size.y : PADDING + drop));
        g_object_unref (cells[i]);
    }
    sheet->y += height;
    fib_sheet_rule (sheet, FIB_SHEET_LEFT, sheet->y, FIB_SHEET_WIDTH, is_head ? HEAD_RULE : ROW_RULE);
}

static void
make_room (FibTable *table, double height)
{
    PangoLayout *titles[FIB_MOST_COLUMNS] = { NULL };

    if (table->head_page == table->sheet->page && !fib_sheet_need (table->sheet, height))
        return;
    for (int i = 0; i < table->count; i++) {
        const char *title = table->columns[i].title;
        titles[i] = (strchr (title, ' ') ? fib_sheet_lay_out : fib_sheet_lay_out_whole) (
            table->sheet, FIB_TYPE_STRONG, title, width_of (table, i));
    }
    fib_sheet_need (table->sheet, height_of (table, titles) + height);
    draw_row (table, titles, TRUE);
    table->head_page = table->sheet->page;
}

FibTable
fib_table_begin (FibSheet *sheet, const FibColumn *columns, int count)
{
    g_assert (count <= FIB_MOST_COLUMNS);
    return (FibTable){ sheet, columns, count };
}

void
fib_table_end (FibTable *table, const char *caption)
{
    g_assert (table->filled == 0);
    table->sheet->y += BELOW_TABLE;
    if (caption)
        fib_sheet_paragraph (table->sheet, FIB_TYPE_CAPTION, caption);
}

double
fib_table_height (guint rows)
{
    return (rows + 3.5) * ROW_HEIGHT;
}

static void
cap_height (PangoLayout *layout)
{
    if (fib_layout_size (layout).y <= MOST_CELL_HEIGHT)
        return;
    pango_layout_set_height (layout, MOST_CELL_HEIGHT * PANGO_SCALE);
    pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
}

void
fib_table_group (FibTable *table, const char *text, guint rows)
{
    FibSheet *sheet = table->sheet;
    g_autoptr (PangoLayout) layout = fib_sheet_lay_out_whole (sheet, FIB_TYPE_STRONG, text, FIB_SHEET_WIDTH);

    cap_height (layout);
    double height = fib_layout_size (layout).y + 3 * PADDING;
    make_room (table, height + rows * ROW_HEIGHT);
    fib_sheet_show (sheet, layout, FIB_SHEET_LEFT, sheet->y + 2 * PADDING);
    sheet->y += height;
}

void
fib_table_add (FibTable *table, const char *text)
{
    int column = table->filled++;

    table->cells[column] =
        (table->columns[column].kind == FIB_COLUMN_TEXT ? fib_sheet_lay_out : fib_sheet_lay_out_whole) (
            table->sheet, FIB_TYPE_CELL, text, width_of (table, column));
    cap_height (table->cells[column]);
    if (table->filled < table->count)
        return;
    make_room (table, height_of (table, table->cells));
    draw_row (table, table->cells, FALSE);
    table->filled = 0;
}

void
fib_table_take (FibTable *table, char *text)
{
    fib_table_add (table, text);
    g_free (text);
}

void
fib_table_add_count (FibTable *table, guint count)
{
    fib_table_take (table, g_strdup_printf ("%u", count));
}

static char *
format (double value, int decimals, gboolean is_signed)
{
    if (!isfinite (value))
        return g_strdup (NOTHING);

    const char *sign = value < 0 ? "−" : is_signed ? "+" : "";
    return g_strdup_printf ("%s%.*f", round (value * pow (10, decimals)) == 0 ? "" : sign, decimals,
                            fabs (value));
}

void
fib_table_add_number (FibTable *table, double value, int decimals)
{
    fib_table_take (table, format (value, decimals, FALSE));
}

void
fib_table_add_signed (FibTable *table, double value, int decimals)
{
    fib_table_take (table, format (value, decimals, TRUE));
}

void
fib_table_add_interval (FibTable *table, FibEstimate estimate, int decimals, gboolean is_signed)
{
    g_autofree char *low = format (estimate.low, decimals, is_signed);
    g_autofree char *high = format (estimate.high, decimals, is_signed);

    /* Translators: the two ends of an interval. */
    fib_table_take (table, isfinite (estimate.low) ? g_strdup_printf (_ ("%s to %s"), low, high)
                                                   : g_strdup (NOTHING));
}

int
fib_decimals_for (double typical)
{
    if (!isnormal (typical))
        return DIGITS - 1;
    return CLAMP (DIGITS - 1 - (int) floor (log10 (fabs (typical))), 0, MOST_DECIMALS);
}
