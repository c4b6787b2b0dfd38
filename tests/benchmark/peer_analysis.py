#!/usr/bin/python3
"""Usage: peer_analysis.py IMAGE FOLDER

From a section to a table and label images with scikit-image, as a laboratory might script it. It neither mends
artefacts nor places outlines between pixels, so it does less than `fibresect-cli analyse`.
"""

import csv
import sys
from pathlib import Path
from typing import Any

import numpy
import tifffile
from scipy import ndimage
from skimage import filters, measure, morphology, segmentation, transform

Image = Any  # a NumPy array; NumPy is not installed where the types are checked

SHADING_CELL_PX = 32
LEAST_OBJECT_PX = 100
LEAST_LUMEN_PX = 25


def find_walls(grey: Image) -> Image:
    calm = filters.gaussian(filters.median(grey), sigma=1, preserve_range=True)
    resin = ndimage.median_filter(calm[::SHADING_CELL_PX, ::SHADING_CELL_PX], size=11)
    level = calm - transform.resize(resin, calm.shape, order=1)
    walls = morphology.binary_opening(level > filters.threshold_otsu(level))
    return morphology.remove_small_holes(morphology.remove_small_objects(walls, LEAST_OBJECT_PX), LEAST_LUMEN_PX)


def separate(walls: Image) -> Image:
    """Gives each hole of an object the wall that is nearest to it."""
    fibres, count = measure.label(walls, return_num=True)
    for cluster in measure.regionprops(fibres.copy()):
        seeds, holes = measure.label(cluster.image_filled ^ cluster.image, return_num=True)
        if holes > 1:
            shares = segmentation.watershed(ndimage.distance_transform_edt(seeds == 0), seeds)
            fibres[cluster.slice][cluster.image] = count + shares[cluster.image]
            count += holes
    return fibres


def measure_fibre(fibre: Any, lumens: Image) -> dict[str, float]:
    """Also paints its lumen."""
    hollow = fibre.image_filled ^ fibre.image
    wall = numpy.pad(fibre.image, 1)
    thickness = 2 * ndimage.distance_transform_edt(wall)[morphology.skeletonize(wall)]
    lumens[fibre.slice][hollow] = fibre.label
    return {
        "id": fibre.label,
        "wall_area": fibre.area,
        "lumen_area": hollow.sum(),
        "outer_perimeter": measure.perimeter(fibre.image_filled),
        "lumen_perimeter": measure.perimeter(hollow),
        "thickness_mean": thickness.mean(),
        "thickness_sd": thickness.std(),
    }


def main(image: Path, folder: Path) -> None:
    fibres = separate(find_walls(tifffile.imread(image))).astype(numpy.uint16)
    lumens = numpy.zeros_like(fibres)
    rows = [measure_fibre(fibre, lumens) for fibre in measure.regionprops(fibres)]

    folder.mkdir(exist_ok=True)
    tifffile.imwrite(folder / "walls.tif", fibres)
    tifffile.imwrite(folder / "lumens.tif", lumens)
    with (folder / "fibres.csv").open("w", newline="") as file:
        table = csv.DictWriter(file, list(rows[0]))
        table.writeheader()
        table.writerows(rows)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
