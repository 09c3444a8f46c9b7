/* Turns one image of LO_FORMAT_PIXMAP into PNG, row by row. */
#pragma once

#include "lightsout.h"

typedef struct png_encoder png_encoder;

/* NULL where memory is lacking. */
png_encoder *png_encoder_new(const lo_output *to);

/* An lo_output's `write`, whose context is the encoder. The PNG is complete after the last row. */
bool png_encoder_write(void *context, const void *bytes, size_t size);

void png_encoder_free(png_encoder *encoder);
