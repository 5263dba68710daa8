"""Development tooling. Not shipped."""
