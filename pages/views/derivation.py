"""From the Laplacian to the GCN to LDS, one live equation at a time."""

from gcnviz.ui.derivation.page import derivation_page

derivation_page()
