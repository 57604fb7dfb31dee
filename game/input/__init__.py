"""From keys and gamepads to buttons."""
