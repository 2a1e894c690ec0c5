"""Ready-made rules for hiding a fleet on a grid."""
