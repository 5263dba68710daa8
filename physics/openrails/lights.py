from ..system import System


class Lighting(System):
    pass
