"""The catalogue of roles. The naming menu, the rules, the preview and the export all read it."""
