"""A laid-out graph as an SVG figure or a web page."""
