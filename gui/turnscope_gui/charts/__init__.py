"""The context map, and the other views of a whole run."""
