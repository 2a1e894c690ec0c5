"""From a record that has been read to its report."""
