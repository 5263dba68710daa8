"""Layout. No panel captures the scene while it draws."""
