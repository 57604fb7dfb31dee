"""Starting from an icon. Installed launchers name `game.desktop.windowed`, so it may not move."""
