"""Features made from columns or edges, and the search for a node's nearest by them."""
