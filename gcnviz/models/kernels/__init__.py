"""Fast sparse products and dropout. They change how quickly a model runs, never what it is."""
