#pragma once

#include "app/session.h"

#include <adwaita.h>

/* The one selected object: its picture, class, doubts, thickness profile and measures. */
#define FIB_TYPE_FIBRE_CARD (fib_fibre_card_get_type ())
G_DECLARE_FINAL_TYPE (FibFibreCard, fib_fibre_card, FIB, FIBRE_CARD, AdwBin)

void fib_fibre_card_set_session (FibFibreCard *self, FibSession *session);
