"""What ties a browser tab to a visitor and to a project."""
