from ..system import System


class Sounding(System):
    pass
