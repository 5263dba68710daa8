"""Buttons. Each is thin: it gathers options, calls the layers below, and reports."""
