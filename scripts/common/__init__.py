"""What the scripts share. `programs` and `matches` need only the standard library, and the rest `chess` and `numpy`."""
