"""Every feature through every interface, and the ratios that gcnviz holds itself to."""
