"""A well wagon, whose low floor between the bogies lets it carry containers two high."""

import bpy

from .kit import paints
from .kit.paints import Paint
from .kit.running_gear import add_bogie
from .kit.solids import Solid, both, box, hoop, prism, rail, rod
from .kit.workshop import Workshop

END, DECK, FLOOR = 9.1, 1.2, 0.34  # END is the face of each end sill
WELL, INSIDE, SIDE, SIDE_TOP = 6.2, 1.26, 1.42, 1.55  # WELL is half the floor's length
BOGIES, WHEELBASE, RADIUS = (7.65, -7.65), 1.78, 0.46
COUPLER_HEIGHT, OVER_COUPLERS = 0.88, 19.3
PAINTS = {
    "body": Paint("e0a81e"),
    "number": Paint("e0a81e", paints.number("62004"), "1c1c1e"),
    "grating": Paint("26272a", paints.mesh, "9a9ea3"),
    "red": Paint("a8362a"),
    "red marking": Paint("a8362a", paints.number("2041"), "f4f0e4"),
    "green": Paint("2f7357"),
    "green marking": Paint("2f7357", paints.number("2078"), "f4f0e4"),
    "blue": Paint("2a62a0"),
    "blue marking": Paint("2a62a0", paints.number("4516"), "f4f0e4"),
}


def _outline() -> list[Solid]:
    """All that can be told from afar."""
    half = [(WELL + 0.1, 0.22), (WELL + 0.75, 0.98), (END, 0.98), (END, DECK)]
    half += [(WELL + 1.3, DECK), (WELL + 0.2, SIDE_TOP)]
    girder = prism([*half, *((-y, z) for y, z in reversed(half))], "x", INSIDE, SIDE, "body")
    end = [
        box((-INSIDE, INSIDE), (WELL, WELL + 0.1), (0.24, DECK - 0.01), "body"),
        box((-INSIDE, INSIDE), (WELL + 0.1, END), (0.99, DECK - 0.02), "body"),
        box((-0.22, 0.22), (WELL + 0.1, END + 0.05), (0.76, 0.99), "black"),
    ]
    floor = box((-INSIDE, INSIDE), (-WELL, WELL), (0.24, FLOOR), "iron")
    return [*both("x", [girder]), *both("y", end), floor]


def _details() -> list[Solid]:
    edge, tip, z = SIDE + 0.05, OVER_COUPLERS / 2, COUPLER_HEIGHT
    grab = [
        (SIDE - 0.05, y, height)
        for y, height in (
            (END - 0.65, DECK),
            (END - 0.65, 2.1),
            (END - 0.1, 2.1),
            (END - 0.1, DECK),
        )
    ]
    step = [
        (SIDE, y, height)
        for y, height in (
            (END - 0.6, 1.0),
            (END - 0.6, 0.55),
            (END - 0.15, 0.55),
            (END - 0.15, 1.0),
        )
    ]
    quarter = [
        *(box((SIDE, edge), (y, y + 0.1), (0.3, SIDE_TOP), "body") for y in (1.3, 2.7, 4.1, 5.5)),
        box(
            (INSIDE - 0.01, edge + 0.03), (0, WELL + 0.2), (SIDE_TOP - 0.1, SIDE_TOP + 0.02), "body"
        ),
        box((SIDE, edge + 0.01), (0, WELL + 0.1), (0.22, 0.3), "body"),
        box((0, INSIDE), (END - 0.75, END - 0.05), (DECK - 0.02, DECK + 0.02), "grating"),
        *rail(grab, 0.018, "steel"),
        *rail(step, 0.018, "black"),
    ]
    coupler = [
        box((-0.08, 0.08), (END, tip - 0.25), (z - 0.08, z + 0.08), "rust"),
        prism(
            [
                (-0.1, tip - 0.35),
                (0.1, tip - 0.35),
                (0.2, tip - 0.2),
                (0.2, tip),
                (0.02, tip),
                (-0.2, tip - 0.15),
            ],
            "z",
            z - 0.14,
            z + 0.14,
            "rust",
        ),
    ]
    hub, rim = (0.5, END - 0.9, 1.95), [(-0.02, 0.27), (0.02, 0.27), (0.02, 0.23), (-0.02, 0.23)]
    return [
        *both("x", both("y", quarter)),
        *both("y", coupler),
        *both("x", [box((SIDE, SIDE + 0.01), (-0.95, 0.95), (0.62, 1.22), "number")]),
        rod((-0.9, 0.9 - END, 1.45), (0.5, 0.9 - END, 1.45), 0.25, "black", 16),
        box((0.38, 0.62), (END - 1.1, END - 0.95), (DECK - 0.02, 2.1), "black"),
        hoop(hub, "y", rim, "steel", 16),
        *(
            rod((-dx, 0, -dz), (dx, 0, dz), 0.015, "steel").moved(hub)
            for dx, dz in ((0.25, 0), (0, 0.25))
        ),
    ]


def build(scene: bpy.types.Scene) -> Workshop:
    shop = Workshop(scene, "Container wagon", PAINTS)
    shop.part("Body", _outline(), into=shop.levels)
    shop.part("Details", _details())
    for number, y in enumerate(BOGIES, start=1):
        add_bogie(shop, number, y, WHEELBASE, RADIUS)
    return shop
