from ..system import System


class Loading(System):
    pass
