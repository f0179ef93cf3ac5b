"""One reader for each format. `gcnviz.datasets.formats` lists them."""
