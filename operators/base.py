"""What Stockrig's operators share."""

from __future__ import annotations

from typing import TYPE_CHECKING

import bpy

from ..rig.errors import StockrigError

if TYPE_CHECKING:
    from bpy.stub_internal.rna_enums import OperatorReturnItems

    Status = set[OperatorReturnItems]
else:
    Status = set


class Button(bpy.types.Operator):
    """Subclasses give `run`, and `obstacle` if there are times when they cannot."""

    bl_options = {"REGISTER", "UNDO"}

    @classmethod
    def obstacle(cls, context: bpy.types.Context) -> str | None:
        """Why the button is greyed out, for its tooltip."""
        return None

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        reason = cls.obstacle(context)
        if reason:
            cls.poll_message_set(reason)
        return not reason

    def run(self, context: bpy.types.Context) -> None:
        """Raises StockrigError to refuse."""
        raise NotImplementedError

    def execute(self, context: bpy.types.Context) -> Status:
        try:
            self.run(context)
        except StockrigError as refusal:
            self.report({"ERROR"}, str(refusal))
            return {"CANCELLED"}
        return {"FINISHED"}
