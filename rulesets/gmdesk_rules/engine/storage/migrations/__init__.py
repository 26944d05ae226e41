"""Converting a campaign that an earlier release saved to the current format."""
