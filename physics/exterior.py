"""For targets that export a vehicle as one model: the preview leaves out what they do."""

from ..rig.exterior import unseen
from .system import State, System


class Exterior(System):
    def show(self, state: State) -> None:
        state.children |= dict.fromkeys(unseen(self.rig), state.bodies[:0])
