"""What games show, described without a screen."""
