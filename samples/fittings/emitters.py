"""Chimneys, exhausts and cylinder cocks."""

from ...addon.emitters import add_emitter
from ...rig.emitters import Emitter
from .. import diesel
from ..kit.workshop import Workshop


def _fit_diesel(shop: Workshop) -> None:
    for number, y in enumerate(diesel.EXHAUSTS, start=1):
        exhaust = Emitter(f"Exhaust{number}", position=(0, y, 4.4), width=0.3)
        add_emitter(shop.vehicle, exhaust).name = f"Exhaust {number}"


FITTINGS = {"diesel": _fit_diesel}
