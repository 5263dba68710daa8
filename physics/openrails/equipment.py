from ..system import System


class Fittings(System):
    pass
