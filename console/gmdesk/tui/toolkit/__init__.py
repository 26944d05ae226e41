"""Generic user interface components, which import no campaign."""
