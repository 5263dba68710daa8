"""An 0-6-0 side tank engine with outside cylinders, chimney first."""

import bpy
import numpy as np
from bpy.types import Object

from .kit import paints
from .kit.paints import Paint
from .kit.running_gear import buffers, spoked_wheelset
from .kit.solids import Point, Solid, bar, both, box, lathe, prism, rail, rod
from .kit.workshop import Workshop

END, DECK, SIDE = 4.2, 1.4, 1.33  # END is the face of each buffer beam
BUFFER_HEIGHT, OVER_BUFFERS = 1.05, 2 * (END + 0.5)
BOILER_HEIGHT, BOILER_RADIUS, SMOKEBOX = 2.3, 0.68, (2.55, 3.6)
CAB, CAB_EAVES = (-3.2, -1.5), 3.45
BUNKER, BUNKER_TOP = (-4.1, CAB[0]), 2.6
SPECTACLES = (CAB[0], CAB[1] - 0.04)  # the back of each plate with round windows
CHIMNEY_TOP, CHIMNEY_RADIUS = (0.0, 3.08, 3.85), 0.17
SAFETY_VALVES, WHISTLE = (0.0, -0.75, 3.42), (0.0, -1.3, 3.55)

RADIUS, AXLES = 0.65, (1.75, -0.1, -2.1)  # the pistons drive the middle axle
CRANK, CONNECTING_ROD = 0.3, 2.1
CRANK_ANGLES = {1: -45, -1: 45}  # by side, up from straight ahead: the right crank leads
CYLINDER, CYLINDER_X = (2.85, 3.65), 1.05
CYLINDER_COCKS = tuple((x, y, 0.3) for x in (CYLINDER_X, -CYLINDER_X) for y in (3.55, 2.95))
FRAMES_A_TURN = 32
PAINTS = {
    "body": Paint("1e5a34"),
    "lined": Paint("1e5a34", paints.lining, "e3c15a"),
    "number": Paint("1e5a34", paints.number("1504"), "e3c15a"),
    "red": Paint("a82a20"),
    "brass": Paint("c79a3a"),
    "copper": Paint("b5683c"),
    "coal": Paint("141416"),
}


def _outline() -> list[Solid]:
    """All that can be told from afar."""
    axis, (_, chimney, top) = (0, 0, BOILER_HEIGHT), CHIMNEY_TOP
    front = SMOKEBOX[1]
    smokebox = [(SMOKEBOX[0], 0.73), (front, 0.73), (front, 0.6), (front + 0.09, 0.42)]
    stack = [(2.95, 0.33), (3.08, 0.22), (top - 0.2, 0.2)]
    cap = [(top - 0.2, 0.2), (top - 0.1, 0.28), (top, 0.21), (top, CHIMNEY_RADIUS)]
    arch = [(SIDE * x, CAB_EAVES + 0.04 + 0.33 * (1 - x * x)) for x in np.linspace(1, -1, 11)]
    roof = [*arch, (-SIDE, CAB_EAVES), (SIDE, CAB_EAVES)]
    return [
        box((-SIDE, SIDE), (-END, END), (DECK - 0.05, DECK), "black"),
        box((-0.62, 0.62), (0.1 - END, END - 0.1), (0.55, DECK - 0.05), "black"),
        *both("y", [box((-SIDE, SIDE), (END - 0.1, END), (0.82, DECK - 0.05), "red")]),
        lathe(axis, "y", [(CAB[1], BOILER_RADIUS), (SMOKEBOX[0], BOILER_RADIUS)], "body", 28),
        lathe(axis, "y", [*smokebox, (front + 0.14, 0.1)], "black", 28),
        box((-0.5, 0.5), (2.65, 3.5), (DECK, 1.85), "black"),
        lathe((0, chimney, 0), "z", stack, "black"),
        lathe((0, chimney, 0), "z", [*cap, (top - 0.15, CHIMNEY_RADIUS)], "copper"),
        *both("x", [box((0.6, 1.27), (CAB[1], 1.9), (DECK, BUNKER_TOP), "lined")]),
        *both("x", [box((1.23, 1.27), (-2.1, CAB[1]), (DECK, BUNKER_TOP), "lined")]),
        box((-1.27, 1.27), BUNKER, (DECK, BUNKER_TOP), "lined"),
        *(box((-1.25, 1.25), (y, y + 0.04), (DECK, CAB_EAVES), "body") for y in SPECTACLES),
        prism(roof, "y", CAB[0] - 0.12, CAB[1] + 0.12, "black"),
    ]


def _side_details() -> list[Solid]:
    cylinder = [(CYLINDER[0], 0.27), (CYLINDER[1], 0.27)]
    covers = [(CYLINDER[0] - 0.04, 0.2), (CYLINDER[1] + 0.05, 0.2)]
    centre, wall = (CYLINDER_X, 0, RADIUS), (1.23, 1.27)
    return [
        box((SIDE - 0.03, SIDE), (0.1 - END, END - 0.1), (DECK - 0.14, DECK - 0.05), "red"),
        box((1.27, 1.28), (-0.4, 0.8), (1.78, 2.22), "number"),
        box(wall, (CAB[0], -2.8), (DECK, CAB_EAVES), "body"),
        box(wall, (-1.75, CAB[1]), (BUNKER_TOP, CAB_EAVES), "body"),
        box(wall, (-2.8, -1.75), (3.25, CAB_EAVES), "body"),
        *(rod((1.29, y, 1.5), (1.29, y, 2.55), 0.016, "steel") for y in (-2.8, -2.1)),
        *(rod((0.78, y - 0.02, 3.1), (0.78, y + 0.06, 3.1), 0.22, "brass", 16) for y in SPECTACLES),
        *(rod((0.78, y - 0.03, 3.1), (0.78, y + 0.07, 3.1), 0.18, "glass", 16) for y in SPECTACLES),
        *(box((1.08, SIDE), (-3.3, -2.9), (z, z + 0.03), "black") for z in (0.45, 0.85)),
        box((1.06, 1.09), (-3.3, -2.9), (0.45, DECK - 0.05), "black"),
        rod((0.95, 1.4, BUNKER_TOP), (0.95, 1.4, 2.74), 0.17, "black", 12),
        *rail([(0.6, CAB[1], 2.78), (0.6, 3.55, 2.78)], 0.016, "steel"),
        lathe(centre, "y", cylinder, "body"),
        lathe(centre, "y", covers, "steel"),
        box((0.62, 1.24), (2.9, 3.6), (RADIUS, DECK - 0.05), "body"),
        *(
            box((1.0, 1.1), (1.5, CYLINDER[0]), (RADIUS + z, RADIUS + z + 0.04), "steel")
            for z in (0.2, -0.24)
        ),
        box((1.1, 1.13), (1.5, 1.56), (RADIUS - 0.24, DECK - 0.05), "black"),
        *(rod(cock, (*cock[:2], 0.42), 0.022, "copper") for cock in CYLINDER_COCKS[:2]),
    ]


def _boiler_details() -> list[Solid]:
    dome = [(2.88, 0.44), (3.02, 0.33), (3.35, 0.32), (3.48, 0.25), (3.55, 0.1)]
    bonnet = [(2.92, 0.28), (3.05, 0.17), (3.3, 0.12), (SAFETY_VALVES[2], 0.16)]
    heap = [(BUNKER_TOP, 0.42), (2.78, 0.3), (2.88, 0.08)]
    door = SMOKEBOX[1] + 0.19
    return [
        lathe((0, 0.9, 0), "z", dome, "brass"),
        lathe((*SAFETY_VALVES[:2], 0), "z", bonnet, "brass", 14),
        lathe(WHISTLE, "z", [(0, 0.04), (-0.16, 0.04), (-0.17, 0.015), (-0.6, 0.015)], "brass", 8),
        *(
            rod((0, y, BOILER_HEIGHT), (0, y + 0.05, BOILER_HEIGHT), 0.687, "brass", 28)
            for y in (-1.2, 0.1, 1.6, 2.48)
        ),
        rod((0, SMOKEBOX[1], BOILER_HEIGHT), (0, door + 0.02, BOILER_HEIGHT), 0.035, "steel"),
        *rail([(0.17, door, 2.18), (0, door, BOILER_HEIGHT), (0, door, 2.06)], 0.014, "steel"),
        *(lathe((x, -3.65, 0), "z", heap, "coal", 5) for x in (-0.8, -0.4, 0, 0.4, 0.8)),
        *both("y", buffers(END, BUFFER_HEIGHT)),
    ]


def _across(side: int, inner: float, outer: float) -> tuple[float, float]:
    return side * inner, side * outer


def _eye(at: Point, x: Point, radius: float, paint: str = "steel") -> Solid:
    return rod((x[0], *at), (x[1], *at), radius, paint, 14)


def _pin(side: int, axle: float) -> Point:
    """(y, z) at rest."""
    angle = np.radians(CRANK_ANGLES[side])
    return axle + CRANK * np.cos(angle), RADIUS + CRANK * np.sin(angle)


def _crank(side: int, axle: float) -> list[Solid]:
    pin, web = _pin(side, axle), _across(side, 0.72, 0.835)
    arc = np.radians(CRANK_ANGLES[side] + 180 + np.linspace(-40, 40, 7))
    weight = [(axle + 0.56 * np.cos(angle), RADIUS + 0.56 * np.sin(angle)) for angle in arc]
    return [
        bar((axle, RADIUS), pin, 0.2, web, "body"),
        _eye(pin, _across(side, 0.72, 0.84), 0.11, "body"),
        _eye(pin, _across(side, 0.84, 1.1 if axle == AXLES[1] else 0.94), 0.045, "brass"),
        prism(weight, "x", *_across(side, 0.71, 0.795), "body"),
    ]


def _add_rods(shop: Workshop, side: int, wheels: Object) -> None:
    """Each piece hangs on the pin that carries it, so that it cannot leave it between keys."""
    frames = range(FRAMES_A_TURN + 1)
    turned = np.linspace(0, -360, len(frames))
    slopes = -np.arcsin(CRANK * np.sin(np.radians(CRANK_ANGLES[side] + turned)) / CONNECTING_ROD)
    swung = np.degrees(slopes - slopes[0])

    def add(name: str, solids: list[Solid], pin: Point, parent: Object, by: np.ndarray) -> Object:
        origin = (side * CYLINDER_X, *pin)
        piece = shop.part(f"{name}_{'R' if side > 0 else 'L'}", solids, origin, parent, shop.levels)
        shop.turn(piece, "x", dict(zip(frames, by, strict=True)))
        return piece

    front, big_end, rear = (_pin(side, axle) for axle in AXLES)
    coupling = [bar(front, rear, 0.09, _across(side, 0.87, 0.91), "steel")]
    coupling += [_eye(pin, _across(side, 0.86, 0.92), 0.09) for pin in (front, big_end, rear)]
    add("COUPLING_ROD", coupling, big_end, wheels, -turned)

    y = big_end[0] + CONNECTING_ROD * np.cos(slopes[0])
    little_end = (y, RADIUS)
    connecting = [bar(big_end, little_end, 0.1, _across(side, 1.03, 1.07), "steel")]
    connecting += [_eye(big_end, _across(side, 1.01, 1.09), 0.11)]
    main_rod = add("CONNECTING_ROD", connecting, big_end, wheels, swung - turned)

    waisted = [(-0.16, 0.2), (0.16, 0.2), (0.08, 0), (0.16, -0.2), (-0.16, -0.2), (-0.08, 0)]
    crosshead = [
        prism(np.add(waisted, little_end).tolist(), "x", *_across(side, 0.99, 1.09), "iron"),
        _eye(little_end, _across(side, 0.98, 1.1), 0.05, "brass"),
        rod((side * CYLINDER_X, y, RADIUS), (side * CYLINDER_X, y + 1.2, RADIUS), 0.035, "steel"),
    ]
    add("CROSSHEAD", crosshead, little_end, main_rod, -swung)


def build(scene: bpy.types.Scene) -> Workshop:
    shop = Workshop(scene, "Steam", PAINTS)
    shop.vehicle.settings.frames_per_turn = FRAMES_A_TURN
    shop.part("Body", _outline(), into=shop.levels)
    shop.part("Details", [*both("x", _side_details()), *_boiler_details()])
    for number, y in enumerate(AXLES, start=1):
        solids = [*spoked_wheelset(y, RADIUS, "body"), *_crank(1, y), *_crank(-1, y)]
        wheels = shop.part(f"WHEELS{number}", solids, (0, y, RADIUS), into=shop.levels)
        shop.turn(wheels, "x", {FRAMES_A_TURN * n / 4: -90 * n for n in range(5)})
    for side in CRANK_ANGLES:
        _add_rods(shop, side, shop.parts["WHEELS2"])
    return shop
