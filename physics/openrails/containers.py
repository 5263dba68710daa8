"""Containers where the game puts them, on a wagon or in a station, and the stack locations."""

from collections.abc import Iterator

import numpy as np

from ...rig.arrays import Floats
from ...rig.containers import Container, Point, Stowed, base_of, stow
from ...rig.loads import Loads
from ...rig.stations import Station, stack
from ...rig.terms.containers import WIDTH
from ...rig.transforms import compose
from ...rig.vehicle import Rig
from ..drawings import ALERT, Colour, Readout, Sketch, outline
from ..system import State, System

STAND_IN: Colour = (0.25, 0.65, 1.0, 1.0)  # for a container whose shape is not in the scene
PAINT: Colour = (1.0, 0.8, 0.1, 1.0)
LINE = 0.1  # metres


def _frame(base: Point, length: float, height: float, colour: Colour) -> Sketch:
    box = np.array([(-WIDTH / 2, -length / 2, 0), (WIDTH / 2, length / 2, height)])
    return outline(compose(base), box, LINE, colour)


class Stowing(System):
    def __init__(self, rig: Rig) -> None:
        super().__init__(rig)
        loads, locations = rig.component(Loads), rig.component(Station).locations
        self._stowed: list[Stowed] = [one for location in locations for one in stack(location)]
        self._stowed += stow(loads.area, loads.cargo) if loads.area else ()
        children = enumerate(rig.children)
        self._places: dict[int, list[Floats]] = {
            n: [] for n, child in children if child.component(Container).type
        }
        self._frames = [_frame(one.centre, one.length, LINE / 10, PAINT) for one in locations]
        for one in self._stowed:
            if one.refusal or one.cargo.child is None:
                colour = ALERT if one.refusal else STAND_IN
                self._frames.append(_frame(one.base, one.type.length, one.type.height, colour))
            else:
                offset = base_of(rig.children[one.cargo.child])
                self._places[one.cargo.child].append(compose(np.subtract(one.base, offset)))

    def show(self, state: State) -> None:
        for child, places in self._places.items():
            state.children[child] = state.on_every_copy(places)
        for number, frame in enumerate(self._frames):
            state.props[name := f"container frame {number}"] = (frame, state.bodies[0])
            state.framed.add(name)

    def readouts(self, state: State) -> Iterator[Readout]:
        for one in self._stowed:
            if one.refusal:
                yield Readout(one.cargo.source, f"Left out: {one.refusal}", is_alert=True)
