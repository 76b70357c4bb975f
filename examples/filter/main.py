"""Blurs a grey image with blur.rr. Both files are binary PGM, which most image programs can write.

usage: python3 main.py INPUT.pgm OUTPUT.pgm
"""

import re
import sys
from pathlib import Path

import numpy as np
import rrc
from numpy.typing import NDArray

HEADER = re.compile(rb"P5 (\d+) (\d+) 255\s".replace(b" ", rb"(?:\s|#.*\n)+"))


def read_image(path: str) -> NDArray[np.uint8]:
    data = Path(path).read_bytes()
    header = HEADER.match(data)
    if not header or len(data) < header.end() + int(header[1]) * int(header[2]):
        sys.exit(f"{path}: not a binary PGM image with 256 shades")
    return np.ndarray((int(header[2]), int(header[1])), np.uint8, data, header.end())


def write_image(path: str, image: NDArray[np.uint8]) -> None:
    height, width = image.shape
    Path(path).write_bytes(b"P5\n%d %d\n255\n" % (width, height) + image.tobytes())


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    kernels = rrc.load(Path(__file__).with_name("blur.rr"))
    write_image(sys.argv[2], kernels.blur(read_image(sys.argv[1])))
