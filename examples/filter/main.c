/* Blurs a grey image with blur.rr. Both files are binary PGM, which most image programs can write.
 * docs/calling.md has the commands that build it. */
#include "blur.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct Image {
    uint8_t *pixels;
    size_t height, width;
} Image;

/* The next number of the header, past any comments. 0 if there is none. */
static size_t read_number(FILE *file)
{
    int c = fgetc(file);
    for (bool in_comment = false; c != EOF && (in_comment || !isdigit(c)); c = fgetc(file))
        in_comment = c == '#' || (in_comment && c != '\n');
    size_t number = 0;
    for (; isdigit(c); c = fgetc(file))
        number = (10 * number) + (size_t)(c - '0');
    return number;
}

static bool read_image(FILE *file, Image *image)
{
    int letter = fgetc(file), digit = fgetc(file);
    image->width = read_number(file);
    image->height = read_number(file);
    if (letter != 'P' || digit != '5' || read_number(file) != 255 || image->width == 0)
        return false;
    image->pixels = calloc(image->height, image->width);
    return image->pixels &&
           fread(image->pixels, image->width, image->height, file) == image->height;
}

static bool write_image(const char *path, Image image)
{
    FILE *file = fopen(path, "wb");
    if (!file)
        return false;
    fprintf(file, "P5\n%zu %zu\n255\n", image.width, image.height);
    size_t rows = fwrite(image.pixels, image.width, image.height, file);
    return fclose(file) == 0 && rows == image.height;
}

static bool write_blurred(Image image, const char *path)
{
    Image blurred;
    ReussirError error;
    if (blur(image.pixels, image.height, image.width, &blurred.pixels, &blurred.height,
             &blurred.width, &error) != REUSSIR_OK) {
        fprintf(stderr, "blur: %s\n", error.message);
        return false;
    }
    bool is_written = write_image(path, blurred);
    blur_free(blurred.pixels);
    if (!is_written)
        perror(path);
    return is_written;
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("usage: blur INPUT.pgm OUTPUT.pgm\n", stderr);
        return 2;
    }
    FILE *file = fopen(argv[1], "rb");
    if (!file) {
        perror(argv[1]);
        return 1;
    }
    Image image = {0};
    bool is_read = read_image(file, &image);
    fclose(file);
    if (!is_read)
        fprintf(stderr, "%s: not a binary PGM image with 256 shades\n", argv[1]);
    bool is_done = is_read && write_blurred(image, argv[2]);
    free(image.pixels);
    return is_done ? 0 : 1;
}
